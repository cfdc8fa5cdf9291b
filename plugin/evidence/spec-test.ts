// `test` for hand-written specs: Playwright's own, with a witness on its browser context.
import { test as playwrightTest, type BrowserContext, type TestInfo } from '@playwright/test';
import { withStagehands, type Offstage } from '../run/offstage';
import { DRIVER_FIXTURE, PHONE_FIXTURES, type PhoneFixtures } from '../run/phone-fixtures';

interface Needed {
  context: BrowserContext;
  baseURL: string | undefined;
  storageState: unknown;
  provewrightOffstage: Offstage;
}

export const test = withStagehands(playwrightTest, PHONE_FIXTURES).extend({
  ...DRIVER_FIXTURE,
  context: async (
    { context, baseURL, storageState, provewrightOffstage }: Needed,
    use: (context: BrowserContext) => Promise<void>,
    testInfo: TestInfo,
  ) => {
    // Loaded by workers alone.
    const { Witness } = require('./witness') as typeof import('./witness');
    const { witnessSpec } = require('./spec-witness') as typeof import('./spec-witness');
    const witness = Witness.of(testInfo, baseURL);
    witness.startsWith(storageState);
    const finish = witnessSpec(witness, context, testInfo, provewrightOffstage);
    await use(context);
    await finish();
  },
} as never) as unknown as ReturnType<typeof playwrightTest.extend<PhoneFixtures>>;
