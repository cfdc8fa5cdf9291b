// An inferred scenario has no expected values. In a browser, it checks that the product itself reports no failure.
import { setTimeout as sleep } from 'node:timers/promises';
import { poll } from '../drivers/poll';
import type { WebSession } from '../drivers/web/session';
import type { Signal } from '../evidence/evidence';
import type { Recorder } from '../evidence/recorder';
import { StepError } from '../steps/step-error';

/** How long after the last step an error is still waited for. */
export const LATE_TROUBLE = 400;
const DATA_WAIT = 4000;

/** Undefined where all is well. */
export async function whatBroke(session: WebSession, recorder: Recorder, signal: AbortSignal) {
  await sleep(LATE_TROUBLE, undefined, { signal });
  await poll({ wait: DATA_WAIT, signal }, () => session.awaited.size === 0);
  const broken = recorder
    .signals()
    .filter((one) => isFailure(one) && (!one.status || one.status !== session.expectedStatus));
  const last = broken.filter(({ step }) => step === broken.at(-1)!.step);
  const received = last.map(({ detail }) => detail).join('; ');
  return last[0] && new StepError('app_crashed', last[0].detail, { expected: 'no error', received });
}

function isFailure({ kind, party, mocked, status = 0, resource }: Signal): boolean {
  if (party === 'third' || mocked) return false;
  return kind === 'pageerror' || kind === 'crash' || status >= 500 || (status === 404 && resource === 'document');
}
