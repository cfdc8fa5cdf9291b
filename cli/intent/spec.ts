// From a SPEC argument, which is an id under specs/ or a path, to its criteria.
import fs from 'node:fs';
import path from 'node:path';
import { besideSpec, SPEC_FILE_NAMES } from '../../plugin/format/criteria/answers';
import { SHAPES, UnreadableCriteria, type Criterion } from '../../plugin/format/criteria/criterion';
import { readCriteria } from '../../plugin/format/criteria/read';
import { suggest } from '../../plugin/format/suggest';
import { realPlace, shownPath } from '../project/locate';
import { UserError } from '../user-error';

export const SPECS_DIR = 'specs';
const SPEC_FOLDERS = [SPECS_DIR, '.kiro/specs', 'openspec/specs', '.autopus/specs'];

/** Its paths are absolute. */
export interface SpecPlace {
  id: string;
  file: string;
  /** These need not exist. */
  questionsFile: string;
  requestFile: string;
}

export interface Spec extends SpecPlace {
  criteria: Criterion[];
}

/** Throws a UserError where there is no such spec, or it has no criteria. */
export function openSpec(given: string, rootDir: string): Spec {
  const place = findSpec(given, rootDir);
  const { criteria } = explainingErrors(place.file, () => readCriteria(place.file));
  if (criteria.length > 0) return { ...place, criteria };
  const message = 'no acceptance criteria were found';
  throw new UserError({ code: 'no_criteria', file: shownPath(place.file), message, fix: SHAPES });
}

export function findSpec(given: string, rootDir: string): SpecPlace {
  const name = given.replaceAll('\\', '/');
  const byId = SPEC_FOLDERS.flatMap((folder) =>
    ['', '.md', '.feature'].map((end) => path.join(rootDir, folder, name + end)),
  );
  const byPath = [path.resolve(name), path.resolve(rootDir, name)];
  const file = (/[/.]/.test(name) ? [...byPath, ...byId] : [...byId, ...byPath]).map(criteriaFileAt).find(Boolean);
  if (file) return specAt(realPlace(file));
  const known = everySpec(rootDir, SPEC_FOLDERS).map(({ id }) => id);
  const fix = suggest(name, known) ?? 'Give an id under specs/ or the path of a file; `provewright intent` writes one.';
  throw new UserError({ code: 'unknown_spec', message: `there is no spec \`${given}\``, fix });
}

export function everySpec(rootDir: string, folders = [SPECS_DIR]): SpecPlace[] {
  const places = folders.flatMap((folder) =>
    namesIn(path.join(rootDir, folder)).map((id) => path.join(rootDir, folder, id)),
  );
  return places.flatMap((place) => {
    const file = namesIn(place).length > 0 ? criteriaFileAt(place) : undefined;
    return file ? specAt(file) : [];
  });
}

export function specAt(file: string): SpecPlace {
  const { dir, base, name } = path.parse(file);
  return {
    id: SPEC_FILE_NAMES.includes(base) ? path.basename(dir) : name,
    file,
    questionsFile: besideSpec(file, 'questions.json'),
    requestFile: besideSpec(file, 'request.md'),
  };
}

export function filesOf({ file, questionsFile, requestFile }: SpecPlace): string[] {
  return [file, questionsFile, requestFile];
}

export function explainingErrors<T>(file: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof UnreadableCriteria)) throw error;
    const { code, message, fix, line } = error;
    throw new UserError({ code, file: shownPath(file), line, message, fix });
  }
}

function criteriaFileAt(place: string): string | undefined {
  if (!fs.existsSync(place)) return undefined;
  if (fs.statSync(place).isFile()) return place;
  const names = namesIn(place);
  const features = names.filter((name) => name.endsWith('.feature'));
  const name = SPEC_FILE_NAMES.find((one) => names.includes(one)) ?? (features.length === 1 ? features[0] : undefined);
  return name && path.join(place, name);
}

function namesIn(folder: string): string[] {
  return fs.existsSync(folder) && fs.statSync(folder).isDirectory() ? fs.readdirSync(folder) : [];
}
