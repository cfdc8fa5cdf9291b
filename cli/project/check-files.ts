// Checks a whole project or some of its files, with the config's roles, vars and steps where there is a config.
import fs from 'node:fs';
import path from 'node:path';
import type { Settings } from '../../plugin/config/settings';
import { isInside, relativePath } from '../../plugin/files';
import { suggest } from '../../plugin/format/suggest';
import { UserError } from '../user-error';
import { inspectProject, notWrapped } from './inspect';
import type { Inspection, Survey } from './inspection';
import { locateProject, realPlace } from './locate';
import { findYaml, FLOW, SCENARIO } from './yaml-files';

export async function checkFiles(given: string[], config: string | undefined) {
  const paths = given.map(existing);
  const files = paths.flatMap((one) =>
    fs.statSync(one).isDirectory() ? findYaml(one).filter((file) => SCENARIO.test(file) || FLOW.test(file)) : one,
  );
  let place = locateProject(config);
  if (!place.configFile && files[0]) place = locateProject(config, path.dirname(files[0]));
  const { rootDir } = place;

  const inspection = place.configFile ? await inspectProject(place, { files }) : undefined;
  if (inspection && !inspection.wrapped && given.length === 0) throw notWrapped(place);
  const found = inspection?.wrapped ? inspection : withoutConfig(rootDir, files);
  const narrowed = given.length === 0 ? found : narrow(found, paths, rootDir);
  if (inspection && !inspection.wrapped)
    narrowed.warnings.push({ ...notWrapped(place).details, file: relativePath(rootDir, place.configFile!) });
  return { ...narrowed, rootDir, loadErrors: inspection?.loadErrors ?? ([] as Inspection['loadErrors']) };
}

function existing(name: string): string {
  if (fs.existsSync(name)) return realPlace(name);
  const siblings = fs.existsSync(path.dirname(name)) ? fs.readdirSync(path.dirname(name)) : [];
  const fix =
    suggest(
      path.basename(name),
      siblings.filter((file) => /\.ya?ml$/.test(file)),
    ) ?? 'Name scenario files, flows or folders.';
  throw new UserError({ code: 'missing_file', file: name, message: 'there is no such file or folder', fix });
}

function withoutConfig(rootDir: string, files: string[]): Survey {
  const { survey } = require('./survey') as typeof import('./survey');
  // The rest of the settings is about running, which the compiler does not read.
  return survey({ rootDir, options: {}, varNames: [] as string[] } as Settings, files);
}

/** What concerns these paths, and the flows that their scenarios run. */
function narrow(found: Survey, paths: string[], rootDir: string): Survey {
  const isAsked = ({ file = '' }) => paths.some((one) => isInside(one, realPlace(path.resolve(rootDir, file))));
  const sources = new Set(found.files.filter(isAsked).flatMap((file) => file.sources));
  return {
    ...found,
    files: found.files.filter(({ file }) => sources.has(file)),
    problems: found.problems.filter(({ file }) => sources.has(file)),
    warnings: found.warnings.filter(isAsked),
  };
}
