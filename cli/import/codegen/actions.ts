// Calls on a page or a locator, as steps.
import type { Node } from 'estree';
import type { Target } from '../../../plugin/format/target';
import { noStep, type Step } from '../recording';
import { matchOf } from './assertions';
import { chainOf, nameOf, optionsOf, textOf, valueOf } from './syntax';

const POINTER = ['button', 'modifiers', 'position'];
const MOST_CLICKS = 10;

type Action = (target: Target, args: Node[]) => Step | Step[];

const alone =
  (verb: string, known: string[] = []): Action =>
  (target, [options]) => ({ [verb]: target, ...optionsOf(options, known) });

const withText =
  (verb: string): Action =>
  (target, [text, options]) => {
    const variable = /^process\.env\.(\w+)$/.exec(nameOf(chainOf(withoutCast(text))))?.[1];
    const value = variable ? { value_env: variable } : { value: textOf(text) };
    return { [verb]: target, ...value, ...optionsOf(options, []) };
  };

export const ACTIONS = new Map<string, Action>([
  ['click', click],
  ['dblclick', alone('dblclick', POINTER)],
  ['tap', alone('click', POINTER)],
  ['hover', alone('hover', POINTER)],
  ['check', alone('check')],
  ['uncheck', alone('uncheck')],
  ['clear', alone('clear')],
  ['scrollIntoViewIfNeeded', alone('scroll_to')],
  ['fill', withText('fill')],
  ['type', withText('type')],
  ['pressSequentially', withText('type')],
  ['press', (target, [key, options]) => ({ press: textOf(key), in: target, ...optionsOf(options, []) })],
  [
    'selectOption',
    (target, [option, options]) => ({ select: target, option: chosen(option), ...optionsOf(options, []) }),
  ],
  [
    'setInputFiles',
    (target, [files, options]) => ({ upload: target, files: valueOf(files), ...optionsOf(options, []) }),
  ],
]);

/** By what follows the page. */
export const PAGE_STEPS = new Map<string, (args: Node[]) => Step>([
  ['goto', ([url, options]) => ({ goto: textOf(url), ...optionsOf(options, []) })],
  ['reload', ([options]) => ({ reload: null, ...optionsOf(options, []) })],
  ['goBack', ([options]) => ({ back: null, ...optionsOf(options, []) })],
  ['goForward', ([options]) => ({ forward: null, ...optionsOf(options, []) })],
  ['waitForURL', ([url, options]) => ({ wait_url: withoutGlob(matchOf(url)), ...optionsOf(options, []) })],
  ['keyboard.press', ([key, options]) => ({ press: textOf(key), ...optionsOf(options, []) })],
]);

function click(target: Target, [given]: Node[]): Step[] {
  const { clickCount = 1, ...options } = optionsOf(given, [...POINTER, 'clickCount']);
  if (typeof clickCount !== 'number' || clickCount > MOST_CLICKS) noStep(`a step is at most ${MOST_CLICKS} clicks`);
  const single = () => ({ click: target, ...options });
  return clickCount < 2
    ? [single()]
    : [{ dblclick: target, ...options }, ...Array.from({ length: clickCount - 2 }, single)];
}

function chosen(node: Node | undefined): unknown {
  const one = (option: unknown) => {
    const { label, value = label } = typeof option === 'string' ? { value: option, label: '' } : Object(option);
    return typeof value === 'string' ? value : noStep('an option is chosen by its label or its value');
  };
  const given = valueOf(node);
  return Array.isArray(given) ? given.map(one) : one(given);
}

function withoutGlob(url: unknown): unknown {
  return typeof url === 'string' && url.includes('*') ? noStep('a URL cannot be a glob') : url;
}

/** TypeScript's `process.env.NAME!`. */
function withoutCast(node: Node | undefined): Node | undefined {
  return /^TS(NonNull|As)Expression$/.test(node?.type ?? '') ? (node as { expression: Node }).expression : node;
}
