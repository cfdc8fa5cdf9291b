// Decides what became of the element that a target used to find.
import type { Target } from '../format/target';
import { withoutIcons, type ElementLook, type Survey } from './survey';

export type Decision =
  | { verdict: 'moved'; element: ElementLook; score: number; why: string }
  | { verdict: 'hidden'; element: ElementLook }
  | { verdict: 'gone' }
  | { verdict: 'unsure'; candidates: ElementLook[] };

export function decide({ target, before, now }: { target: Target; before?: Survey; now: Survey }): Decision {
  const old = before?.elements[before.chosen ?? -1];
  const said = typeof target === 'string' ? target : (target.name ?? target.label ?? target.text);
  const words = withoutIcons(old?.name ?? (typeof said === 'string' ? said : '')).toLowerCase();
  if (!words || (typeof target !== 'string' && target.within)) return { verdict: 'unsure', candidates: [] };
  const alike = now.elements.filter(
    (look) => look.role !== 'heading' && `${look.name?.toLowerCase()} `.startsWith(`${words} `),
  );
  const [element] = alike;
  if (!element) return now.partial ? { verdict: 'unsure', candidates: [] } : { verdict: 'gone' };
  if (alike.length > 1) return { verdict: 'unsure', candidates: alike };
  if (!element.visible) return { verdict: 'hidden', element };
  return { verdict: 'moved', element, score: 0.8, why: 'it has nearly the same name' };
}
