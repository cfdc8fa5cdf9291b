// A scenario's step as the witness sees it: which element it is about, on which page.
import type { Page } from '@playwright/test';
import type { PlannedStep } from '../compile/plan';
import { PURPOSES } from '../drivers/web/actions';
import { locate } from '../drivers/web/locate';
import type { Scene, Sought } from '../evidence/inspect';
import { describeTarget, type Target } from '../format/target';
import { checksOf } from '../steps/expect';
import { stepsByVerb } from '../steps/registry';

export function sceneOf(step: PlannedStep, args: Record<string, unknown>, page: Page): Scene {
  const sought = soughtBy(step, args);
  return { page, element: sought && { ...sought, locator: locate(page, sought.target, sought.purpose) } };
}

export function soughtBy({ verb, kind }: PlannedStep, args: Record<string, unknown>): Sought | undefined {
  const target = stepsByVerb.get(verb)!.target?.(args);
  if (target === undefined) return undefined;
  const checks = kind === 'action' ? undefined : checksOf(verb === 'expect' ? args : {});
  // A bare phrase is an expected value, not a way to find an element.
  if (verb === 'expect' && typeof target === 'string' && checks!.every(({ type }) => type === 'visible'))
    return undefined;
  const purpose = kind === 'action' ? (PURPOSES[verb as keyof typeof PURPOSES] ?? 'click') : 'read';
  return { target, purpose, checks };
}

/** Names the step in memory. Its holes are left open, since `${unique}` differs each time. */
export function keyOf(step: PlannedStep): string {
  const target = stepsByVerb.get(step.verb)!.target?.(step.args);
  return target === undefined ? step.title : `${step.actor ?? ''} ${step.verb} ${describeTarget(target)}`.trim();
}

/** Equal for two steps that would fail alike: an action on any row, or the very same expectation. */
export function likenessOf(
  { verb, kind }: PlannedStep,
  args: Record<string, unknown>,
  target: Target | undefined,
): string {
  if (kind !== 'action') return JSON.stringify([verb, args]);
  return JSON.stringify([verb, target, args.option, args.to], (key, value: unknown) =>
    key === 'has_text' ? undefined : value,
  );
}
