// The dialog that an action is said to open: the app's, the system's, or a web page's.
import { formatDuration } from '../../format/duration';
import { isMatch } from '../../format/pattern';
import { StepError } from '../../steps/step-error';
import type { Call, Effects } from '../driver';
import { poll } from '../poll';
import { checkMessage } from '../web/effects';
import { enter } from './actions';
import { unlessRefused } from './appium/client';
import { tap } from './gestures';
import type { Phone } from './phone';
import { dialogOn } from './reach';
import { centreOf, descendantsOf, is, linesOf, namesOf, FIELDS, type ScreenNode } from './screen/node';

type How = NonNullable<Effects['dialog']>;

const SAYS_NO = /^(cancel|no\b|not now|don.t|deny|dismiss|close|later|keep|취소|아니|取消|否)/i;

export async function answerDialog(phone: Phone, call: Call, how: How): Promise<void> {
  const accepts = !(how === 'dismiss' || (typeof how === 'object' && how.dismiss !== undefined));
  const { accept: reply, message: expected } = typeof how === 'object' ? how : {};
  const none = () => new StepError('no_effect', `no dialog opened within ${formatDuration(call.wait)}`);
  if (phone.inBrowser) {
    const { client } = phone;
    const message = await poll(
      call,
      () => client.get<string>('/alert/text').catch(unlessRefused),
      (text) => text !== undefined,
    );
    if (message === undefined) throw none();
    if (reply) await client.post('/alert/text', { text: reply }).catch(unlessRefused);
    await phone.change(() => client.post(accepts ? '/alert/accept' : '/alert/dismiss'));
    return checkMessage(how, message);
  }

  const look = () => phone.look(true, () => false);
  let screen = await poll(call, look, (seen) => !!(seen.question ?? dialogOn(seen)));
  const dialog = screen.question ? screen.root : dialogOn(screen);
  if (!dialog) throw none();
  const field = descendantsOf(dialog).find((node) => is(node, FIELDS));
  if (reply && field) {
    await enter(phone, { screen, node: field, point: centreOf(field.box) }, reply, true);
    screen = await look();
  }
  const button = (screen.question ?? buttonsOf(dialogOn(screen) ?? dialog))[accepts ? 'accept' : 'deny'];
  if (!button) throw new StepError('no_effect', `the dialog has no button to ${accepts ? 'accept' : 'dismiss'} it`);
  await tap(phone, centreOf(button.box));
  // A native dialog has a title and a text, and either is its message.
  const texts = linesOf(dialog).filter(
    (line) => !descendantsOf(dialog).some((node) => is(node, ['button']) && namesOf(node).includes(line)),
  );
  checkMessage(how, texts.find((line) => expected !== undefined && isMatch(expected, line)) ?? texts.join(' '));
}

function buttonsOf(dialog: ScreenNode): { accept?: ScreenNode; deny?: ScreenNode } {
  const buttons = descendantsOf(dialog).filter((node) => node.visible && is(node, ['button']));
  const byId = (id: string) => buttons.find(({ testIds }) => testIds.includes(`android:id/${id}`));
  const deny = byId('button2') ?? buttons.find((node) => SAYS_NO.test(namesOf(node)[0] ?? '')) ?? buttons[0];
  return { accept: byId('button1') ?? buttons.findLast((node) => node !== deny) ?? deny, deny };
}
