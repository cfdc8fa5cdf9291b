// A command case such as `npm test` may start Provewright again, which must not start that command again.
import type { PlannedTest } from '../../compile/plan';

/** Holds the root of the project whose command case is running. */
export const WITHIN_COMMAND = 'PROVEWRIGHT_WITHIN_COMMAND';

export function nestingReason(planned: PlannedTest, rootDir: string): string | undefined {
  const isNested = planned.case?.kind === 'command' && process.env[WITHIN_COMMAND] === rootDir;
  return isNested ? 'this run was itself started by a command case' : undefined;
}
