// Each expectation on an element, as Playwright assertions.
import { expect, test, type Locator } from '@playwright/test';
import { readPlaywrightError } from '../../evidence/playwright-error';
import { literalPattern, showMatch, toRegExp, type Match } from '../../format/pattern';
import { StepError } from '../../steps/step-error';
import type { Call, Check } from '../driver';
import { poll } from '../poll';
import { query, type TextTest } from './engine';
import { textOption } from './text-option';

/** For reading what a failed check saw. */
const LOOK_AGAIN = 5000;

/** Holds even where the page shows nothing at all. */
export function isAbsence(check: Check): boolean {
  if (check.type === 'count') return typeof check.is === 'number' ? check.is === 0 : !check.is.min;
  if (check.type === 'text') return check.is === '' || (Array.isArray(check.is) && check.is.length === 0);
  return check.type === 'not_contains' || (check.type === 'visible' && !check.is);
}

export async function assertCheck(locator: Locator, check: Check, call: Call, mask: Locator[]): Promise<void> {
  const limits = { timeout: call.wait, signal: call.signal };
  const is = (holds = true, which = locator) => call.at(holds ? expect(which) : expect(which).not);
  const state = (holds: boolean, yes: string, no: string, assert: () => Promise<void>) =>
    attempt(`is ${holds ? no : yes}`, holds ? yes : no, assert, holds ? no : yes);

  switch (check.type) {
    case 'visible':
      // Several hidden matches are as good as none.
      return state(check.is, 'visible', 'not visible', () =>
        check.is ? is().toBeVisible(limits) : is(true, locator.filter({ visible: true })).toHaveCount(0, limits),
      );
    case 'enabled':
      return state(check.is, 'enabled', 'disabled', () => is().toBeEnabled({ ...limits, enabled: check.is }));
    case 'checked':
      return state(check.is, 'checked', 'unchecked', () => is().toBeChecked({ ...limits, checked: check.is }));
    case 'focused':
      return state(check.is, 'focused', 'not focused', () => is(check.is).toBeFocused(limits));
    case 'text':
      return Array.isArray(check.is)
        ? attempt('has another text', show(check.is), () =>
            is(true, locator.filter({ visible: true })).toHaveText((check.is as Match[]).map(listed), limits),
          )
        : assertText(locator, check.is, 'is', call);
    case 'matches':
      return assertText(locator, { matches: check.is }, 'is', call);
    case 'contains':
    case 'not_contains':
      for (const part of check.is) await assertText(locator, part, check.type === 'contains' ? 'has' : 'lacks', call);
      return;
    case 'value': {
      const value = (match: Match) => textOption(match, { whole: true });
      return attempt('has another value', show(check.is), () =>
        Array.isArray(check.is)
          ? is().toHaveValues(check.is.map(value), limits)
          : is().toHaveValue(value(check.is), limits),
      );
    }
    case 'attribute':
      for (const [name, value] of Object.entries(check.is)) {
        const expected = typeof value === 'boolean' ? String(value) : showMatch(value);
        await attempt(`has another ${name} attribute`, expected, () => {
          if (typeof value !== 'boolean') return is().toHaveAttribute(name, textOption(value, { whole: true }), limits);
          // `aria-expanded: false` is a value; `disabled: false` is an attribute that is not there.
          if (name.startsWith('aria-')) return is().toHaveAttribute(name, String(value), limits);
          return is(value).toHaveAttribute(name, /^(?!false$)/, limits);
        });
      }
      return;
    case 'count':
      return typeof check.is === 'number'
        ? attempt('has another count', String(check.is), () => is().toHaveCount(check.is as number, limits))
        : countWithin(locator, check.is, call);
    case 'aria':
      return attempt('has another structure', check.is, () => matchesAria(locator, check.is, call));
    case 'screenshot': {
      const name = /\.(png|webp)$/.test(check.is) ? check.is : `${check.is}.png`;
      return attempt(
        'looks different',
        name,
        () => is().toHaveScreenshot(name, { ...limits, mask }),
        'another picture',
      );
    }
  }
}

/** Turns a failed assertion into expected beside received. Any other error is left to the driver. */
export async function attempt(problem: string, expected: string, assert: () => Promise<void>, otherwise?: string) {
  try {
    await assert();
  } catch (error) {
    const result = (error as { matcherResult?: { actual?: unknown } }).matcherResult;
    if (!result) throw error;
    const read = readPlaywrightError((error as Error).message);
    if (read.code !== 'mismatch') throw new StepError(read.code, read.message, { ...read.facts, expected });
    const received = otherwise ?? (result.actual === undefined ? read.facts.received : showActual(result.actual));
    // Playwright's diff of a list would show the patterns that stand for the texts.
    const detail = Array.isArray(result.actual) ? undefined : read.facts.detail;
    throw new StepError('mismatch', problem, { expected, received, detail });
  }
}

