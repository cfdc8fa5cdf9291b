// The tests that a fix is likeliest to have broken, by the stored coverage. They only run earlier: the whole suite follows.
import { findAffected } from '../affected/affected';
import { hasCoverage } from '../coverage/store';
import { passes } from '../heal/replay';
import { UserError } from '../user-error';
import type { Round } from './round';

/** None where there is no coverage, or where so many are touched that running them first would save little. */
export async function likelyBroken({ bench, ledger: { verdict }, userRootDir }: Round): Promise<string[]> {
  if (!hasCoverage(userRootDir)) return [];
  try {
    const since = bench.verified;
    const { everything, scenarios, total } = await findAffected(bench.copy.place, { since, coverageFrom: userRootDir });
    if (everything || scenarios.length > total / 2) return [];
    return [...verdict.tests.values()]
      .filter(
        ({ id, file, title }) =>
          passes(verdict, id) && scenarios.some((one) => one.file === file && title.endsWith(one.title)),
      )
      .map(({ id }) => id);
  } catch (error) {
    if (error instanceof UserError) return [];
    throw error;
  }
}
