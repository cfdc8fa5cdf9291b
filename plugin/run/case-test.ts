// The Playwright test of an exec or command case. It asks for no browser and for none of the user's fixtures.
import { test, type TestInfo } from '@playwright/test';
import type { PlannedTest } from '../compile/plan';
import { buildsDirOf } from '../config/exec-project';
import type { Settings } from '../config/settings';
import { absolute } from './place';
import { attachRecord } from './records';

type Play = (planned: PlannedTest, settings: Settings) => Promise<void>;

/** With a fixture, since its end is reached also when Playwright gives up on the test's body. */
export const caseTest = test.extend<{ provewrightCase: Play }>({ provewrightCase: [provewrightCase, { box: true }] });

export function caseBody(planned: PlannedTest, settings: Settings) {
  return ({ provewrightCase: play }: { provewrightCase: Play }) => play(planned, settings);
}

async function provewrightCase({}, use: (play: Play) => Promise<void>, testInfo: TestInfo): Promise<void> {
  const stop = new AbortController();
  let playing: Promise<void> | undefined;
  await use((planned, settings) => (playing = play(planned, settings, testInfo, stop.signal)));
  stop.abort();
  await playing?.catch(() => {});
}

async function play(planned: PlannedTest, settings: Settings, testInfo: TestInfo, signal: AbortSignal): Promise<void> {
  const { runCase } = require('../drivers/exec/run-case') as typeof import('../drivers/exec/run-case');
  const { Values } = require('./values') as typeof import('./values');
  const { rootDir, options, runId } = settings;
  // The engine keeps the time, so that a hang gets the same verdict as under `provewright exec`.
  testInfo.setTimeout(0);
  const failure = await runCase(planned, {
    rootDir,
    options,
    signal,
    buildsDir: buildsDirOf(runId),
    values: Values.of(testInfo, settings),
    around: (step, take) => test.step(step.title, take, { location: absolute(step, rootDir) }),
  });
  if (!failure || signal.aborted) return;
  attachRecord(testInfo, { failure: failure.error.record, verdict: failure.verdict });
  throw failure.error;
}
