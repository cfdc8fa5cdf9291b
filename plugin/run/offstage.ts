// Playwright writes the arguments and errors of every call into its reports and traces, except for calls made under
// one of its own boxed fixtures. Offstage is such a place: for work that handles secrets, and for our own looking.
import { AsyncLocalStorage } from 'node:async_hooks';
import { createRequire } from 'node:module';
import { test } from '@playwright/test';
import { callerAt } from './place';

export type Offstage = <T>(work: () => T) => T;

const STAGEHANDS = {
  provewrightOffstage: [
    async ({}, use: (offstage: Offstage) => Promise<void>) =>
      use(await test.step('offstage', () => AsyncLocalStorage.snapshot())),
    { box: true },
  ],
  // A page knows only the selector engines that were registered before it loaded.
  provewrightEngines: [
    async ({}, use: () => Promise<void>) => {
      await (require('../drivers/web/engine') as typeof import('../drivers/web/engine')).registerEngine();
      await (require('../drivers/web/survey') as typeof import('../drivers/web/survey')).registerSurveyEngine();
      await use();
    },
    { scope: 'worker', auto: true, box: true },
  ],
};

/** Adds the fixtures that work unseen, and any `more` of that kind. */
export function withStagehands(base: typeof test, more: object = {}): typeof test {
  // Playwright counts a fixture as its own by the file that declares it.
  const file = createRequire(require.resolve('@playwright/test')).resolve('playwright/package.json');
  return callerAt({ file, line: 1, column: 1 })(base.extend, base, { ...STAGEHANDS, ...more } as never) as typeof test;
}
