// What one attempt at a scenario must keep to itself, and what that costs it.
import type { Page, PlaywrightWorkerOptions } from '@playwright/test';
import type { Plan, PlannedTest } from '../compile/plan';
import { showingSecrets } from '../drivers/web/mask';
import { secretsOfRole } from './sign-in';
import type { Given, Provided } from './stage';

export interface Secrecy {
  /** Redacted from all that we write. */
  values: string[];
  /** The scenario's own steps use one: it has no trace or video, and we take its screenshots. */
  inSteps: boolean;
  /** Playwright must not record its calls, whose errors may quote the page. */
  offstage: boolean;
}

export function secrecyOf(planned: PlannedTest, plan: Plan, { settings, trace, testInfo }: Given): Secrecy {
  const roles = [planned.role ?? [], Object.values(planned.actors ?? {})].flat();
  const ofRoles = roles.flatMap((role) => secretsOfRole(role, plan, settings));
  // Another scenario of the file may have left its secret on the page.
  const ofFile = [...new Set(plan.tests.flatMap(({ secrets }) => secrets))].map((name) => process.env[name] ?? '');
  const inSteps = planned.secrets.length > 0;
  // A trace shows the page anyway, and would be of little use without the calls.
  const offstage = inSteps || (ofRoles.length > 0 && !isTraced(trace, testInfo.retry));
  return { values: [...ofFile, ...ofRoles].filter(Boolean), inSteps, offstage };
}

/** What the user's `screenshot` option would have taken, painted over. */
export async function takeMaskedScreenshots(
  pages: Page[],
  secrets: string[],
  failed: boolean,
  provided: Provided,
): Promise<void> {
  const { wantedScreenshots: wanted, testInfo, offstage } = provided;
  const { mode, ...options } = typeof wanted === 'string' ? { mode: wanted } : wanted;
  const onFailure = mode === 'only-on-failure' || (mode === 'on-first-failure' && testInfo.retry === 0);
  if (mode !== 'on' && !(failed && onFailure)) return;
  for (const [index, page] of pages.entries()) {
    const path = testInfo.outputPath(`test-${failed ? 'failed' : 'finished'}-${index + 1}.png`);
    await offstage(async () =>
      page.screenshot({ ...options, path, mask: await showingSecrets(page, secrets), timeout: 5000 }),
    ).then(
      () => testInfo.attachments.push({ name: 'screenshot', contentType: 'image/png', path }),
      // As in Playwright, a page that cannot be pictured is not a second failure.
      () => {},
    );
  }
}

function isTraced(trace: PlaywrightWorkerOptions['trace'], retry: number): boolean {
  const mode = typeof trace === 'string' ? trace : trace.mode;
  if (mode === 'on-first-retry' || mode === 'retry-with-trace') return retry === 1;
  if (mode === 'on-all-retries') return retry > 0;
  return mode === 'retain-on-first-failure' ? retry === 0 : mode !== 'off';
}
