// The `test` that a scenario is declared with: the user's, with our fixture and the scenario's options.
import type {
  BrowserContext,
  PlaywrightTestArgs,
  PlaywrightTestOptions,
  PlaywrightWorkerArgs,
  PlaywrightWorkerOptions,
  TestInfo,
  test,
} from '@playwright/test';
import { everyStep, type Plan, type PlannedTest } from '../compile/plan';
import type { Settings } from '../config/settings';
import type { Station } from '../drivers/mobile/station';
import { withStagehands, type Offstage } from './offstage';
import { PHONE_FIXTURES } from './phone-fixtures';
import type { PhoneRun } from './phone-run';
import type { ScenarioRun } from './scenario-run';

export type AnyTest = typeof test;
type BuiltIn = PlaywrightTestArgs & PlaywrightTestOptions & PlaywrightWorkerArgs & PlaywrightWorkerOptions;
type Needed = BuiltIn & { provewrightOffstage: Offstage };
type OnPhone = Needed & { provewrightStation: Station };
type Use<T> = (value: T) => Promise<void>;

const made = new Map<AnyTest, Map<string, AnyTest>>();
let wantedScreenshots: PlaywrightWorkerOptions['screenshot'] = 'off';

/** Playwright describes whatever page is still open in error-context.md. */
const NO_PAGE_SNAPSHOT = {
  context: async ({ context }: BuiltIn, use: Use<BrowserContext>, testInfo: TestInfo) => {
    await use(context);
    if (testInfo.errors.length > 0) await Promise.all(context.pages().map((page) => page.close()));
  },
};

/** Traces and video would hold a secret, and Playwright's own screenshots would show it. */
const SECRET_SAFE = {
  trace: 'off',
  video: 'off',
  screenshot: ({ screenshot }: BuiltIn, use: Use<'off'>) => {
    wantedScreenshots = screenshot;
    return use('off');
  },
  ...NO_PAGE_SNAPSHOT,
};

/** Scenarios with the same options get the same `test`, and so can share a worker. */
export function testTypeFor(base: AnyTest, planned: PlannedTest, settings: Settings, onPhone = false): AnyTest {
  const { use, secrets, role, actors } = planned;
  const known = made.get(base) ?? new Map<string, AnyTest>();
  made.set(base, known);
  const remember = (name: string, make: () => unknown, key = `${onPhone} ${name}`) =>
    known.get(key) ?? known.set(key, make() as AnyTest).get(key)!;

  const plain = remember('', () => (onPhone ? withPhoneRun : withRun)(base, settings));
  const configured = use ? remember(JSON.stringify(use), () => plain.extend(asFixtures(use, settings))) : plain;
  if (onPhone) {
    // A trace holds nothing of a phone's but its requests, and turning it off takes a worker and a session of its own.
    const steps = [...everyStep([...planned.before, ...planned.steps, ...planned.after])];
    const sendsSecrets = secrets.length > 0 && steps.some(({ kind, verb }) => kind === 'data' && verb !== 'capture');
    return sendsSecrets
      ? remember(`secret ${JSON.stringify(use)}`, () => configured.extend({ trace: 'off' }))
      : configured;
  }
  if (secrets.length > 0)
    return remember(`secret ${JSON.stringify(use)}`, () => configured.extend(SECRET_SAFE as never));
  const signsIn = [role ?? '', ...Object.values(actors ?? {})].some(
    (name) => 'flow' in (settings.options.roles?.[name] ?? {}),
  );
  return signsIn
    ? remember(`role ${JSON.stringify(use)}`, () => configured.extend(NO_PAGE_SNAPSHOT as never))
    : configured;
}

/** The user's fixtures that its steps need. */
export function fixturesOf(planned: PlannedTest, plan: Plan): string[] {
  return [...new Set([planned, ...Object.values(plan.signIns)].flatMap(({ fixtures }) => fixtures))];
}

export function scenarioBody(planned: PlannedTest, plan: Plan) {
  const names = fixturesOf(planned, plan);
  if (names.length === 0) return ({ provewright }: { provewright: ScenarioRun }) => provewright.play(planned, plan, {});
  // Playwright reads the fixtures that a test needs from the text of its function.
  const body = (fixtures: { provewright: ScenarioRun }) => fixtures.provewright.play(planned, plan, fixtures);
  return Object.assign(body, { toString: () => `({ provewright, ${names.join(', ')} }) => {}` });
}

// The code that runs steps is loaded by workers alone: listing tests does not need it.
function withRun(base: AnyTest, settings: Settings) {
  const provewright = async (
    { page, browser, baseURL, storageState, trace, actionTimeout, navigationTimeout, provewrightOffstage }: Needed,
    use: Use<ScenarioRun>,
    testInfo: TestInfo,
  ) => {
    const { ScenarioRun: Run } = require('./scenario-run') as typeof import('./scenario-run');
    const options = { baseURL, storageState, trace, actionTimeout, navigationTimeout, wantedScreenshots };
    const run = new Run({ ...options, page, browser, testInfo, settings, offstage: provewrightOffstage });
    await use(run);
    await run.finish();
  };
  return withStagehands(base, { provewright: [provewright, { box: true }] });
}

function withPhoneRun(base: AnyTest, settings: Settings) {
  const provewright = async (
    { playwright, baseURL, trace, actionTimeout, navigationTimeout, provewrightOffstage, provewrightStation }: OnPhone,
    use: Use<PhoneRun>,
    testInfo: TestInfo,
  ) => {
    const { PhoneRun: Run } = require('./phone-run') as typeof import('./phone-run');
    const options = { baseURL, trace, actionTimeout, navigationTimeout, requests: playwright.request };
    const run = new Run({ ...options, station: provewrightStation, testInfo, settings, offstage: provewrightOffstage });
    await use(run);
    await run.finish();
  };
  return withStagehands(base, { ...PHONE_FIXTURES, provewright: [provewright, { box: true }] });
}

// By extending, since `test.use` cannot set a worker's option, such as `trace`, for one test of a file.
function asFixtures(options: NonNullable<PlannedTest['use']>, settings: Settings): never {
  const entries = Object.entries(options).map(([name, value]) => {
    if (!Array.isArray(value) && !JSON.stringify(value).includes('${')) return [name, value];
    // Playwright would take a list for a fixture and its options.
    const filled = ({}, use: Use<unknown>, info: TestInfo) =>
      use((require('./values') as typeof import('./values')).Values.of(info, settings).fill(value));
    return [name, filled];
  });
  return Object.fromEntries(entries) as never;
}
