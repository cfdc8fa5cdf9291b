// Turns candidates into scenarios that run.
import fs from 'node:fs';
import path from 'node:path';
import { CANDIDATE, isInside, relativePath, writeIfChanged } from '../../plugin/files';
import { formatProblem } from '../../plugin/format/problem';
import type { CheckedFile } from '../project/inspection';
import { Candidate, type Assertion } from './candidate';
import { problemsOf, type Inventory } from './inventory';
import { confirm as ask } from '../terminal';

export interface Promotion {
  /** Relative to the config. */
  file: string;
  status: 'promoted' | 'renewed' | 'held';
  to?: string;
  code?: 'invalid' | 'no_spec' | 'stale' | 'not_run' | 'unconfirmed' | 'exists';
  reason?: string;
}

/** Whether a person stands behind an assertion that came from no criterion. */
export type Confirm = (assertion: Assertion) => boolean | Promise<boolean>;

/** An active file is only stamped anew: someone has read its criteria again. */
export async function promote(checked: CheckedFile, inventory: Inventory, confirm: Confirm): Promise<Promotion> {
  const { file, valid, citing = [] } = checked;
  const { rootDir, config } = inventory;
  const held = (code: Promotion['code'], reason: string): Promotion => ({ file, status: 'held', code, reason });
  if (!valid) return held('invalid', problemsOf(checked, inventory).map(formatProblem).join('\n'));
  const from = path.resolve(rootDir, file);
  const candidate = new Candidate(from, rootDir, citing);
  if (!CANDIDATE.test(file)) {
    writeIfChanged(from, candidate.promotedText());
    return { file, status: 'renewed' };
  }

  const specless = citing.find(({ spec }) => spec === undefined);
  if (specless) return held('no_spec', `it cites ${specless.criteria.join(', ')}, but has no \`spec\` to say where`);
  const stale = [...new Set(citing.flatMap((test) => test.stale ?? []))];
  if (stale.length > 0) {
    return held(
      'stale',
      `${stale.join(', ')} changed after this was written. If it is still right, remove its \`ac_hash\``,
    );
  }
  if (!config.folders.some(({ testDir }) => isInside(testDir, from)))
    return held('not_run', 'outside `testDir` it would never run');

  const to = from.replace(/\.candidate(?=\.ya?ml$)/, '.scenario');
  const taken = ['.yaml', '.yml'].map((end) => to.replace(/\.ya?ml$/, end)).find((one) => fs.existsSync(one));
  if (taken && !candidate.isSameAs(taken)) {
    return held(
      'exists',
      `${relativePath(rootDir, taken)} is active and differs. Rename the candidate, or remove that file`,
    );
  }
  for (const assertion of candidate.unconfirmed()) {
    if (await confirm(assertion)) continue;
    return held('unconfirmed', `line ${assertion.line} has to be confirmed by a person:\n${assertion.text}`);
  }
  if (!taken) fs.writeFileSync(to, candidate.promotedText(), { flag: 'wx' });
  fs.rmSync(from);
  return { file, status: 'promoted', to: relativePath(rootDir, taken ?? to) };
}

export function askToConfirm({ file, line, text, criteria }: Assertion): Promise<boolean> {
  const cited = criteria.map((one) => `${one.id}: ${one.text}`);
  console.error(['', `${file}:${line}`, ...cited, text.replace(/^/gm, '  ')].join('\n'));
  return ask('No criterion says all of this. Is it what should happen?', false);
}

export function showPromotions(promotions: Promotion[], shown: (file: string) => string): string {
  return promotions
    .map(
      ({ status, file, to, reason }) =>
        `${status.padEnd(10)}${shown(to ?? file)}${reason ? `\n${reason.replace(/^/gm, ' '.repeat(12))}` : ''}`,
    )
    .join('\n');
}
