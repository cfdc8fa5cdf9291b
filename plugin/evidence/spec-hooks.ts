// Lets the witness see the steps of a hand-written spec.
import { expect as playwrightExpect, type Locator, type Page } from '@playwright/test';
import type { StepKind } from '../steps/definition';

export type Listener = (step: { verb: string; kind: StepKind; page?: Page; locator?: Locator }) => void;

const ACTIONS = [
  'click',
  'dblclick',
  'tap',
  'hover',
  'fill',
  'type',
  'check',
  'uncheck',
  'selectOption',
  'press',
  'setInputFiles',
];
const LOCATOR_ACTIONS = [...ACTIONS, 'pressSequentially', 'clear', 'dragTo', 'scrollIntoViewIfNeeded'];
const LOCATOR_READS = ['waitFor', 'textContent', 'innerText', 'inputValue'];
const VISITS = ['goto', 'reload', 'goBack', 'goForward'];

let listener: Listener | undefined;
let locatorClass: object | undefined;

/** Playwright's `expect`, which also says which element it is about to check. */
export const expect: typeof playwrightExpect = new Proxy(playwrightExpect, {
  apply(target, self, args: unknown[]) {
    if (locatorClass?.isPrototypeOf(args[0] as object))
      tell({ verb: 'expect', kind: 'expect', locator: args[0] as Locator });
    return Reflect.apply(target, self, args);
  },
});

export function listenToSpec(next: Listener | undefined): void {
  listener = next;
}

/** The classes are not exported, so they are reached through a page. */
export function hookClassesOf(page: Page): void {
  if (locatorClass) return;
  locatorClass = Object.getPrototypeOf(page.locator('html')) as object;
  const pageClass = Object.getPrototypeOf(page) as object;
  for (const verb of LOCATOR_ACTIONS)
    hook(locatorClass, verb, (locator: Locator) => tell({ verb, kind: 'action', locator }));
  for (const verb of LOCATOR_READS)
    hook(locatorClass, verb, (locator: Locator) => tell({ verb, kind: 'expect', locator }));
  for (const verb of VISITS) hook(pageClass, verb, (self: Page) => tell({ verb, kind: 'goto', page: self }));
  for (const verb of ACTIONS) hook(pageClass, verb, (self: Page) => tell({ verb, kind: 'action', page: self }));
  hook(Object.getPrototypeOf(page.keyboard) as object, 'press', () => tell({ verb: 'press', kind: 'action' }));
}

// What the listener itself calls is not a step.
function tell(step: Parameters<Listener>[0]): void {
  const current = listener;
  listener = undefined;
  try {
    current?.(step);
  } finally {
    listener = current;
  }
}

// A getter and not a wrapper: the spec still calls Playwright's own method, so reports keep the spec's line.
function hook<Self>(prototype: object, name: string, announce: (self: Self) => void): void {
  const method: unknown = Reflect.get(prototype, name);
  Object.defineProperty(prototype, name, {
    configurable: true,
    get(this: Self) {
      if (this !== prototype) announce(this);
      return method;
    },
    set(this: object, value: unknown) {
      Object.defineProperty(this, name, { value, writable: true, configurable: true });
    },
  });
}
