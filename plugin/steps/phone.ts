// Steps that only a phone can take.
import type { Driver, PhoneDriver } from '../drivers/driver';
import { describeTarget } from '../format/target';
import { action } from './action';
import { step } from './definition';
import { StepError } from './step-error';

export const phoneSteps = [
  step({
    verb: 'launch_app',
    kind: 'goto',
    summary: 'Start the app, or bring it to the front',
    keys: (s) => ({
      launch_app: s.nothing,
      permissions: s
        .oneOf(['accept', 'deny', 'manual'])
        .optional()
        .describe('What is done with permission dialogs from here on'),
    }),
    run: ({ permissions }, { driver }) => phoneOf(driver).launch(permissions),
  }),
  step({
    verb: 'stop_app',
    kind: 'goto',
    summary: 'End the app, and keep its data',
    keys: (s) => ({ stop_app: s.nothing }),
    run: (_, { driver }) => phoneOf(driver).stop(),
  }),
  step({
    verb: 'reset_app',
    kind: 'goto',
    summary: "Clear the app's data, and start it again",
    keys: (s) => ({ reset_app: s.nothing }),
    run: (_, { driver }) => phoneOf(driver).reset(),
  }),
  step({
    verb: 'open_link',
    kind: 'goto',
    summary: 'Open a deep link in the app',
    keys: (s) => ({ open_link: s.filledText }),
    title: ({ open_link }) => open_link,
    run: ({ open_link }, { driver }) => phoneOf(driver).openLink(open_link),
  }),
  step({
    verb: 'swipe',
    kind: 'action',
    summary: 'Move a finger across the screen, or across an element',
    keys: (s) => ({
      swipe: s.oneOf(['up', 'down', 'left', 'right']).describe('The way that the finger moves'),
      in: s.target.optional().describe('Where; the whole screen by default'),
    }),
    target: (args) => args.in,
    title: (args) => (args.in === undefined ? args.swipe : `${args.swipe} in ${describeTarget(args.in)}`),
    run: (args, { driver }) => phoneOf(driver).swipe(args.swipe, args.in),
  }),
  action({
    verb: 'long_press',
    summary: 'Touch an element and hold',
    keys: (s) => ({ long_press: s.target, duration: s.duration.optional().describe('800ms by default') }),
    perform: ({ duration }) => ({ type: 'long_press', duration }),
  }),
  step({
    verb: 'hide_keyboard',
    kind: 'action',
    summary: 'Put the on-screen keyboard away, if it shows',
    keys: (s) => ({ hide_keyboard: s.nothing }),
    run: (_, { driver }) => phoneOf(driver).hideKeyboard(),
  }),
  step({
    verb: 'rotate',
    kind: 'action',
    summary: 'Turn the device',
    keys: (s) => ({ rotate: s.oneOf(['portrait', 'landscape']) }),
    title: ({ rotate }) => rotate,
    run: ({ rotate }, { driver }) => phoneOf(driver).rotate(rotate),
  }),
];

function phoneOf({ phone }: Driver): PhoneDriver {
  if (!phone) throw new StepError('invalid', 'this step needs a phone');
  return phone;
}
