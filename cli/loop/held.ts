// A held fix waits behind another fault. A commit for some other test may have removed that fault too.
import { passes } from '../heal/replay';
import { didNotRun, prove } from './prove';
import { layHeld, type Round } from './round';
import type { Fix } from './workbench';

/** Commits those whose tests now pass, and notes what the others fail at now. */
export async function retryHeld(round: Round): Promise<void> {
  const { ledger } = round;
  for (let held = ledger.takeOutdated(); held.length > 0; held = ledger.takeOutdated()) {
    if (layHeld(round, held)) await retry(round, held).catch((error) => ledger.reject(held, didNotRun(error)));
  }
}

async function retry(round: Round, held: Fix[]): Promise<void> {
  const { bench, ledger } = round;
  const waiting = [...new Set(held.flatMap((fix) => fix.tests))].filter((id) => !passes(ledger.verdict, id));
  const run = await bench.run({ purpose: 'Running the tests of the held fixes again', only: { tests: waiting } });
  ledger.lookBehind(waiting, run.failures);
  const tests = waiting.filter((id) => passes(run, id));
  if (tests.length === 0) return;
  const fixes = ledger.heldFor(tests);
  const doubtful = tests.filter((id) => run.tests.get(id)!.state === 'flaky');
  const objection = await prove(round, fixes, { tests, doubtful });
  if (objection) ledger.reject(fixes, objection);
}
