// Declares many alike tests, each of which plays whichever scenario it is asked to. So each play has fresh fixtures,
// and since a failure is reported and not thrown, Playwright keeps the worker and its browser.
import { once } from 'node:events';
import net from 'node:net';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { stripVTControlCharacters } from 'node:util';
import { mergeTests, test as playwrightTest, type Browser, type TestInfo } from '@playwright/test';
import { loadPlan } from '../../../../plugin/compile/load-plan';
import { everyStep, type Plan, type PlannedTest } from '../../../../plugin/compile/plan';
import { currentSettings } from '../../../../plugin/config/settings';
import { redactor, secretsInEnvironment } from '../../../../plugin/evidence/redact';
import { forgetSignIns } from '../../../../plugin/run/sign-in';
import { secrecyOf } from '../../../../plugin/run/secrecy';
import type { Given, Provided } from '../../../../plugin/run/stage';
import { fixturesOf, testTypeFor, type AnyTest } from '../../../../plugin/run/test-types';
import { projectSteps } from '../../../../plugin/steps/registry';
import type { Play, Played, PlayerSettings } from '../protocol';
import { MutantRun } from './mutant-run';
import { Pages } from './pages';
import { SparePage } from './spare-page';

interface Slot {
  plan: Plan;
  planned: PlannedTest;
  pages: Pages;
  failure?: string;
}

type Fixtures = Omit<Provided, 'page'> & {
  page?: Provided['page'];
  provewrightSlot: Slot;
  provewrightOffstage: Provided['offstage'];
};

export const SLOT = 'provewright slot';

/** Playwright keeps every test's steps, so a process is replaced after this many. */
const SLOTS = 600;
const NEEDED = 'provewrightSlot provewrightOffstage browser baseURL storageState trace actionTimeout navigationTimeout';

const plans = new Map<string, Plan>();

export function declareSlots(plan: Plan, base: AnyTest, given: PlayerSettings): void {
  const like = plan.tests.find(({ title }) => title === given.like.title)!;
  const provewrightSlot = ({ browser }: { browser: Browser }, use: (slot: Slot) => Promise<void>, testInfo: TestInfo) =>
    takeTurn(given, browser, use, testInfo);
  // Before the user's fixtures, so that it begins first and ends last.
  const first = playwrightTest.extend({ provewrightSlot: [provewrightSlot, { auto: true, timeout: 0 }] } as never);
  const test = testTypeFor(mergeTests(first, base) as AnyTest, like, currentSettings()!);
  // Playwright reads the fixtures that a test needs from the text of its function.
  const own = fixturesOf(like, plan);
  const names = new Set([
    ...NEEDED.split(' '),
    ...own,
    ...(base === playwrightTest && own.length === 0 ? [] : ['page']),
  ]);
  const body = Object.assign(play.bind(undefined), { toString: () => `({ ${[...names].join(', ')} }) => {}` });
  for (let number = 1; number <= SLOTS; number++) test(`${SLOT} ${number}`, body as never);
}

async function takeTurn(
  { port, token }: PlayerSettings,
  browser: Browser,
  use: (slot: Slot) => Promise<void>,
  testInfo: TestInfo,
) {
  const socket = net.connect(port, '127.0.0.1').setNoDelay();
  socket.write(`${token}\n`);
  const [line] = (await once(createInterface(socket), 'line')) as [string];
  const asked = JSON.parse(line) as Play;

  const settings = currentSettings()!;
  if (!plans.has(asked.file)) plans.set(asked.file, loadPlan(path.resolve(settings.rootDir, asked.file), settings));
  const plan = plans.get(asked.file)!;
  const planned = plan.tests.find(({ title }) => title === asked.title)!;
  // The mutant may be in the sign-in, and an earlier session may be gone with its server.
  forgetSignIns();
  const slot: Slot = { plan, planned, pages: Pages.begin(browser, asked) };
  await use(slot);

  const { values } = secrecyOf(planned, plan, { settings, testInfo, trace: 'off' } as Given);
  const [error] = testInfo.errors;
  const failure = slot.failure ?? (error && (error.message ?? error.value ?? 'it failed'));
  const seen = slot.pages.end();
  const played: Played = {
    ...seen,
    failure: failure && redactor(values, secretsInEnvironment())(stripVTControlCharacters(failure)).split('\n')[0],
    isHang: testInfo.status === 'timedOut' || seen.isHang,
    // What a project's own code asks of a server cannot be seen from here.
    writes: seen.writes || settings.options.testFrom !== undefined || sendsData(planned),
  };
  socket.end(`${JSON.stringify(played)}\n`);
}

async function play(fixtures: Fixtures, testInfo: TestInfo): Promise<void> {
  const { provewrightSlot: slot, provewrightOffstage: offstage } = fixtures;
  const { planned, plan, pages } = slot;
  if (planned.timeout !== undefined) testInfo.setTimeout(planned.timeout);
  const settings = currentSettings()!;
  const { browser, storageState } = fixtures;
  // The project's own fixtures come with a page.
  const mayReuse = !fixtures.page && pages.play.mayReusePage && SparePage.suits(planned, browser, storageState);
  const spare = mayReuse ? await SparePage.take(browser) : undefined;
  const page = spare?.page ?? fixtures.page ?? (await (await browser.newContext()).newPage());
  await pages.adopt(page.context());
  const run = new MutantRun({ ...fixtures, page, testInfo, settings, offstage, wantedScreenshots: 'off' }, pages);
  try {
    await run.play(planned, plan, { ...fixtures });
  } catch (error) {
    // It may not have waited.
    slot.failure = (error as Error).message.replace(/ \(waited \S+\)$/m, '');
  }
  await run.finish();
  if (spare) await spare.giveBack();
  else if (!fixtures.page) await page.context().close();
}

function sendsData({ before, steps, after }: PlannedTest): boolean {
  const isOwnStep = (verb: string) => projectSteps().some((step) => step.verb === verb);
  return [...everyStep([...before, ...steps, ...after])].some(({ verb }) => verb === 'request' || isOwnStep(verb));
}
