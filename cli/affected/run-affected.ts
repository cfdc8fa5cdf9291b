// Runs the selected tests as any run would: through Playwright where there is a config, else the cases alone.
import fs from 'node:fs';
import path from 'node:path';
import { makeTempFolder, removeFolder } from '../../plugin/drivers/exec/watchdog';
import { execReport, showReport } from '../exec/exec-report';
import { findCases } from '../exec/find-cases';
import { runCases } from '../exec/run-cases';
import { runAdapted } from '../project/adapted-run';
import type { ProjectPlace } from '../project/locate';
import type { Affected } from './affected';
import { listedCase } from './listed-test';

export async function runAffected(place: ProjectPlace, affected: Affected, signal: AbortSignal): Promise<0 | 1 | 2> {
  const keys = new Set(affected.scenarios.map(({ key }) => key));
  if (!place.configFile) {
    const found = await findCases(place, {});
    const cases = found.cases.filter((planned) => keys.has(listedCase(planned).key));
    const report = execReport(await runCases({ ...found, cases }, { signal }), found.problems);
    process.stderr.write(`${showReport(report)}\n`);
    return report.exit_code;
  }
  const folder = makeTempFolder('affected');
  const keysFile = path.join(folder, 'keys.json');
  try {
    fs.writeFileSync(keysFile, JSON.stringify([...keys]));
    const given = affected.everything ? undefined : keysFile;
    const { exitCode } = await runAdapted(
      place,
      { module: require.resolve('./only-selected'), given, isRealRun: true },
      signal,
    );
    return exitCode === 0 || exitCode === 1 ? exitCode : 2;
  } finally {
    removeFolder(folder);
  }
}
