// An app in a browser, for a walk. Each restart is a new test, and so has a new context and the project's fixtures anew.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Dialog, Request, Route } from '@playwright/test';
import { poll } from '../../plugin/drivers/poll';
import { locate } from '../../plugin/drivers/web/locate';
import { looksOf } from '../../plugin/drivers/web/survey';
import { currentSettings } from '../../plugin/config/settings';
import { partyOf } from '../../plugin/evidence/signature';
import type { Target } from '../../plugin/format/target';
import { LATE_TROUBLE } from '../../plugin/run/nothing-breaks';
import type { Visit } from '../browse/job';
import { dangerOfRequest, type Danger } from '../browse/unsafe';
import { pathOf } from '../discover/links';
import { asLiteral, type Step } from '../import/recording';
import { targetIn, targetsFor, waitFor, waiting, type App, type Control, type Screen, type Trouble } from './app';
import { isAllowed, nameOf } from './blocklist';
import { planned } from './planned';
import { screenOf } from './web-screen';
import { watchTroubles } from './web-troubles';

const ACTION_WAIT = 2000;
const DATA_WAIT = 4000;
const DRAWN_WITHIN = 40;
const CONTENT_WAIT = 2500;
const CONTROL_WAIT = 400;

export class WebApp implements App {
  failure: unknown;
  private seen: Trouble[] = [];
  private readonly open = new Set<Request>();
  private isFresh = true;
  private step: Step = {};
  private asked: string | undefined;
  private held: Danger | undefined;
  private isStepAllowed = false;

  constructor(
    private visit: Visit,
    private readonly start: URL,
    private readonly allowed: string[],
  ) {}

  get opening(): Step[] {
    return [{ goto: asLiteral(pathOf(this.start)) }];
  }

  async restart(): Promise<void> {
    if (!this.isFresh) this.visit = await this.visit.next();
    this.isFresh = false;
    const { context, page } = this.visit;
    this.open.clear();
    this.held = undefined;
    this.seen = watchTroubles(context, [this.start.origin, ...currentSettings()!.serverOrigins]);
    context.on('request', this.onRequest).on('dialog', this.onDialog);
    for (const end of ['requestfinished', 'requestfailed'] as const)
      context.on(end as 'requestfailed', (request) => this.open.delete(request));
    await context.route('**', this.onRoute);
    page.on('popup', (popup) => void sleep(LATE_TROUBLE).then(() => popup.close().catch(() => {})));
  }

  async look(): Promise<Screen | undefined> {
    const { page } = this.visit;
    const read = () => screenOf(page).catch(() => null);
    const isDrawn = (screen?: Screen | null) =>
      screen === undefined || !!screen?.controls.length || !!screen?.isFile || this.seen.length > 0;
    if (!this.isInside) return undefined;
    const screen = await poll(waiting(CONTENT_WAIT), read, isDrawn);
    if (screen === undefined && !page.isClosed() && this.seen.length === 0 && this.open.size === 0)
      this.seen.push({ kind: 'frozen', summary: 'the page stopped responding', signature: `frozen ${this.path}` });
    return (this.isInside && screen) || undefined;
  }

  async targetOf({ look }: Control): Promise<Target | undefined> {
    const { page } = this.visit;
    const steps = look.place.split('.').slice(1);
    const byPlace = `:root${steps.map((step) => ` > :nth-child(${Number(step.replace('s', '')) + 1})`).join('')}`;
    for (const target of [...targetsFor(look), { css: byPlace }]) {
      const found = locate(page, target, 'read');
      if ((await found.count().catch(() => 0)) !== 1) continue;
      const [only] = await looksOf(found).catch(() => []);
      if (only?.place === look.place && only.role === look.role) return target;
    }
    return undefined;
  }

  async controlAt(target: Target) {
    const found = locate(this.visit.page, target, 'read');
    const isThere = await found.waitFor({ timeout: CONTROL_WAIT }).then(
      () => true,
      () => false,
    );
    const [screen, looks] = isThere ? await Promise.all([this.look(), looksOf(found).catch(() => [])]) : [];
    const control = screen?.controls.find(({ look }) => look.place === looks![0]?.place);
    return control && { control, screen: screen! };
  }

  async take(step: Step) {
    this.step = step;
    this.asked = undefined;
    this.failure = undefined;
    this.isStepAllowed = this.allowed.length > 0 && isAllowed(await this.nameIn(step), this.allowed);
    await this.visit.run([planned(step, waitFor(step, ACTION_WAIT))]).catch((error) => (this.failure = error));
    // An answer may set off another request.
    const settled = async () => (await sleep(DRAWN_WITHIN), this.open.size === 0);
    if (!(await poll(waiting(DATA_WAIT), settled))) this.open.clear();
    const { held } = this;
    this.held = undefined;
    return { isDone: this.failure === undefined && !held, asked: this.asked, held };
  }

  async troubles(patiently = false): Promise<Trouble[]> {
    if (patiently) await sleep(LATE_TROUBLE);
    return this.seen.splice(0);
  }

  private get path(): string {
    return new URL(this.visit.page.url()).pathname;
  }

  private get isInside(): boolean {
    return new URL(this.visit.page.url()).origin === this.start.origin;
  }

  private async nameIn(step: Step): Promise<string> {
    const target = targetIn(step);
    const found = target && (await this.controlAt(target));
    return found ? nameOf(found.control) : String(step.goto ?? '');
  }

  private readonly onRoute = async (route: Route): Promise<void> => {
    const request = route.request();
    const url = new URL(request.url());
    const isElsewhere = url.origin !== this.start.origin;
    const danger = this.isStepAllowed ? undefined : dangerOfRequest(request.method(), url);
    // Other people's counters of visits are often called "send".
    const isCounter = /\/send$/.test(url.pathname) && partyOf(url.href, new Set([this.start.origin])) === 'third';
    const isHeld = danger !== undefined && !isCounter;
    if (!isHeld && !(isElsewhere && this.leaves(request))) return route.fallback();
    if (isHeld) this.held ??= danger;
    this.open.delete(request);
    // "No content" leaves the page where it is. A script gets no answer, as it would throw at one that it does not expect.
    if (request.isNavigationRequest()) await route.fulfill({ status: 204 });
  };

  private leaves(request: Request): boolean {
    try {
      return request.isNavigationRequest() && !request.frame().parentFrame();
    } catch {
      // A new tab's first request comes before its frame exists.
      return true;
    }
  }

  private readonly onRequest = (request: Request): void => {
    if (['fetch', 'xhr', 'script', 'document'].includes(request.resourceType())) this.open.add(request);
  };

  private readonly onDialog = (dialog: Dialog): void => {
    if (this.step.dialog && this.asked === undefined) return void (this.asked = dialog.message());
    if (/confirm|prompt/.test(dialog.type())) this.asked = dialog.message();
    void (dialog.type() === 'beforeunload' ? dialog.accept() : dialog.dismiss()).catch(() => {});
  };
}
