// Where a scenario file that a command makes goes, and the check that it replaces nothing.
import fs from 'node:fs';
import path from 'node:path';
import { readIfPresent } from '../../plugin/files';
import type { ProjectConfig } from '../exec/load-config';
import { shownPath } from '../project/locate';
import { UserError } from '../user-error';

export const OUT_HELP = "a folder, or a *.candidate.yaml or *.scenario.yaml file (default: the config's testDir)";

export interface Destination {
  folder: string;
  /** Where --out names a file, that one whatever the name. */
  fileFor(name: string, isCandidate: boolean): string;
}

export function destination(out: string | undefined, rootDir: string, { folders }: ProjectConfig): Destination {
  const place = path.resolve(out ?? folders[0]?.testDir ?? rootDir);
  if (!/\.ya?ml$/.test(place)) {
    const fileFor = (name: string, isCandidate: boolean) =>
      path.join(place, `${name}.${isCandidate ? 'candidate' : 'scenario'}.yaml`);
    return { folder: place, fileFor };
  }
  if (/\.(scenario|candidate)\.ya?ml$/.test(place)) return { folder: path.dirname(place), fileFor: () => place };
  throw new UserError({
    code: 'usage',
    file: out,
    message: 'under this name it would never run',
    fix: `--out takes ${OUT_HELP}.`,
  });
}

/** An id names a file too. */
export function checkId(id: string): string {
  if (/^[\p{L}\p{N}_][\p{L}\p{N}\p{M}_.-]{0,79}$/u.test(id)) return id.normalize('NFC');
  const fix = 'Use up to 80 letters, digits, `-`, `_` and `.`, as in pay-by-card.';
  throw new UserError({ code: 'usage', message: `${JSON.stringify(id)} cannot be an id`, fix });
}

/** A file that holds this very text already is no obstacle. */
export function refuseToReplace(file: string, text?: string): void {
  if (!fs.existsSync(file) || (text !== undefined && readIfPresent(file) === text)) return;
  const fix = 'Choose another place with --id or --out, or replace it with --force.';
  throw new UserError({ code: 'file_exists', file: shownPath(file), message: 'the file is there already', fix });
}
