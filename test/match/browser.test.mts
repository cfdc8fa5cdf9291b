// The survey and the search for a counterpart, in a real browser.
import { createRequire } from 'node:module';
import { chromium, type Browser, type Page } from '@playwright/test';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { CHANGES } from './pages.mts';

// The built code, since the engine is sent to the page as the text of its functions.
const built = (name: string) => createRequire(import.meta.url)(`../../dist/plugin/drivers/web/${name}.js`);
const { findCounterpart } = built('counterpart');
const { locate } = built('locate');
const { registerSurveyEngine, surveyAround, surveyPage } = built('survey');

const PATIENTLY = { timeout: 30_000 };
const VERDICTS = { 'not moved': /gone|hidden|unsure/, 'not wrong': /./ };
let browser: Browser;
let page: Page;

beforeAll(async () => {
  await Promise.all([built('engine').registerEngine(), registerSurveyEngine(), registerSurveyEngine()]);
  browser = await chromium.launch({ executablePath: process.env.PROVEWRIGHT_CHROMIUM });
  page = await browser.newPage();
});
afterAll(() => browser.close());

test.for(CHANGES)('$what', async ({ target, purpose = 'click', before, after, withMemory, without, heal }) => {
  await page.setContent(before);
  const memory = await surveyAround(locate(page, target, purpose), PATIENTLY);
  await page.setContent(after);
  for (const [survey, said] of [
    [memory, withMemory],
    [undefined, without],
  ]) {
    if (!said) continue;
    const answer = await findCounterpart(page, { target, purpose, before: survey });
    expect(answer.verdict, survey ? 'with memory' : 'without memory').toMatch(VERDICTS[said] ?? said);
    if (answer.verdict !== 'moved') continue;
    expect(await locate(page, answer.target, purpose).getAttribute('data-is')).toBe('');
    if (heal) expect(answer.target).toEqual(heal);
  }
});

describe('a survey', () => {
  test('holds nothing that was typed, nor the query of a link', async () => {
    await page.setContent(`<ul><li><label>A <input></label><label>B <textarea></textarea></label>
      <div contenteditable><p>x</p></div><a href="/reset?token=hunter2#key=hunter2">Reset</a><button>Go</button></ul>`);
    for (const field of await page.locator('input, textarea, [contenteditable]').all()) await field.fill('hunter2');
    const surveys = [await surveyPage(page), await surveyAround(page.getByText('hunter2'), PATIENTLY)];
    expect(surveys[0].elements.map((look) => look.name)).toEqual(expect.arrayContaining(['A', 'B', 'Reset', 'Go']));
    expect(JSON.stringify(surveys)).not.toContain('hunter2');
  });

  test('cannot be noticed by the page', async () => {
    const watched = await browser.newPage();
    await watched.setContent(`<button>Go</button><script>
      window.seen = [];
      new MutationObserver(() => seen.push('mutation')).observe(document, { subtree: true, childList: true, attributes: true });
      Element.prototype.getBoundingClientRect = document.createElement = () => seen.push('call');
    </script>`);
    await watched.evaluate('seen.length = 0');
    expect((await surveyAround(watched.locator('button'), PATIENTLY)).elements).toHaveLength(1);
    expect(await watched.evaluate('seen')).toEqual([]);
  });

  test('is bounded, and always holds the element of the step', async () => {
    await page.setContent(`${`<button>${'word '.repeat(100)}</button>`.repeat(4000)}<canvas></canvas>`);
    const survey = await surveyAround(page.locator('canvas'), PATIENTLY);
    expect(survey).toMatchObject({ partial: true, elements: { length: 120 } });
    expect(survey.elements[survey.chosen].tag).toBe('canvas');
    expect(JSON.stringify(survey).length).toBeLessThan(60_000);
    expect(await findCounterpart(page, { target: 'Pay', purpose: 'click' })).toMatchObject({ verdict: 'unsure' });
  });

  test('reads a form whose fields hide its properties', async () => {
    await page.setContent(
      '<form><input name="id"><input name="children"><input name="labels"><input name="type"><button>Go</button></form>',
    );
    const survey = await surveyAround(page.locator('button'), PATIENTLY);
    expect(survey.elements[survey.chosen]).toMatchObject({ name: 'Go', area: 'form' });
  });

  test('is undefined after a timeout, an abort or the end of the page', async () => {
    const other = await browser.newPage();
    const absent = other.locator('button');
    expect(await surveyAround(absent, { timeout: 20 })).toBeUndefined();
    expect(await surveyAround(absent, { timeout: 0, signal: AbortSignal.timeout(20) })).toBeUndefined();
    const waiting = surveyAround(absent, { timeout: 0 });
    await other.close();
    expect(await waiting).toBeUndefined();
    expect(await findCounterpart(other, { target: 'Pay', purpose: 'click' })).toMatchObject({ verdict: 'unsure' });
  });
});
