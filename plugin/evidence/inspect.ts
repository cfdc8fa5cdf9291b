// Looks at the page after a failure. It only reads, and gives up on a page that does not answer.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Locator, Page, TestInfo } from '@playwright/test';
import type { Check } from '../drivers/driver';
import type { Purpose } from '../drivers/web/by-meaning';
import { showingSecrets } from '../drivers/web/mask';
import { surveyPage } from '../drivers/web/survey';
import type { Target } from '../format/target';
import { kindOfRole } from '../match/kinds';
import { describeLook, type ElementLook, type Survey } from '../match/survey';
import { SCREENSHOT_ATTACHMENT } from './attachments';
import type { Evidence, PageState } from './evidence';
import { inspectTarget } from './inspect-target';
import type { Memory } from './memory';
import type { Recorder } from './recorder';
import { secretsInEnvironment } from './redact';
import { routeOf } from './signature';

export interface Scene {
  page: Page;
  /** Left out where the failure is not about an element. */
  element?: Sought & { locator: Locator };
}

/** The element that a step is about, and what the step does with it. */
export interface Sought {
  target: Target;
  purpose: Purpose;
  checks?: Check[];
}

export interface Known {
  recorder: Recorder;
  memory?: Memory;
  /** The failing step's survey in the last green run. */
  green?: Survey;
  /** The survey, in this run, of the last step that could cause anything. */
  beforeCause?: Survey;
  secrets: string[];
  testInfo: TestInfo;
}

export type Found = Pick<Evidence, 'page' | 'target' | 'frozen' | 'browserGone' | 'serverAnswers'> & {
  changedNothing?: true;
};

const ANSWERS_WITHIN = 3000;
const INSPECTED_WITHIN = 8000;
const MOST_CONTROLS = 40;

export async function inspect({ page, element }: Scene, known: Known): Promise<Found> {
  if (page.context().browser()?.isConnected() === false) return { browserGone: true };
  if (page.isClosed()) return {};
  const serverAnswers = probeServer(page, known.recorder);
  const read = await within(ANSWERS_WITHIN, page.evaluate(readPage));
  if (read === 'too slow') return { frozen: true, serverAnswers: await serverAnswers };
  if (!read) return { serverAnswers: await serverAnswers };

  // Before the target is looked at, which may scroll the page.
  await within(ANSWERS_WITHIN, takeScreenshot(page, known));
  const [now, target] = await Promise.all([
    surveyPage(page),
    element && within(INSPECTED_WITHIN, inspectTarget(page, element, known.green)),
    within(ANSWERS_WITHIN, known.recorder.catchUp(page)),
  ]);
  const state: PageState = {
    ...read,
    path: routeOf(page.url()),
    controls: controlsIn(now),
    server: known.recorder.server,
    likeness: likeness(now, known),
  };
  return {
    page: state,
    target: target === 'too slow' ? undefined : target,
    serverAnswers: await serverAnswers,
    ...(known.beforeCause && looksTheSame(known.beforeCause, now) && { changedNothing: true }),
  };
}

export function controlsIn({ elements }: Survey): string[] {
  return elements
    .filter(({ role, visible }) => visible && kindOfRole(role) !== 'content')
    .slice(0, MOST_CONTROLS)
    .map(describeLook);
}

/** Undefined where the work fails, as it does on a page that has crashed. */
async function within<T>(limit: number, work: Promise<T>): Promise<T | undefined | 'too slow'> {
  return Promise.race([work.catch(() => undefined), sleep(limit, 'too slow' as const, { ref: false })]);
}

async function takeScreenshot(page: Page, { secrets, testInfo }: Known): Promise<void> {
  const path = testInfo.outputPath('provewright.jpeg');
  const mask = await showingSecrets(page, [...secrets, ...secretsInEnvironment()]);
  await page.screenshot({ path, mask, quality: 60, scale: 'css', caret: 'initial', timeout: ANSWERS_WITHIN });
  testInfo.attachments.push({ name: SCREENSHOT_ATTACHMENT, contentType: 'image/jpeg', path });
}

/** Tells a server that has died or is stuck from one request that broke. */
async function probeServer(page: Page, recorder: Recorder): Promise<boolean | undefined> {
  const { origin } = recorder;
  const broke = recorder
    .signals()
    .some(({ kind, party }) => party === 'own' && (kind === 'requestfailed' || kind === 'pending'));
  if (!origin || !broke) return undefined;
  return page.request.head(`${origin}/favicon.ico`, { timeout: 1500, maxRedirects: 0 }).then(
    () => true,
    () => false,
  );
}

function likeness(now: Survey, { memory, recorder }: Known): PageState['likeness'] {
  const surveys = memory?.steps.flatMap(({ survey }) => survey ?? []) ?? [];
  if (!memory || surveys.length === 0) return undefined;
  const words = (title = '') => title.toLowerCase().match(/[\p{L}\p{N}]{3,}/gu) ?? [];
  const marks = ({ name, text, id, testId }: ElementLook) =>
    [name ?? text, id, testId].filter((mark) => mark !== undefined);
  const oldWords = new Set(surveys.flatMap(({ title }) => words(title)));
  const oldMarks = new Set(surveys.flatMap(({ elements }) => elements.flatMap(marks)));
  return {
    title: surveys.some(({ title }) => title === now.title) || words(now.title).some((word) => oldWords.has(word)),
    elements: now.elements.some((look) => marks(look).some((mark) => oldMarks.has(mark))),
    server: memory.server === recorder.server,
    assets: memory.assets.length === 0 ? undefined : memory.assets.some((asset) => recorder.assets.has(asset)),
  };
}

export function looksTheSame(before: Survey, now: Survey): boolean {
  const outline = ({ elements, chosen }: Survey) =>
    elements
      .filter(({ visible, role }, index) => visible && (index !== chosen || role !== 'text'))
      .map(({ role, name, text, enabled }) => [role, name, text, enabled].join('|'));
  const [old, current] = [outline(before), outline(now)];
  const chosen = before.elements[before.chosen ?? -1];
  const isChosen = (line: string) =>
    chosen?.role === 'text' && line === [chosen.role, chosen.name, chosen.text, chosen.enabled].join('|');
  return (
    !before.partial &&
    before.path === now.path &&
    old.join('\n') === current.filter((line) => !isChosen(line)).join('\n')
  );
}

// Runs in the page.
function readPage() {
  const textOf = (element: Element | null) =>
    ((element as HTMLElement | null)?.innerText ?? '').replace(/\s+/g, ' ').trim();
  const shown = (css: string) => [...document.querySelectorAll(css)].filter((element) => element.checkVisibility());
  const text = textOf(document.body).slice(0, 600);
  const hasShadows = [...document.querySelectorAll('*')].some((element) => element.shadowRoot?.childElementCount);
  return {
    title: document.title.slice(0, 200),
    text,
    blank:
      !text && !hasShadows && shown('img, svg, canvas, video, iframe, input, textarea, select, button').length === 0,
    asksForPassword: shown('input[type=password]').length > 0,
    messages: shown('[role=alert], [role=alertdialog], [role=status], h1, h2, [class*=error]')
      .map((element) => textOf(element).slice(0, 200))
      .filter(Boolean)
      .slice(0, 8),
  };
}
