// Playwright writes the arguments and errors of every call into its reports and traces, except for calls made under
// one of its own boxed fixtures. Offstage is such a place, for work that handles secrets.
import { AsyncLocalStorage } from 'node:async_hooks';
import { createRequire } from 'node:module';
import { test, type Fixtures } from '@playwright/test';
import { callerAt } from './place';

export type Offstage = <T>(work: () => T) => T;

/** Must be called while a fixture from `extendUnseen` is being set up. */
export function openOffstage(): Promise<Offstage> {
  return test.step('offstage', () => AsyncLocalStorage.snapshot());
}

/** Adds fixtures whose steps, when boxed, are in neither reports nor traces. */
export function extendUnseen<Test extends { extend(fixtures: never): unknown }>(
  base: Test,
  fixtures: Fixtures<never>,
): unknown {
  // Playwright counts a fixture as its own by the file that declares it.
  const file = createRequire(require.resolve('@playwright/test')).resolve('playwright/package.json');
  return callerAt({ file, line: 1, column: 1 })(base.extend, base, fixtures as never);
}
