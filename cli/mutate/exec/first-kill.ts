// Takes one mutant through its cases, and tells an endless loop from a slow one without waiting longer than it must.
import type { MutantRun, MutationTest } from '../runner';
import type { Measured } from './rehearse';

export type Result = 'passed' | 'ran_away' | Exclude<MutantRun, { status: 'Survived' }>;

interface Ways<Case> {
  /** Stops as soon as the program runs away. */
  glance(test: Case): Promise<Result>;
  /** Lets a program that runs away go on for this share of --timeout. */
  wait(test: Case, share: number): Promise<Result>;
}

/**
 * Cases that run away come last, since another may kill at once. They then share --timeout, as they would in one run
 * of the whole suite: if the lightest overruns its share, together they overrun it all.
 */
export async function firstKill<Case extends MutationTest & Measured>(
  tests: Case[],
  ways: Ways<Case>,
): Promise<MutantRun> {
  const passed: Case[] = [];
  const runaways: Case[] = [];
  for (const test of tests) {
    const result = await ways.glance(test);
    if (typeof result !== 'string') return { ...result, passed };
    (result === 'passed' ? passed : runaways).push(test);
  }
  runaways.sort((a, b) => a.usual.steps - b.usual.steps);
  for (const [index, test] of runaways.entries()) {
    const result = await ways.wait(test, 1 / (runaways.length - index));
    if (result === 'ran_away') return { status: 'Timeout', test, reason: 'the program is in an endless loop', passed };
    if (result !== 'passed') return { ...result, passed };
    passed.push(test);
  }
  return { status: 'Survived' };
}
