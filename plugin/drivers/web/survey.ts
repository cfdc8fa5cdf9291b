// Reads what a page's elements look like, in one call that the page cannot notice.
import { selectors, type FrameLocator, type Locator, type Page } from '@playwright/test';
import type { ElementLook, Survey } from '../../match/survey';
import { onShortStack } from '../../short-stack';
import { createSurveyEngine, type SurveyRequest } from './survey-engine';
import { lookReader } from './survey-look';
import { textReader } from './survey-text';

const ENGINE = 'provewright-survey';
const ELEMENTS_AROUND_A_STEP = 120;
const ELEMENTS_OF_A_PAGE = 300;
const ELEMENTS_OF_A_SEARCH = 3000;
const PAGE_ANSWERS_WITHIN = 5000;
let registered: Promise<void> | undefined;

export function registerSurveyEngine(): Promise<void> {
  const content = `(${createSurveyEngine})(${lookReader}, ${textReader})`;
  return (registered ??= selectors.register(ENGINE, { content }, { contentScript: true }));
}

/** A page that is closed or does not answer gives an empty, partial survey. */
export async function surveyPage(page: Page): Promise<Survey> {
  const survey = await read(page, { of: 'page', limit: ELEMENTS_OF_A_PAGE }, { timeout: PAGE_ANSWERS_WITHIN });
  return survey ?? { elements: [], partial: true };
}

/** For a search: far more elements, and the boxes that a selector may name. Undefined if the page does not answer. */
export function surveyEverything(page: Page | FrameLocator): Promise<Survey | undefined> {
  return read(page, { of: 'everything', limit: ELEMENTS_OF_A_SEARCH }, { timeout: PAGE_ANSWERS_WITHIN });
}

/** Waits for the locator's first match, and surveys the frame that it is in. Never throws. */
export function surveyAround(locator: Locator, wait: Wait = {}): Promise<Survey | undefined> {
  return read(locator.first(), { of: 'surroundings', limit: ELEMENTS_AROUND_A_STEP }, wait);
}

/** The looks of all that the locator finds now. */
export async function looksOf(locator: Locator): Promise<ElementLook[]> {
  const looks = await locator.locator(selector({ of: 'element' })).allTextContents();
  return looks.map((look) => JSON.parse(look) as ElementLook);
}

interface Wait {
  timeout?: number;
  signal?: AbortSignal;
}

async function read(scope: Page | FrameLocator | Locator, request: SurveyRequest, wait: Wait) {
  try {
    const reader = scope.locator(selector(request));
    // Bound now: a spec's witness takes any later use of the method for a step.
    return JSON.parse((await onShortStack(reader.textContent.bind(reader, wait)))!) as Survey;
  } catch {
    return undefined;
  }
}

function selector(request: SurveyRequest): string {
  return `${ENGINE}=${encodeURIComponent(JSON.stringify(request))}`;
}
