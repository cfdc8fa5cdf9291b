// What a run would refuse in exec and command cases, as mistakes at their lines.
import path from 'node:path';
import type { Plan } from '../../plugin/compile/plan';
import type { Settings } from '../../plugin/config/settings';
import { refusals } from '../../plugin/drivers/exec/refusals';
import { readIfPresent } from '../../plugin/files';
import { excerpt, type Problem } from '../../plugin/format/problem';

export function refusedIn(plan: Plan, settings: Settings): Problem[] {
  return plan.tests
    .filter(({ skip }) => skip === undefined)
    .flatMap((test) => refusals(test, settings))
    .map(({ step: { file, line, column }, error: { message, facts } }) => {
      const text = readIfPresent(path.resolve(settings.rootDir, file))?.split(/\r?\n/)[line - 1] ?? '';
      const fix = facts.detail?.replaceAll('\n', ' ');
      return { file, line, column, code: 'not_allowed', message, fix, ...excerpt(text, column) };
    });
}