// Playwright's own text assertions also read hidden text, and so pass on a message that was never shown.
async function assertText(locator: Locator, match: Match, how: TextTest['how'], call: Call): Promise<void> {
  const { source, flags } = typeof match === 'string' ? ({} as Partial<RegExp>) : toRegExp(match.matches);
  const test = typeof match === 'string' ? { how, words: match } : { how, source, flags };
  const judged = locator.locator(query({ find: 'text', ...test })).describe(locator.description() ?? 'the element');
  const [problem, expected] = {
    is: ['has another text', showMatch(match)],
    has: ['lacks a text', `text with ${showMatch(match)}`],
    lacks: ['holds an unwanted text', `text without ${showMatch(match)}`],
  }[how] as [string, string];
  try {
    await attempt(problem, expected, () =>
      call.at(expect(judged)).toHaveCount(1, { timeout: call.wait, signal: call.signal }),
    );
  } catch (error) {
    if (!(error instanceof StepError) || error.code !== 'mismatch') throw error;
    if ((await call.at(locator).count()) === 0) {
      throw new StepError('absent', 'was not found', { expected, received: 'no such element' });
    }
    // Strict, so it also says where several elements match.
    const text = await call.at(locator).evaluate(textOf, undefined, { timeout: LOOK_AGAIN, signal: call.signal });
    const ifEmpty = call.at(locator.locator(query({ find: 'text', how: 'is', words: '' })));
    const isHidden = text.trim() !== '' && (await ifEmpty.count()) === 1;
    const received = isHidden ? `hidden text ${showActual(tidy(text))}` : showActual(tidy(text));
    throw new StepError('mismatch', isHidden ? 'is not visible' : problem, { expected, received });
  }
}

// Runs in the page.
function textOf(element: Element): string {
  if (element.matches('input, textarea')) return (element as HTMLInputElement).value;
  return (element as HTMLElement).innerText || (element.shadowRoot ?? element).textContent!;
}

async function countWithin(locator: Locator, { min = 0, max = Infinity }, call: Call): Promise<void> {
  const inRange = (count: number) => count >= min && count <= max;
  const count = await poll(call, () => call.at(locator).count(), inRange);
  if (inRange(count)) return;
  const expected = [min > 0 && `at least ${min}`, max < Infinity && `at most ${max}`].filter(Boolean).join(' and ');
  throw new StepError('mismatch', 'has another count', { expected, received: String(count) });
}

// Under --update-snapshots Playwright passes a mismatch, to rewrite the source. A scenario's expected value stands.
async function matchesAria(locator: Locator, snapshot: string, call: Call): Promise<void> {
  if (!['all', 'changed'].includes(test.info().config.updateSnapshots)) {
    return call.at(expect(locator)).toMatchAriaSnapshot(snapshot, { timeout: call.wait, signal: call.signal });
  }
  const matchesNow = () =>
    call
      .at(expect(locator).not)
      .toMatchAriaSnapshot(snapshot, { timeout: 250 })
      .then(
        () => false,
        // It also fails where the time ran out before its first look, and then it has seen nothing.
        (error: { matcherResult?: { actual?: unknown } }) => error.matcherResult?.actual !== undefined,
      );
  if (await poll(call, matchesNow)) return;
  const received = await call.at(locator).ariaSnapshot({ timeout: LOOK_AGAIN });
  throw new StepError('mismatch', 'has another structure', { expected: snapshot, received });
}

// Playwright reads the markup's text: its indentation is still around it, and nothing parts one cell from the next.
function listed(match: Match): RegExp {
  if (typeof match === 'string')
    return new RegExp(`^\\s*${literalPattern(match).replaceAll('\\s+', '\\s*')}\\s*$`, 'u');
  return toRegExp(match.matches.replace(/^\^/, '^\\s*').replace(/(?<!\\)((?:\\\\)*)\$$/, '$1\\s*$$'));
}

function show(match: Match | Match[]): string {
  return Array.isArray(match) ? `[${match.map(showMatch).join(', ')}]` : showMatch(match);
}

function showActual(actual: unknown): string {
  if (!Array.isArray(actual)) return JSON.stringify(actual);
  return `[${actual.map((item: unknown) => JSON.stringify(typeof item === 'string' ? tidy(item) : item)).join(', ')}]`;
}

function tidy(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}
