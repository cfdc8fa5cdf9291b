// Looks on the live page for what became of a target that finds nothing, or several.
import type { Page } from '@playwright/test';
import type { Target, TargetMap } from '../../format/target';
import { settleByValue, type ExpectedText } from '../../match/by-value';
import { decide, type Decision } from '../../match/decide';
import type { Kind } from '../../match/kinds';
import { proposeTargets } from '../../match/proposals';
import type { ElementLook, Survey } from '../../match/survey';
import type { Purpose } from './by-meaning';
import { locate } from './locate';
import { looksOf, surveyEverything } from './survey';

export type Counterpart =
  | { verdict: 'moved'; element: ElementLook; target: Target; score: number; why: string }
  | Exclude<Decision, { verdict: 'moved' }>;

export interface Search {
  target: Target;
  purpose: Purpose;
  /** The survey of this step in the last green run. */
  before?: Survey;
  expected?: ExpectedText;
}

const MAX_PROPOSALS = 80;
export const KINDS: Partial<Record<Purpose, Kind[]>> = {
  click: ['press', 'tick'],
  point: ['press', 'tick', 'field'],
  enter: ['field'],
  select: ['field'],
  tick: ['tick'],
  upload: ['press'],
  phrase: ['content'],
};

/** Never throws: a page that closes or navigates meanwhile gives `unsure`. */
export function findCounterpart(page: Page, search: Search): Promise<Counterpart> {
  return look(page, search).catch(() => ({ verdict: 'unsure', candidates: [] }));
}

async function look(page: Page, { target, purpose, before, expected }: Search): Promise<Counterpart> {
  const { within, frame }: TargetMap = typeof target === 'string' ? {} : target;
  const frames = frame === undefined ? undefined : locate(page, frame, 'frame');
  if (frames && (await frames.count()) !== 1) return lookInOtherFrame(page, { target, purpose, before });

  const now = await surveyEverything(frames?.contentFrame() ?? page);
  if (!now) return { verdict: 'unsure', candidates: [] };
  const container = within === undefined ? undefined : locate(page, { css: ':scope', within, frame }, 'container');
  const [found, containers] = await Promise.all([
    looksOf(locate(page, target, purpose)),
    container && looksOf(container),
  ]);
  const byLook = decide({ target, before, now, found, containers, kinds: KINDS[purpose] });
  const decision = expected && found.length === 0 ? settleByValue(byLook, expected, { target, now, before }) : byLook;
  if (decision.verdict !== 'moved') return decision;

  for (const proposal of proposeTargets(decision.element, target).slice(0, MAX_PROPOSALS)) {
    const locator = locate(page, proposal, purpose);
    if ((await locator.count()) !== 1) continue;
    const [only] = await looksOf(locator);
    if (only?.place === decision.element.place && only.name === decision.element.name)
      return { ...decision, target: proposal };
  }
  return { verdict: 'unsure', candidates: [decision.element] };
}

/** The frame itself may be what changed. */
async function lookInOtherFrame(page: Page, search: Search): Promise<Counterpart> {
  const frames = (await looksOf(page.locator('iframe'))).filter((frame) => frame.visible);
  if (frames.length === 0) return { verdict: 'gone' };
  const name = frames[0]!.title ?? frames[0]!.field ?? frames[0]!.id;
  const frame = name ?? { css: 'iframe' };
  if (frames.length > 1 || (await locate(page, frame, 'frame').count()) !== 1)
    return { verdict: 'unsure', candidates: frames };
  const target = { ...(search.target as TargetMap), frame };
  const found = await looksOf(locate(page, target, search.purpose));
  if (found.length !== 1 || !found[0]!.visible) return { verdict: 'unsure', candidates: frames };
  return { verdict: 'moved', element: found[0]!, target, score: 0.8, why: 'it is in the only frame' };
}
