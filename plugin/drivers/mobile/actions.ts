// Each action, on a native screen or in a web page.
import type { Target } from '../../format/target';
import { StepError } from '../../steps/step-error';
import type { Action, Call } from '../driver';
import { LONG_PRESS, PURPOSES } from '../web/actions';
import { keyName } from '../web/keys';
import { Refusal, unlessRefused } from './appium/client';
import { doubleTap, drag, tap } from './gestures';
import { KEYS } from './keys';
import type { Phone } from './phone';
import { elementId, reach, type Reached } from './reach';
import { centreOf, descendantsOf, is, tidy, FIELDS, TICKS, type ScreenNode } from './screen/node';
import { PICTURE, Search } from './search';

const MOST_TRIES = 3;
const MOVED_MEANWHILE = /stale element|no such element|click intercepted/;

export async function perform(phone: Phone, call: Call, target: Target | undefined, action: Action): Promise<void> {
  if (target === undefined) return press(phone, (action as Action & { type: 'press' }).key);
  for (let tries = 1; ; tries++) {
    const reached = await reach(phone, call, target, PURPOSES[action.type], action.type !== 'scroll_to');
    call.signal.throwIfAborted();
    try {
      return await actOn(phone, call, target, reached, action);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (/invalid element state|not interactable/.test(error.error))
        throw new StepError('wrong_element', error.message);
      // Nothing was done, so it is safe to look again.
      if (!MOVED_MEANWHILE.test(error.error)) throw error;
      if (tries === MOST_TRIES) throw new StepError('unstable', 'keeps moving');
      await phone.look(true);
    }
  }
}

async function actOn(phone: Phone, call: Call, target: Target, reached: Reached, action: Action): Promise<void> {
  const { node, point } = reached;
  switch (action.type) {
    case 'click': {
      const { position } = action.options;
      const corner = { x: point.x - node.box.width / 2, y: point.y - node.box.height / 2 };
      const from = node.web ? corner : node.box;
      return position
        ? tap(phone, { x: Math.round(from.x + position.x), y: Math.round(from.y + position.y) })
        : click(phone, reached);
    }
    case 'dblclick':
      return doubleTap(phone, point);
    case 'long_press':
      return tap(phone, point, action.duration ?? LONG_PRESS);
    case 'fill':
    case 'clear':
      return enter(phone, reached, action.type === 'fill' ? action.text : '', true);
    case 'type':
      return enter(phone, reached, action.text, false);
    case 'check':
    case 'uncheck':
      return setChecked(phone, call, target, reached, action.type === 'check');
    case 'select':
      return select(phone, call, reached, action.options);
    case 'press':
      phone.filled = undefined;
      if (reached.element) return change(phone, `/element/${reached.element}/value`, { text: keyOf(action.key).web });
      if (!node.focused) await click(phone, reached);
      return press(phone, action.key);
    case 'drag': {
      const to = await reach(phone, call, action.to, 'point', false);
      const from = await reach(phone, call, target, 'point');
      // Reaching the one may have scrolled the other away.
      const moved = from.screen !== to.screen && (await new Search(phone, call, action.to, 'point').glance()).nodes;
      if (moved && moved.length !== 1) throw new StepError('invalid', 'the two ends of a drag must show together');
      return drag(phone, from.point, moved ? centreOf(moved[0]!.box) : to.point);
    }
    case 'scroll_to':
      return;
    default:
      throw new StepError('invalid', `\`${action.type}\` cannot be done on a phone`);
  }
}

export function click(phone: Phone, { node, point, element }: Reached): Promise<void> {
  phone.filled = undefined;
  if (is(node, FIELDS)) phone.keyboardHiddenAt = undefined;
  return element ? change(phone, `/element/${element}/click`) : tap(phone, point);
}

export async function enter(phone: Phone, reached: Reached, text: string, replaces: boolean): Promise<void> {
  const { node, screen } = reached;
  if (node.value === undefined && node.tag !== PICTURE && !is(node, ['slider']))
    throw new StepError('wrong_element', 'it is not a field');
  if (node.tag === PICTURE) await click(phone, reached);
  const id = reached.element ?? (await findNative(phone, node));
  if (phone.platform === 'android' && !node.web) {
    // Flutter, which has no TextView, takes a value only in the field that has the focus.
    const needsFocus = !node.focused && (!replaces || !screen.nodes.some(({ tag }) => /TextView$/.test(tag)));
    if (needsFocus) await change(phone, `/element/${id}/click`);
    if (needsFocus) phone.keyboardHiddenAt = undefined;
    phone.filled = needsFocus || node.focused ? undefined : node;
    if (replaces) return phone.change(() => phone.mobile('replaceElementValue', { elementId: id, text }));
  } else {
    phone.keyboardHiddenAt = undefined;
    if (replaces && node.value !== '') await change(phone, `/element/${id}/clear`);
  }
  if (text) await change(phone, `/element/${id}/value`, { text });
}

