// The Driver for a phone, through Appium.
import type { APIRequestContext } from '@playwright/test';
import { formatDuration } from '../../format/duration';
import { isMatch } from '../../format/pattern';
import { describeTarget } from '../../format/target';
import { StepError } from '../../steps/step-error';
import type { Call, Driver } from '../driver';
import { poll } from '../poll';
import { sendRequest } from '../web/network';
import { urlMatches } from '../web/url';
import { perform } from './actions';
import { attach } from './appium/attach';
import { textsOf } from './checks';
import { answerDialog } from './dialogs';
import { expectElement, isBlank } from './expectations';
import { swipe } from './gestures';
import { expectOfPage, goTo, traverse } from './navigation';
import type { Phone } from './phone';
import { reach } from './reach';
import { overlapOf, tidy } from './screen/node';
import { Search } from './search';

export interface Surroundings {
  baseURL?: string;
  /** Sends a scenario's own requests. */
  request(): Promise<APIRequestContext>;
}

export function mobileDriver(phone: Phone, call: Call, { baseURL, request }: Surroundings): Driver {
  // The compiler refuses these, so only a caller with no scenario can reach them.
  const cannot = (what: string) => (): never => {
    throw new StepError('invalid', `${what} cannot be used on a phone`);
  };
  /** Stopping the app would hide that it has already died. */
  const afterCheck = (work: () => Promise<void>) => phone.refuseCrash().then(work);

  return {
    goto: (url) => goTo(phone, url, baseURL),
    traverse: (where) => traverse(phone, where),
    async act(target, action, { dialog }) {
      await perform(phone, call, target, action);
      if (dialog) await answerDialog(phone, call, dialog);
    },
    expect: (target, checks) => expectElement(phone, call, target, checks),
    expectUrl: (url) => expectOfPage(phone, call, 'url', url, (actual) => urlMatches(url, actual, baseURL)),
    expectTitle: (title) => expectOfPage(phone, call, 'title', title, (actual) => isMatch(title, tidy(actual))),
    async appears(target, within) {
      const search = new Search(phone, { ...call, wait: within }, target, 'anything');
      // An app that is still starting shows nothing yet.
      if (phone.mayBeLoading)
        await poll(
          { ...call, wait: call.loadWait },
          () => phone.look(true),
          (screen) => !isBlank(screen),
        );
      return poll({ ...call, wait: within }, async () => (await search.glance()).nodes.length > 0);
    },
    read(target, attribute) {
      const search = new Search(phone, call, target, 'read');
      return search.until(async () => {
        const { node } = await search.one();
        const value = attribute === undefined ? (node.value ?? textsOf(node)[0]) : node.attributes[attribute];
        if (value) return value;
        const message = `${describeTarget(target)} stayed empty for ${formatDuration(call.wait)}`;
        throw new StepError('mismatch', message, { expected: 'a value', received: '""' });
      });
    },
    request: async (planned) => sendRequest({ baseURL, context: { request: await request() } }, planned, call),
    async custom(run) {
      const absent = new Proxy(
        {},
        { get: (_, key) => (key === 'then' ? undefined : cannot("A browser's `page` or `context`")()) },
      );
      const handles = {
        page: absent as never,
        context: absent as never,
        request: await request(),
        driver: await attach(phone),
      };
      return phone.lend(async () => run(handles));
    },
    phone: {
      async launch(permissions) {
        phone.permissions = permissions ?? phone.permissions;
        if (!phone.justStarted) await afterCheck(() => phone.launch());
      },
      stop: () => afterCheck(() => phone.stop()),
      reset: () => afterCheck(() => phone.reset()),
      openLink: (url) => afterCheck(() => goTo(phone, url, baseURL)),
      async swipe(direction, on) {
        const { screen, node } =
          on === undefined ? { screen: await phone.look() } : await reach(phone, call, on, 'point', false);
        const { box } = screen.root;
        // A short text stands for the row that it is in.
        const across =
          node && /left|right/.test(direction) && !node.web
            ? { ...box, y: node.box.y, height: node.box.height }
            : node?.box;
        const isWide = node && node.box.width > box.width / 2;
        await swipe(phone, overlapOf((isWide ? node.box : across) ?? box, box), direction);
      },
      async hideKeyboard() {
        if (phone.platform === 'android' || (await phone.look()).keyboard || phone.inBrowser)
          await phone.hideKeyboard();
      },
      rotate: (to) => phone.rotate(to),
    },
    switchTab: cannot('`switch_tab`'),
    closeTab: cannot('`close_tab`'),
    expectResponse: cannot('`expect_response`'),
    mock: cannot('`mock`'),
    installClock: cannot('`clock`'),
    setClock: cannot('`clock`'),
    advanceClock: cannot('`clock`'),
  };
}
