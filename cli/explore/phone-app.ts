// An app on a phone, for a walk. Each restart is a new test, and so has the app's data cleared.
import { setTimeout as sleep } from 'node:timers/promises';
import { isBlank } from '../../plugin/drivers/mobile/expectations';
import { titleOf } from '../../plugin/drivers/mobile/navigation';
import { locate } from '../../plugin/drivers/mobile/screen/locate';
import { lookOf } from '../../plugin/drivers/mobile/screen/looks';
import * as nodes from '../../plugin/drivers/mobile/screen/node';
import { poll } from '../../plugin/drivers/poll';
import type { Target } from '../../plugin/format/target';
import type { Visit } from '../browse/job';
import type { Step } from '../import/recording';
import { targetsFor, waitFor, waiting, type App, type Control, type Screen, type Trouble } from './app';
import { planned } from './planned';

const ACTION_WAIT = 3000;
const CONTENT_WAIT = 4000;
const CONTROL_WAIT = 700;
const LATE_CRASH = 500;
const KINDS = { crash: 'crash', anr: 'frozen', error: 'uncaught_error' } as const;

export class PhoneApp implements App {
  readonly opening = [];
  failure: unknown;
  private isFresh = true;
  private told = 0;
  private last: nodes.Screen | undefined;

  constructor(private visit: Visit) {}

  private get phone() {
    return this.visit.attempt.phone!();
  }

  async restart(): Promise<void> {
    if (!this.isFresh) this.visit = await this.visit.next();
    Object.assign(this, { isFresh: false, told: 0, last: undefined });
  }

  async look(): Promise<Screen | undefined> {
    const { phone } = this;
    const isInside = (screen?: nodes.Screen) => screen !== undefined && (screen.app ?? phone.appId) === phone.appId;
    let before: string | undefined;
    // While one screen slides over another, two reads differ.
    const isStill = (screen?: nodes.Screen) => {
      const [earlier, now] = [before, (before = screen && JSON.stringify(screen.nodes.map(({ box }) => box)))];
      return !screen || (isInside(screen) ? earlier === now && !isBlank(screen) : !phone.justStarted);
    };
    const screen = await poll(waiting(CONTENT_WAIT), () => phone.look(true).catch(() => undefined), isStill);
    this.last = isInside(screen) && !(await phone.watch.crash('closely')) ? screen : undefined;
    return this.last && screenOf(this.last);
  }

  async targetOf({ look }: Control): Promise<Target | undefined> {
    const isIt = ({ place }: nodes.ScreenNode) => place === look.place;
    const proposals = targetsFor(look).filter((target) => !JSON.stringify(target).includes('"css"'));
    const unique = proposals.find((target) => this.find(target).length === 1 && this.find(target).some(isIt));
    const shared = [...proposals, { role: look.role }].find((target) => this.find(target).some(isIt));
    return unique ?? (shared && { ...(shared as object), nth: this.find(shared).findIndex(isIt) });
  }

  async controlAt(target: Target) {
    const seek = async () => {
      const screen = await this.look();
      const [node, another] = this.find(target);
      const control = another ? undefined : screen?.controls.find(({ look }) => look.place === node?.place);
      return control && { control, screen: screen! };
    };
    return poll(waiting(CONTROL_WAIT), seek);
  }

  async take(step: Step) {
    this.failure = undefined;
    await this.visit.run([planned(step, waitFor(step, ACTION_WAIT))]).catch((error: unknown) => (this.failure = error));
    return { isDone: this.failure === undefined };
  }

  async troubles(patiently = false): Promise<Trouble[]> {
    const { watch } = this.phone;
    if (patiently) await sleep(LATE_CRASH);
    const crash = await watch.crash(this.last ? 'closely' : 'suspiciously');
    const all = [...watch.errors(), ...(crash ? [crash] : [])];
    const fresh = all.slice(this.told);
    this.told = all.length;
    return fresh.map(({ kind, summary, signature }) => ({ kind: KINDS[kind], summary, signature }));
  }

  private find(target: Target): nodes.ScreenNode[] {
    const query = { target, purpose: 'read', platform: this.phone.platform, patient: true } as const;
    return this.last ? locate(this.last, query) : [];
  }
}

function screenOf(screen: nodes.Screen): Screen {
  const shown = screen.nodes.filter(({ visible }) => visible);
  const dialog = shown.findLast((node) => nodes.is(node, nodes.DIALOGS));
  const inFront = shown.filter((node) => !dialog || nodes.holds(dialog, node));
  const texts = inFront.filter((node) => !nodes.isControl(node)).flatMap(({ lines }) => lines);
  // A native screen need not mark its title, nor a dialog its question.
  const title = (dialog ? texts[0] : titleOf(screen)) ?? texts[0] ?? '';
  const question = dialog && texts.join(' ');
  const controls = inFront
    .filter((node) => node.enabled && nodes.isControl(node) && !nodes.is(node, ['slider']))
    .map((node): Control => {
      const kind = nodes.is(node, nodes.FIELDS) ? 'field' : nodes.is(node, nodes.TICKS) ? 'tick' : 'button';
      const look = lookOf(node, screen);
      return { kind, checked: node.checked, look: { ...look, heading: question ?? look.heading ?? title } };
    });
  const scrolls = !dialog && shown.some((node) => node.scrolls);
  return { path: '', title, headings: [title], controls, isBlank: isBlank(screen), hasBack: true, scrolls };
}