async function setChecked(phone: Phone, call: Call, target: Target, reached: Reached, wanted: boolean): Promise<void> {
  if (reached.node.tag === PICTURE || stateOf(reached.node) === undefined)
    throw new StepError('wrong_element', 'it is not a checkbox, a switch or a radio button');
  if (stateOf(reached.node) === wanted) return;
  await click(phone, reached);
  const search = new Search(phone, call, target, 'tick');
  await search.until(async () => {
    // A choice may close the list that it was in.
    const { nodes } = await search.glance();
    if (nodes.length === 1 && stateOf(nodes[0]!) !== wanted)
      throw new StepError('no_effect', `a tap left it ${wanted ? 'unchecked' : 'checked'}`);
  });
}

/** A row of a settings list has its state on the switch inside it. */
export function stateOf(node: ScreenNode): boolean | undefined {
  const all = [node, ...descendantsOf(node)].filter(({ checked }) => checked !== undefined);
  // On iOS every button has a state, as it may stand for a choice.
  return (all.find((one) => is(one, TICKS)) ?? all[0])?.checked;
}

async function select(phone: Phone, call: Call, reached: Reached, options: string[]): Promise<void> {
  const { node, element } = reached;
  const noOption = () => new StepError('no_option', 'has no such option');
  if (node.tag === 'select') {
    for (const option of options) {
      const found = await phone.client.execute<object | null>(FIND_OPTION, { [WEB_ELEMENT]: element }, tidy(option));
      if (!found) throw noOption();
      await change(phone, `/element/${elementId(found)}/click`);
    }
  } else if (node.tag === 'PickerWheel') {
    const id = await findNative(phone, node);
    await change(phone, `/element/${id}/value`, { text: options[0] });
    // The wheel stays where it is if it has no such value.
    if (!(await phone.client.get<string>(`/element/${id}/text`).catch(unlessRefused))?.includes(options[0]!))
      throw noOption();
  } else {
    await click(phone, reached);
    for (const option of options) {
      const choice = await reach(phone, call, option, 'point').catch((error: unknown) => {
        throw error instanceof StepError && /absent|covered/.test(error.code) ? noOption() : error;
      });
      await click(phone, choice);
    }
  }
}

async function press(phone: Phone, given: string): Promise<void> {
  const key = keyOf(given);
  const { client, filled } = phone;
  if (phone.inBrowser || phone.platform === 'ios') {
    const focused = await client.get<object>('/element/active').catch(unlessRefused);
    if (!focused) throw new StepError('no_effect', 'nothing has the focus');
    return change(phone, `/element/${elementId(focused)}/value`, { text: phone.inBrowser ? key.web : key.ios });
  }
  // On the web, filling a field gives it the focus.
  if (filled) await change(phone, `/element/${await findNative(phone, filled)}/click`);
  phone.filled = undefined;
  await phone.enter();
  await phone.change(() => phone.mobile('pressKey', { keycode: key.android }));
}

function keyOf(given: string) {
  const key = KEYS[keyName(given)];
  if (!key) throw new StepError('invalid', `a phone has no key ${JSON.stringify(given)}`);
  return key;
}

/** By its kind and place, which no text of the app's or the scenario's is part of. */
async function findNative(phone: Phone, { tag, attributes }: ScreenNode): Promise<string> {
  if (tag === PICTURE) return elementId(await phone.client.get('/element/active'));
  const keys = phone.platform === 'android' ? ['class', 'bounds'] : ['type', 'x', 'y', 'visible'];
  const tests = keys.flatMap((key) => (key in attributes ? [`@${key}="${attributes[key]!.replaceAll('"', '')}"`] : []));
  return elementId(await phone.client.post('/element', { using: 'xpath', value: `//*[${tests.join(' and ')}]` }));
}

async function change(phone: Phone, path: string, body?: object): Promise<void> {
  await phone.change(() => phone.client.post(path, body));
}

const WEB_ELEMENT = 'element-6066-11e4-a52e-4f735466cecf';
const FIND_OPTION = `const [list, wanted] = arguments, options = [...list.options];
  return options.find(({ label }) => label.normalize('NFC').trim() === wanted) ?? options.find(({ value }) => value === wanted) ?? null;`;
