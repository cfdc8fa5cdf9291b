// The one scenario of a file that an errand is about.
import type { Plan, PlannedTest } from '../../plugin/compile/plan';
import { shownPath } from '../project/locate';
import { UserError } from '../user-error';
import type { NamedScenario } from './job';

const MOST_LISTED = 10;

/** Without `named`, the file is the errand's own. */
export function pickScenario(plan: Plan, named: NamedScenario | undefined, rootDir: string): PlannedTest {
  const [problem] = plan.problems;
  if (problem) {
    const { code, message, fix, file, line, column } = problem;
    const place = (named || file !== plan.file) && { file: shownPath(rootDir, file), line, column };
    throw new UserError({ code, message, fix, ...place });
  }
  if (!named) return { ...plan.tests[0]!, steps: [] };

  const { id, line } = named;
  const atLine = line === undefined ? undefined : plan.tests.findLast((test) => test.line <= line)?.line;
  const found = plan.tests.filter(
    (test) => (id === undefined || test.id === id || test.title === id) && (line === undefined || test.line === atLine),
  );
  const refuse = (code: string, message: string, fix: string) =>
    new UserError({ code, file: shownPath(named.file), message, fix });
  if (found.length !== 1) {
    const choices = (found.length > 0 ? found : plan.tests).slice(0, MOST_LISTED);
    const shareId = new Set(choices.map((test) => test.id)).size < choices.length;
    const names = choices.map((test) => JSON.stringify(shareId ? test.title : test.id)).join(', ');
    const message = found.length > 0 ? 'it holds several scenarios' : 'it holds no such scenario';
    throw refuse('unknown_scenario', message, `Name one with --id: ${names}.`);
  }
  if (found[0]!.case || found[0]!.manual !== undefined) {
    throw refuse('unknown_scenario', 'this scenario has no `steps`', 'Name one that runs in a browser or on a phone.');
  }
  return found[0]!;
}
