// The state of the failing step's target, and what became of it.
import type { Page } from '@playwright/test';
import type { Call, Check } from '../drivers/driver';
import { assertCheck } from '../drivers/web/checks';
import { findCounterpart } from '../drivers/web/counterpart';
import { locate } from '../drivers/web/locate';
import { looksOf } from '../drivers/web/survey';
import type { Target } from '../format/target';
import type { ExpectedText } from '../match/by-value';
import type { Survey } from '../match/survey';
import type { TargetState } from './evidence';
import type { Scene } from './inspect';

export const MOST_MATCHES = 8;
const GLANCE = { timeout: 1000 };

export async function inspectTarget(
  page: Page,
  element: NonNullable<Scene['element']>,
  green?: Survey,
): Promise<TargetState> {
  const { target, locator, purpose, checks } = element;
  const count = await locator.count();
  const matches = count === 0 ? [] : (await looksOf(locator)).slice(0, MOST_MATCHES);
  const known = { target, matches, before: green?.elements[green.chosen ?? -1] };

  if (count === 1 && (await locator.isVisible())) {
    if (!matches[0]?.enabled) return { ...known, state: 'disabled' };
    const { cover, options } = await locator.evaluate(readSurroundings, undefined, GLANCE);
    return { ...known, state: cover ? 'covered' : 'present', cover, options };
  }
  const counterpart = await findCounterpart(page, {
    target,
    purpose,
    before: green,
    expected: checks && expectedText(checks),
  });
  const state = count > 1 ? 'several' : count === 1 || counterpart.verdict === 'hidden' ? 'hidden' : 'absent';
  if (counterpart.verdict === 'unsure') counterpart.candidates = counterpart.candidates.slice(0, MOST_MATCHES);
  if (counterpart.verdict !== 'moved' || !checks) return { ...known, state, counterpart };
  const hold = await holdOn(page, counterpart.target, checks);
  return { ...known, state, counterpart, checks: { types: checks.map(({ type }) => type), hold } };
}

export function expectedText(checks: Check[]): ExpectedText | undefined {
  const check = checks.find(({ type }) => type === 'text' || type === 'contains');
  const text = check?.type === 'contains' ? check.is[0] : check?.is;
  return typeof text === 'string' && text ? { text, whole: check!.type === 'text' } : undefined;
}

async function holdOn(page: Page, target: Target, checks: Check[]): Promise<boolean> {
  const call: Call = { wait: 300, loadWait: 300, signal: new AbortController().signal, at: (object) => object };
  // Comparing a picture would write files, and may write a baseline.
  if (checks.length === 0 || checks.some(({ type }) => type === 'screenshot')) return false;
  const locator = locate(page, target, 'read');
  return Promise.all(checks.map((check) => assertCheck(locator, check, call, []))).then(
    () => true,
    () => false,
  );
}

// Runs in the page.
function readSurroundings(element: Element): Pick<TargetState, 'cover' | 'options'> {
  const textOf = (node: Element) => ((node as HTMLElement).innerText ?? '').replace(/\s+/g, ' ').trim();
  const options =
    element instanceof HTMLSelectElement
      ? Array.from(element.options, ({ label }) => label.slice(0, 60)).slice(0, 30)
      : undefined;
  const { left, top, width, height } = element.getBoundingClientRect();
  const hit = (element.getRootNode() as Document).elementFromPoint(left + width / 2, top + height / 2);
  if (!hit || element.contains(hit) || hit.closest('label')?.control === element) return { options };

  const floats = (node: Element) => /fixed|absolute|sticky/.test(getComputedStyle(node).position);
  let cover = hit;
  for (let node: Element | null = hit; node && !node.contains(element); node = node.parentElement)
    if (floats(node)) cover = node;
  // A backdrop says nothing itself; what it belongs to lies on top of it.
  const boxes = [
    ...document.querySelectorAll('dialog[open], [role=dialog], [role=alertdialog], [aria-modal=true]'),
    cover.nextElementSibling,
    cover.previousElementSibling,
  ];
  const saysMore = (box: Element | null) =>
    box &&
    !box.contains(element) &&
    box.checkVisibility() &&
    textOf(box) &&
    (floats(box) || box.matches('dialog, [role]'));
  const content = textOf(cover) && !cover.contains(element) ? cover : boxes.find(saysMore);
  const controls = [
    ...(content?.querySelectorAll('button, a, [role=button], input[type=button], input[type=submit]') ?? []),
  ]
    .filter((control) => control.checkVisibility() && !control.matches(':disabled'))
    .map((control) =>
      (control.getAttribute('aria-label') || textOf(control) || (control as HTMLInputElement).value || '').slice(0, 60),
    );
  const name = `<${cover.localName}${cover.id ? ` id="${cover.id}"` : cover.classList[0] ? ` class="${cover.classList[0]}"` : ''}>`;
  return {
    cover: { name, text: content ? textOf(content).slice(0, 300) : '', controls: controls.slice(0, 10) },
    options,
  };
}
