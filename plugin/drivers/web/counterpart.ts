// Looks on the live page for what became of a target that finds nothing, or several.
import type { Page } from '@playwright/test';
import type { Target } from '../../format/target';
import { decide, type Decision } from '../../match/decide';
import type { ElementLook, Survey } from '../../match/survey';
import type { Purpose } from './by-meaning';
import { locate } from './locate';
import { looksOf, surveyPage } from './survey';

export type Counterpart =
  | { verdict: 'moved'; element: ElementLook; target: Target; score: number; why: string }
  | Exclude<Decision, { verdict: 'moved' }>;

export interface Search {
  target: Target;
  purpose: Purpose;
  /** The survey of this step in the last green run. */
  before?: Survey;
}

export async function findCounterpart(page: Page, { target, purpose, before }: Search): Promise<Counterpart> {
  const decision = decide({ target, before, now: await surveyPage(page, 2000) });
  if (decision.verdict !== 'moved') return decision;
  const { element } = decision;
  const proposed = { role: element.role, name: element.name };
  const found = await looksOf(locate(page, proposed, purpose)).catch(() => []);
  if (found.length === 1 && found[0]!.place === element.place) return { ...decision, target: proposed };
  return { verdict: 'unsure', candidates: [element] };
}
