// What the person has to say before anything is done: which flows, and whether this is the app that they mean.
import type { App } from '../analyze/analysis';
import { confirm, hasTerminal, input } from '../terminal';
import { UserError } from '../user-error';
import type { PlannedFlow } from './flow';

const A_SYSTEM_APP = /^(android|com\.(android|google\.android|apple|samsung\.android|sec\.android|miui|huawei))(\.|$)/;

/** `all`, or numbers with commas or spaces between them. */
export function pickFlows(flows: PlannedFlow[], typed: string): PlannedFlow[] {
  if (typed.trim().toLowerCase() === 'all') return flows;
  const numbers = typed.split(/[\s,]+/).filter(Boolean);
  const wrong = numbers.find((one) => !flows.some(({ number }) => String(number) === one));
  if (wrong === undefined) return flows.filter(({ number }) => numbers.includes(String(number)));
  const fix = `Give numbers from 1 to ${flows.length}, as in 1,3, or \`all\`.`;
  throw new UserError({ code: 'unknown_flow', message: `there is no flow \`${wrong}\``, fix });
}

export async function askForFlows(flows: PlannedFlow[]): Promise<PlannedFlow[]> {
  const validate = (typed: string) => {
    try {
      pickFlows(flows, typed);
      return true;
    } catch (error) {
      return (error as UserError).details.fix!;
    }
  };
  return pickFlows(flows, await input('Which flows? Numbers, `all`, or nothing for none:', validate));
}

/** Giving --package is the confirmation where there is no terminal. */
export async function confirmApp({ id, ids, ambiguous }: App, mayAsk: boolean): Promise<void> {
  const doubt = ambiguous
    ? `the app has several ids (${ids.map((one) => one.id).join(', ')})`
    : A_SYSTEM_APP.test(id ?? '') && `${id} looks like a system app`;
  if (!doubt || (mayAsk && hasTerminal() && (await confirm(`${doubt}. Go on with ${id}?`, false)))) return;
  throw new UserError({ code: 'unconfirmed_app', message: doubt, fix: 'Name the one that you mean with --package.' });
}
