// Going to a page or a screen, and back.
import { showMatch, type Match } from '../../format/pattern';
import { StepError } from '../../steps/step-error';
import type { Call } from '../driver';
import { poll } from '../poll';
import { resolveUrl } from '../web/url';
import { Refusal } from './appium/client';
import { swipe, tap } from './gestures';
import type { Phone } from './phone';
import {
  ancestorsOf,
  centreOf,
  descendantsOf,
  is,
  isControl,
  textOf,
  type Screen,
  type ScreenNode,
} from './screen/node';
import { putKeyboardAway } from './search';

/** Of the screen's height. */
const BAR_ENDS = 0.12;

/** In an app, `/` is its first screen, and any other path is a deep link. */
export async function goTo(phone: Phone, url: string, baseURL: string | undefined): Promise<void> {
  if (phone.inBrowser) return loadPage(phone, resolveUrl(url, baseURL).href);
  if (url === '/') return phone.justStarted ? undefined : restart(phone);
  const { links } = phone.options;
  if (URL.canParse(url)) return phone.openLink(url);
  if (links) return phone.openLink(`${links.replace(/(?<![:/])\/?$/, '/')}${url.replace(/^\//, '')}`);
  if (baseURL?.startsWith('https:')) return phone.openLink(resolveUrl(url, baseURL).href);
  throw new StepError(
    'missing_setting',
    `in an app ${url} is a deep link, and \`appium.links\` does not say how those start`,
  );
}

export async function traverse(phone: Phone, where: 'reload' | 'back' | 'forward'): Promise<void> {
  const { client } = phone;
  if (where === 'reload' && !phone.inBrowser) return restart(phone);
  if (phone.inBrowser || where === 'forward') {
    if (!(await phone.enterPage())) throw new StepError('invalid', '`forward` needs a browser or a webview');
    return void (await phone.change(() => client.post(where === 'reload' ? '/refresh' : `/${where}`)));
  }
  const screen = await phone.look();
  if (phone.platform === 'android') {
    // The first press would only close the keyboard.
    await putKeyboardAway(phone, screen);
    return void (await phone.change(() => client.post('/back')));
  }
  // Appium's own `back` taps the bar's first button, even where that is Delete, and says nothing where there is none.
  const bar = screen.nodes.find((node) => node.visible && is(node, ['navigation']));
  const { width, height } = screen.root.box;
  const button = descendantsOf(bar ?? screen.root).find(
    (node) => node.visible && is(node, ['button']) && (node.label === 'Back' || node.testIds.includes('BackButton')),
  );
  // From the very edge.
  await (button
    ? tap(phone, centreOf(button.box))
    : swipe(phone, { x: 1 - 0.15 * width, y: 0, width, height }, 'right'));
}

export async function expectOfPage(
  phone: Phone,
  call: Call,
  part: 'url' | 'title',
  expected: Match,
  holds: (actual: string) => boolean,
): Promise<void> {
  let looks = 0;
  const read = async () => {
    const fresh = looks++ > 0;
    if (part === 'url' || phone.inBrowser) return (await phone.lookAtPage([], fresh))?.page?.[part];
    return titleOf(await phone.look(fresh));
  };
  const actual = await poll(call, read, (seen) => seen !== undefined && holds(seen));
  if (actual !== undefined && holds(actual)) return;
  if (actual === undefined && part === 'url')
    throw new StepError('invalid', 'a native screen has no URL, and the app shows no webview that can be inspected');
  const values = { expected: showMatch(expected), received: JSON.stringify(actual ?? '') };
  throw new StepError(
    'mismatch',
    part === 'url' ? 'the page is at another URL' : 'the screen has another title',
    values,
  );
}

/** That of its bar, or else its first heading. Compose's bar is neither, but only the first text at the top. */
export function titleOf({ page, nodes, root }: Screen): string | undefined {
  const shown = nodes.filter(({ visible }) => visible);
  const heading = shown.find((node) => is(node, ['heading']));
  const isAtTop = (node: ScreenNode) =>
    node.lines.length > 0 && node.box.y < BAR_ENDS * root.box.height && ![node, ...ancestorsOf(node)].some(isControl);
  return (
    page?.title ??
    (heading && (heading.lines.join(' ') || textOf(heading))) ??
    shown.find((node) => is(node, ['navigation']))?.label ??
    shown.filter(isAtTop).sort((a, b) => a.box.y - b.box.y)[0]?.lines[0]
  );
}

async function restart(phone: Phone): Promise<void> {
  await phone.refuseCrash();
  await phone.stop();
  await phone.launch();
}

async function loadPage(phone: Phone, url: string): Promise<void> {
  await phone
    .change(() => phone.client.post('/url', { url }))
    .catch((error: unknown) => {
      if (!(error instanceof Refusal)) throw error;
      throw new StepError(error.error === 'timeout' ? 'load_timeout' : 'network', error.message, { url });
    });
  const status = (await phone.look()).page?.status ?? 0;
  if (status < 500) return;
  const values = { expected: 'a status below 500', received: String(status), status, url };
  throw new StepError('http_status', `${new URL(url).pathname} answered ${status}`, values);
}
