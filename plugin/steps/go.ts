// Steps that move between pages and tabs.
import { showMatch } from '../format/pattern';
import { step } from './definition';

export const goSteps = [
  step({
    verb: 'goto',
    kind: 'goto',
    summary: 'Open a URL. A 5xx answer fails at once, unless `status` expects it',
    keys: (s) => ({ goto: s.filledText, status: s.status.optional() }),
    title: ({ goto }) => goto,
    run: ({ goto, status }, { driver }) => driver.goto(goto, status),
  }),
  step({
    verb: 'reload',
    kind: 'goto',
    summary: 'Load the page again',
    keys: (s) => ({ reload: s.nothing }),
    run: (_, { driver }) => driver.traverse('reload'),
  }),
  step({
    verb: 'back',
    kind: 'goto',
    summary: 'Go one page back',
    keys: (s) => ({ back: s.nothing }),
    run: (_, { driver }) => driver.traverse('back'),
  }),
  step({
    verb: 'forward',
    kind: 'goto',
    summary: 'Go one page forward',
    keys: (s) => ({ forward: s.nothing }),
    run: (_, { driver }) => driver.traverse('forward'),
  }),
  step({
    verb: 'wait_url',
    kind: 'goto',
    summary: 'Wait until the page is at this URL',
    keys: (s) => ({ wait_url: s.filledMatch }),
    title: ({ wait_url }) => showMatch(wait_url),
    run: ({ wait_url }, { driver }) => driver.expectUrl(wait_url),
  }),
  step({
    verb: 'switch_tab',
    kind: 'goto',
    summary: 'Go on in another tab: a name from `opens_tab`, `main`, or a position from 0',
    keys: (s) => ({ switch_tab: s.filledText }),
    title: ({ switch_tab }) => switch_tab,
    run: ({ switch_tab }, { driver }) => driver.switchTab(switch_tab),
  }),
  step({
    verb: 'close_tab',
    kind: 'goto',
    summary: 'Close the current tab, or the one named',
    keys: (s) => ({ close_tab: s.z.union([s.z.null(), s.filledText]) }),
    title: ({ close_tab }) => close_tab ?? '',
    run: ({ close_tab }, { driver }) => driver.closeTab(close_tab === 'true' ? undefined : (close_tab ?? undefined)),
  }),
];
