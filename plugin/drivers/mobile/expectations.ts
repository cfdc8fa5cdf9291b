// An `expect` step on a phone, and the guards that keep an absence honest.
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from '@playwright/test';
import { readPlaywrightError } from '../../evidence/playwright-error';
import { describeTarget, targetOn, type Target } from '../../format/target';
import { StepError } from '../../steps/step-error';
import type { Call, Check } from '../driver';
import type { Purpose } from '../web/by-meaning';
import { isAbsence } from '../web/checks';
import { isAboutAll, mismatchOf } from './checks';
import type { Phone } from './phone';
import { dialogOn, reach } from './reach';
import { is, isControl, overlapOf, printOf, textOf, type Screen } from './screen/node';
import { Search } from './search';

const STEADY_FOR = 300;
const STEADY_WITHIN = 2000;
const LOADING = /^(loading|please wait|(로딩|불러오는) ?중|(正在)?加载中?|読み込み中)?[ .…]*$/i;

export async function expectElement(phone: Phone, call: Call, target: Target, checks: Check[]): Promise<void> {
  if (checks.every(isAbsence)) await waitUntilSteady(phone, call);
  const deadline = Date.now() + call.wait;
  for (const check of checks) {
    const rest = { ...call, wait: Math.max(0, deadline - Date.now()) };
    if (check.type === 'screenshot') await expectPicture(phone, rest, target, check.is);
    else await expectOne(phone, rest, target, check, checks.every(isAbsence));
  }
}

export function isBlank({ root, nodes }: Screen): boolean {
  return (
    LOADING.test(textOf(root)) &&
    !nodes.some((node) => node.visible && (isControl(node) || (is(node, ['img']) && node.label)))
  );
}

function expectOne(phone: Phone, call: Call, target: Target, check: Check, guards: boolean): Promise<void> {
  const purpose = purposeOf(targetOn(phone.platform, target), check);
  const search = new Search(phone, call, target, purpose);
  const own = targetOn(phone.platform, target);
  const isNarrowed = typeof own === 'object' && own.within !== undefined;
  const refuse = (problem: string, facts: object) =>
    new StepError('mismatch', `${describeTarget(target)} ${problem}`, facts);
  return search.until(async () => {
    const { screen, nodes, isCutShort } = await (
      isAboutAll(check)
        ? search.all(enoughFor(check))
        : purpose === 'phrase'
          ? search.some()
          : search.one().then(({ screen: seen, node }) => ({ screen: seen, nodes: [node] }))
    ).then((found) => ({ isCutShort: false, ...found }));
    const mismatch = mismatchOf(check, nodes);
    if (mismatch) throw refuse(mismatch.problem, { expected: mismatch.expected, received: mismatch.received });
    if (guards) refuseEmptyScreen(phone, screen, nodes.length === 0 && !isNarrowed);
    if (isCutShort)
      phone.listener.warn?.(`a list has no end in reach, so ${describeTarget(target)} was counted in a part of it`);
  });
}

function purposeOf(target: Target, check: Check): Purpose {
  if (typeof target !== 'string') return 'read';
  if (check.type === 'visible') return check.is ? 'phrase' : 'anything';
  return check.type === 'value' ? 'enter' : check.type === 'checked' ? 'tick' : 'read';
}

/** With this many matches the answer is known, and the rest of the list need not be seen. */
function enoughFor(check: Check): number {
  if (check.type === 'count' && typeof check.is === 'object' && check.is.max === undefined) return check.is.min!;
  return check.type === 'visible' || check.is === 0 ? 1 : Infinity;
}

/** A phone does not say what it is waiting for, so what is not there yet gets until the screen stops changing. */
async function waitUntilSteady(phone: Phone, { wait, signal }: Call): Promise<void> {
  const deadline = Date.now() + Math.min(wait / 2, STEADY_WITHIN);
  for (let before = await phone.look(); Date.now() < deadline;) {
    await sleep(STEADY_FOR, undefined, { signal });
    const now = await phone.look(true);
    if (printOf(now) === printOf(before) && !now.nodes.some((node) => node.visible && is(node, ['progressbar'])))
      return;
    before = now;
  }
}

/** `mayBeBehind`: the target might be on the screen under a dialog, which a phone does not tell of. */
function refuseEmptyScreen({ appId }: Phone, screen: Screen, mayBeBehind: boolean): void {
  const { app, page, question } = screen;
  const status = page?.status ?? 200;
  const state = [
    isBlank(screen) && 'blank',
    (question || (app && appId && app !== appId)) && `that of ${app ?? 'the system'}, not the app's`,
    mayBeBehind && !page && dialogOn(screen) && 'behind a dialog',
    page?.url.startsWith('chrome-error:') && "the browser's error page",
    (status >= 500 || status === 404) && `a ${status} error`,
  ].find(Boolean);
  if (state)
    throw new StepError('blank_page', `the screen is ${state}, so an absence proves nothing`, {
      expected: 'a working screen',
      received: state,
    });
}

async function expectPicture(phone: Phone, call: Call, target: Target, name: string): Promise<void> {
  const { screen, node, point } = await reach(phone, call, target, 'read', false);
  const { PNG } = require('pngjs') as typeof import('pngjs');
  const { cutOut, scaled } = require('./screen/picture') as typeof import('./screen/picture');
  const { width, height } = node.box;
  const box = node.web ? { x: point.x - width / 2, y: point.y - height / 2, width, height } : node.box;
  const whole = PNG.sync.read(await phone.maskedScreenshot(screen));
  const part = overlapOf(scaled(box, whole.width / screen.root.box.width), {
    x: 0,
    y: 0,
    width: whole.width,
    height: whole.height,
  });
  try {
    await expect(PNG.sync.write(cutOut(whole, part))).toMatchSnapshot(name.endsWith('.png') ? name : `${name}.png`);
  } catch (error) {
    const { code, message } = readPlaywrightError((error as Error).message);
    if (code === 'no_baseline') throw new StepError(code, message);
    throw new StepError('mismatch', `${describeTarget(target)} looks different`, {
      expected: name,
      received: 'another picture',
    });
  }
}
