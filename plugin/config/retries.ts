// How often a failed scenario is run again.
import type { Project } from '@playwright/test';

/** Starts the last line of a failure that was not waited out. */
export const SHARED_CAUSE = 'Stopped early: the same cause as';

export function scenarioRetries(given: Project['retries'], shareCauses = false): Project['retries'] {
  // Only a real pass makes a failure `flaky`, so there has to be a second attempt.
  const retries = given ?? 1;
  const { version } = require('@playwright/test/package.json') as { version: string };
  const hasConditions = Number(version.split('.')[1]) >= 66;
  if (!shareCauses || !hasConditions || typeof retries !== 'number') return retries;
  return [{ count: retries, condition: new RegExp(`^(?![^]*\\n${SHARED_CAUSE})`) }];
}
