// Gathers the facts that `doctor` judges.
import { manifest } from '../manifest';
import { inspectProject, notWrapped } from '../project/inspect';
import { locateProject, requirePackage, shownPath } from '../project/locate';
import { UserError } from '../user-error';
import { failed, projectChecks, versionCheck, type Check } from './checks';

export async function examine(config: string | undefined): Promise<Check[]> {
  const place = locateProject(config);
  const checks = [versionCheck('node', process.versions.node, manifest.engines.node)];
  try {
    const { version } = requirePackage('@playwright/test', place.rootDir);
    checks.push(versionCheck('playwright', version, manifest.peerDependencies['@playwright/test']!));
    const inspection = await inspectProject(place, { specs: true, launch: true });
    const message = `${shownPath(place.configFile!)} loads, and uses withProvewright`;
    checks.push(inspection.wrapped ? { code: 'config', status: 'ok', message } : failed(notWrapped(place).details));
    checks.push(...projectChecks(inspection));
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    checks.push(failed(error.details), {
      code: 'not_checked',
      status: 'skip',
      message: 'scenarios, browsers, baseURL and environment variables were not checked',
    });
  }
  return checks;
}
