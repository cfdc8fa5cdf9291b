// An app in a browser, for a walk. Each restart is a new test, and so has a new context and the project's fixtures anew.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Dialog, Request } from '@playwright/test';
import { poll } from '../../plugin/drivers/poll';
import { locate } from '../../plugin/drivers/web/locate';
import { looksOf } from '../../plugin/drivers/web/survey';
import { currentSettings } from '../../plugin/config/settings';
import type { Target } from '../../plugin/format/target';
import { LATE_TROUBLE } from '../../plugin/run/nothing-breaks';
import type { Visit } from '../browse/job';
import { pathOf } from '../discover/links';
import { asLiteral, type Step } from '../import/recording';
import { targetsFor, waiting, type App, type Control, type Screen, type Trouble } from './app';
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

  constructor(
    private visit: Visit,
    private readonly start: URL,
  ) {}

  get opening(): Step[] {
    return [{ goto: asLiteral(pathOf(this.start)) }];
  }

  async restart(): Promise<void> {
    if (!this.isFresh) this.visit = await this.visit.next();
    this.isFresh = false;
    const { context, page } = this.visit;
    this.open.clear();
    this.seen = watchTroubles(context, [this.start.origin, ...currentSettings()!.serverOrigins]);
    context.on('request', this.onRequest).on('dialog', this.onDialog);
    for (const end of ['requestfinished', 'requestfailed'] as const)
      context.on(end as 'requestfailed', (request) => this.open.delete(request));
    // "No content" leaves the page where it is.
    await context.route(
      (url) => url.origin !== this.start.origin,
      (route) => (this.leaves(route.request()) ? route.fulfill({ status: 204 }) : route.fallback()),
    );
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
    await this.visit
      .run([planned(step, 'goto' in step ? undefined : ACTION_WAIT)])
      .catch((error) => (this.failure = error));
    // An answer may set off another request.
    const settled = async () => (await sleep(DRAWN_WITHIN), this.open.size === 0);
    if (!(await poll(waiting(DATA_WAIT), settled))) this.open.clear();
    return { isDone: this.failure === undefined, asked: this.asked };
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
