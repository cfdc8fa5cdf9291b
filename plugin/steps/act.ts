// Steps that do something to an element.
import type { Kit } from '../format/kit';
import { describeTarget, type Target } from '../format/target';
import { action } from './action';

const pointing = (verb: 'click' | 'tap' | 'dblclick' | 'hover', summary: string) =>
  action({
    verb,
    summary,
    keys: (s) => ({
      ...({ [verb]: s.target } as object),
      ...(verb === 'hover' ? {} : { button: s.oneOf(['left', 'right', 'middle']).optional() }),
      modifiers: s.oneOrMore(s.oneOf(['Alt', 'Control', 'ControlOrMeta', 'Meta', 'Shift'])).optional(),
      position: point(s).optional(),
    }),
    perform: ({ modifiers, position, ...rest }) => ({
      type: verb === 'tap' ? 'click' : verb,
      options: { modifiers, position, button: (rest as { button?: 'left' }).button },
    }),
  });

const entering = (verb: 'fill' | 'type', summary: string) =>
  action({
    verb,
    summary,
    keys: (s) => ({
      ...({ [verb]: s.target } as object),
      value: s.text.optional(),
      value_env: s.envName.optional().describe('An environment variable that holds the value, which is kept secret'),
    }),
    mistake: ({ value, value_env }) =>
      (value === undefined) === (value_env === undefined)
        ? `\`${verb}\` needs one of \`value\` and \`value_env\``
        : undefined,
    title: ({ value, value_env, ...rest }) =>
      `${describeTarget((rest as Record<string, Target>)[verb]!)} with ${value_env ? `$${value_env}` : JSON.stringify(value)}`,
    secrets: ({ value_env }) => (value_env ? [value_env] : []),
    perform: ({ value, value_env }, { env }) => ({ type: verb, text: value ?? env(value_env!) }),
  });

const plain = (verb: 'clear' | 'check' | 'uncheck' | 'scroll_to', summary: string) =>
  action({ verb, summary, keys: (s) => ({ [verb]: s.target }), perform: () => ({ type: verb }) });

export const actSteps = [
  pointing('click', 'Click an element'),
  pointing('tap', 'The same as `click`'),
  pointing('dblclick', 'Double-click an element'),
  pointing('hover', 'Move the pointer over an element'),
  entering('fill', "Replace a field's value"),
  entering('type', 'Type into a field, key by key'),
  plain('clear', 'Empty a field'),
  plain('check', 'Tick a checkbox, or choose a radio button'),
  plain('uncheck', 'Untick a checkbox'),
  plain('scroll_to', 'Scroll an element into view'),
  action({
    verb: 'select',
    summary: 'Choose an option, by its label or value',
    keys: (s) => ({ select: s.target, option: s.oneOrMore(s.text) }),
    title: ({ select, option }) =>
      `${option.map((one) => JSON.stringify(one)).join(', ')} in ${describeTarget(select)}`,
    perform: ({ option }) => ({ type: 'select', options: option }),
  }),
  action({
    verb: 'press',
    summary: 'Press a key, such as Enter or Control+A',
    keys: (s) => ({ press: s.text, in: s.target.optional().describe('Where; the focused element by default') }),
    target: (args) => args.in,
    title: (args) => (args.in === undefined ? args.press : `${args.press} in ${describeTarget(args.in)}`),
    perform: ({ press }) => ({ type: 'press', key: press }),
  }),
  action({
    verb: 'upload',
    summary: 'Give files to a file input, or to the button that opens the chooser',
    keys: (s) => ({ upload: s.target, files: s.oneOrMore(s.filledText).describe('Relative to this file') }),
    files: ({ files }) => files,
    perform: ({ files }, { resolveFile }) => ({ type: 'upload', files: files.map(resolveFile) }),
  }),
  action({
    verb: 'drag',
    summary: 'Drag an element onto another',
    keys: (s) => ({ drag: s.target, to: s.target }),
    title: ({ drag, to }) => `${describeTarget(drag)} to ${describeTarget(to)}`,
    perform: ({ to }) => ({ type: 'drag', to }),
  }),
];

function point(s: Kit) {
  return s.map({ x: s.number, y: s.number }).describe("Pixels from the element's top left corner");
}
