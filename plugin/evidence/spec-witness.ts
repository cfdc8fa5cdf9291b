// The witness of a hand-written spec: it learns of steps from hooks, and of the failure from Playwright's error.
import { fileURLToPath } from 'node:url';
import type { BrowserContext, Locator, Page, TestInfo } from '@playwright/test';
import type { Check } from '../drivers/driver';
import type { Purpose } from '../drivers/web/by-meaning';
import { locate } from '../drivers/web/locate';
import { relativePath } from '../files';
import type { Place } from '../format/problem';
import { targetFromLocator } from '../match/locator-text';
import type { Offstage } from '../run/offstage';
import { attachRecord } from '../run/records';
import type { StepKind } from '../steps/definition';
import type { Scene } from './inspect';
import { hookClassesOf, listenToSpec } from './spec-hooks';
import { isTestTimeout, locatorIn, textOf } from './spec-error';
import type { Witness } from './witness';

const PURPOSES: Record<string, Purpose> = {
  click: 'click',
  tap: 'click',
  fill: 'enter',
  type: 'enter',
  pressSequentially: 'enter',
  clear: 'enter',
  check: 'tick',
  uncheck: 'tick',
  selectOption: 'select',
  setInputFiles: 'upload',
};

/** Starts to watch, and gives the function that ends it. */
export function witnessSpec(
  witness: Witness,
  context: BrowserContext,
  testInfo: TestInfo,
  offstage: Offstage,
): () => Promise<void> {
  let count = 0;
  let lastPage: Page | undefined;

  function begin(verb: string, kind: StepKind, page: Page, stack: () => string | undefined, locator?: Locator): void {
    const title = locator ? `${verb} ${locator.toString()}` : verb;
    const index = ++count;
    const ref = () => ({
      ...placeIn(stack(), witness.rootDir, testInfo),
      index,
      kind,
      ac: null,
      verb,
      title,
      phase: 'steps' as const,
      callers: [],
    });
    witness.begin({ key: title, kind, page, locator, ref });
  }

  witness.watch(context);
  context.pages().forEach(hookClassesOf);
  context.once('page', hookClassesOf);
  listenToSpec(({ verb, kind, locator, page = locator?.page() ?? lastPage }) => {
    if (witness.scripted || !page) return;
    lastPage = page;
    witness.watch(page.context());
    // The stack is turned into text only if the test fails.
    const here = new Error();
    offstage(() => begin(verb, kind, page, () => here.stack, locator));
  });

  async function testify(page: Page): Promise<void> {
    const error = testInfo.errors.find((one) => !isTestTimeout(one));
    const text = error ? textOf(error) : '';
    const named = locatorIn(text);
    const last = witness.lastStep;
    const call = /^(?:\w+: )?(?:locator|page|keyboard)\.(\w+):/.exec(text)?.[1];
    // A call that outlasts the test has not thrown yet: it is the last one begun.
    const failedOnLast =
      last && (!error || (last.locator ? named === last.locator.toString() : call === last.key && named === undefined));
    if (!failedOnLast)
      begin(call ?? 'expect', call && call in PURPOSES ? 'action' : 'expect', page, () => error?.stack);

    const { verb, kind } = witness.lastStep!.ref();
    const locatorText = named ?? (failedOnLast ? last.locator?.toString() : undefined);
    const target = locatorText === undefined ? undefined : targetFromLocator(locatorText);
    const purpose = PURPOSES[verb] ?? (kind === 'action' ? 'point' : 'read');
    const locator = (failedOnLast ? last.locator : undefined) ?? (target && locate(page, target, purpose));
    const checks = kind === 'expect' ? checksIn(text) : undefined;
    const scene: Scene = { page, element: target && locator ? { target, locator, purpose, checks } : undefined };
    attachRecord(testInfo, { evidence: await witness.testify(scene) });
  }

  return async () => {
    listenToSpec(undefined);
    if (witness.scripted) return;
    const page = lastPage ?? context.pages().at(-1);
    if (testInfo.status === 'passed' && testInfo.expectedStatus === 'passed') await witness.remember();
    else if (page && testInfo.errors.length > 0 && testInfo.status !== testInfo.expectedStatus)
      await offstage(() => testify(page));
  };
}

/** What a failed assertion asked for; empty where it cannot be told. */
function checksIn(error: string): Check[] {
  const matcher =
    /expect\(locator\)\.(\w+)\(/.exec(error)?.[1] ?? (/^\S*\s?locator\.\w+:/.test(error) ? 'toBeVisible' : '');
  const [, quoted, matches] = /^Expected[\w ]*: +(?:(".*")|\/(.*)\/\w*)$/m.exec(error) ?? [];
  const value = quoted
    ? quoted.slice(1, -1).replace(/\\(["\\])/g, '$1')
    : matches === undefined
      ? undefined
      : { matches };
  const checks: Record<string, Check | false> = {
    toBeVisible: { type: 'visible', is: true },
    toBeEnabled: { type: 'enabled', is: true },
    toBeDisabled: { type: 'enabled', is: false },
    toBeChecked: { type: 'checked', is: !/^Expected: +unchecked/m.test(error) },
    toHaveText: value !== undefined && { type: 'text', is: value },
    toContainText: value !== undefined && { type: 'contains', is: [value] },
    toHaveValue: value !== undefined && { type: 'value', is: value },
  };
  return checks[matcher] ? [checks[matcher]] : [];
}

function placeIn(stack = '', rootDir: string, test: Place): Place {
  for (const [, name, line, column] of stack.matchAll(/^ +at (?:.*? \()?((?:file:|\/|[a-z]:).+):(\d+):(\d+)\)?$/gim)) {
    const file = name!.startsWith('file:') ? fileURLToPath(name!) : name!;
    if (!/node_modules/.test(file) && !file.startsWith(__dirname))
      return { file: relativePath(rootDir, file), line: Number(line), column: Number(column) };
  }
  return { file: relativePath(rootDir, test.file), line: test.line, column: test.column };
}
