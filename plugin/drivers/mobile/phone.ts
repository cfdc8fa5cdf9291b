// One Appium session: the app's life, the screen as last read, and the commands that Android and iOS spell differently.
import { capability, type AppiumOptions } from '../../config/phones';
import type { Redact } from '../../evidence/redact';
import type { Survey } from '../../match/survey';
import { StepError } from '../../steps/step-error';
import type { Permissions } from '../driver';
import { Refusal, unlessRefused, type Client } from './appium/client';
import type { Device } from './appium/devices';
import { explainRefusal } from './appium/gaps';
import { crashError } from './crashes/trouble';
import { CrashWatch } from './crashes/watch';
import { tap } from './gestures';
import { readAndroid } from './screen/android';
import { readIos } from './screen/ios';
import { centreOf, type Screen, type ScreenNode } from './screen/node';
import { READ_PAGE, readWeb, type PageRead } from './screen/web';

interface Session {
  capabilities: Record<string, unknown>;
  device?: Device;
  appId?: string;
  app?: unknown;
}

/** Whoever uses the phone hears of these. */
export interface Listener {
  /** The screen on which a step found its element. */
  saw?(survey: Survey): void;
  /** Something that a person should know, though nothing failed. */
  warn?(message: string): void;
  readPage?(read: PageRead): void;
  redact?: Redact;
}

const NATIVE = 'NATIVE_APP';
/** A screen that was read this recently, with nothing done since, serves the next step too. */
const FRESH_FOR = 500;
const MOST_QUESTIONS = 10;
const NOT_RUNNING = 1;
const AS_FROM_LAUNCHER = {
  action: 'android.intent.action.MAIN',
  categories: 'android.intent.category.LAUNCHER',
  flags: '0x10200000',
};

export class Phone {
  readonly watch = new CrashWatch(this);
  listener: Listener = {};
  permissions: Permissions = 'accept';
  shouldRun = false;
  /** Nothing has been done since the app was started. */
  justStarted = false;
  /** No step has found anything since then, so the next may wait as for a page load. */
  mayBeLoading = false;
  actedAt = 0;
  /** The field that was filled last, without getting the focus. */
  filled: ScreenNode | undefined;
  /** The place of the focused field when the keyboard was put away. */
  keyboardHiddenAt: string | undefined;
  private last: { screen: Screen; at: number; key: string } | undefined;
  private context = NATIVE;
  private turned = false;
  private readonly origins = new Set<string>();

  constructor(
    readonly client: Client,
    readonly options: AppiumOptions,
    readonly session: Session,
  ) {}

  get platform() {
    return this.options.platform;
  }

  get inBrowser(): boolean {
    return !!capability(this.options, 'browserName');
  }

  get appId(): string | undefined {
    return this.inBrowser ? undefined : this.session.appId;
  }

  /** As a scenario finds it: upright, with no data, and started. */
  async begin(listener: Listener): Promise<void> {
    Object.assign(this, { listener, permissions: this.options.permissions ?? 'accept', shouldRun: false });
    if (this.turned) await this.rotate('portrait');
    if (!this.inBrowser && this.platform === 'ios')
      this.session.appId ??= (await this.mobile<{ bundleId: string }>('activeAppInfo')).bundleId;
    await this.watch.begin();
    await this.reset();
  }

  /** Sends a command that may change the screen. */
  async change<T>(command: () => Promise<T>): Promise<T> {
    Object.assign(this, { last: undefined, justStarted: false });
    try {
      return await command();
    } finally {
      this.actedAt = Date.now();
    }
  }

  async mobile<T>(command: string, args?: object): Promise<T> {
    return this.client.execute<T>(`mobile: ${command}`, ...(args ? [args] : []));
  }

  /** The native screen, or in a browser the page. `answers` is false to leave a dialog of the system's as it is. */
  async look(fresh = false, answers: (screen: Screen) => boolean = () => true): Promise<Screen> {
    if (this.inBrowser) return (await this.lookAtPage([], fresh))!;
    for (let asked = 0; ; asked++) {
      const screen = await this.remembered(NATIVE, fresh, async () => {
        await this.enter(NATIVE);
        return (this.platform === 'ios' ? readIos : readAndroid)(await twice(() => this.client.get('/source')));
      });
      const { name, processId } = screen.root.attributes;
      if (screen.app === this.appId) for (const one of [name, processId]) if (one) this.watch.processes.add(one);
      const { question } = screen;
      const answer = question?.about === 'system' ? 'accept' : this.permissions;
      const button = answer === 'manual' ? undefined : question?.[answer];
      if (!button || asked >= MOST_QUESTIONS || !answers(screen)) return screen;
      await tap(this, centreOf(button.box));
    }
  }

  /** The browser's page, or that of the app's webview. Undefined where the app shows none that can be inspected. */
  async lookAtPage(selectors: string[] = [], fresh = false): Promise<Screen | undefined> {
    if (!(await this.enterPage())) return undefined;
    return this.remembered(JSON.stringify(selectors), fresh, async () => {
      const read = await twice(() => this.client.execute<PageRead>(READ_PAGE, selectors));
      if (read.badSelector)
        throw new StepError(
          'invalid',
          `${JSON.stringify(read.badSelector)} is not plain CSS, which is all that a phone takes`,
        );
      if (/^https?:/.test(read.page.url)) this.origins.add(new URL(read.page.url).origin);
      this.listener.readPage?.(read);
      return readWeb(read);
    });
  }

  async enterPage(): Promise<boolean> {
    if (this.inBrowser || this.context !== NATIVE) return true;
    const all = (await this.client.get<string[]>('/contexts')).filter((name) => name.startsWith('WEBVIEW'));
    // Android lists the webviews of every app, by package; iOS only this app's, by number.
    const own = all.filter((name) => name === `WEBVIEW_${this.appId}` || /^WEBVIEW_[\d.]+$/.test(name)).at(-1);
    if (!own) return false;
    await this.enter(own).catch((error: unknown) => this.explain(error));
    return true;
  }

  async enter(context = NATIVE): Promise<void> {
    if (this.inBrowser || this.context === context) return;
    await this.client.post('/context', { name: context });
    this.context = context;
  }

  async launch(): Promise<void> {
    if (this.inBrowser) return;
    await this.change(() => this.activate()).catch((error: unknown) => this.explain(error));
    Object.assign(this, {
      shouldRun: true,
      justStarted: true,
      mayBeLoading: true,
      filled: undefined,
      keyboardHiddenAt: undefined,
    });
  }

  async stop(): Promise<void> {
    this.shouldRun = false;
    await this.change(() =>
      this.inBrowser ? this.client.post('/url', { url: 'about:blank' }) : this.onApp('terminateApp'),
    );
  }

  async reset(): Promise<void> {
    this.shouldRun = false;
    const keepsData = capability(this.options, 'noReset');
    await this.change(async () => {
      if (keepsData) return this.stop();
      if (this.inBrowser) return this.clearBrowser();
      return this.platform === 'android' ? this.onApp('clearApp') : this.clearOnIos();
    }).catch((error: unknown) => this.explain(error));
    await this.launch();
  }

  async isRunning(): Promise<boolean> {
    return (await this.onApp<number>('queryAppState')) > NOT_RUNNING;
  }

  async openLink(url: string): Promise<void> {
    const app = { [this.platform === 'ios' ? 'bundleId' : 'package']: this.appId };
    await this.enter();
    await this.change(() => this.mobile('deepLink', { url, ...app })).catch((error: unknown) => {
      throw error instanceof Refusal
        ? new StepError('no_effect', `the app does not open ${url}`, { detail: error.message })
        : error;
    });
    this.mayBeLoading ||= !this.shouldRun;
    this.shouldRun = true;
  }

  async hideKeyboard(): Promise<void> {
    if (this.inBrowser) return void (await this.change(() => this.client.execute('document.activeElement?.blur()')));
    await this.enter();
    await this.change(() => this.mobile('hideKeyboard'));
  }

  async rotate(to: 'portrait' | 'landscape'): Promise<void> {
    await this.change(() => this.client.post('/orientation', { orientation: to.toUpperCase() }));
    this.turned = to === 'landscape';
  }

  async screenshot(): Promise<Buffer> {
    return Buffer.from(await this.client.get<string>('/screenshot'), 'base64');
  }

  /** With what shows a secret on this screen painted over. */
  async maskedScreenshot({ nodes, root }: Screen): Promise<Buffer> {
    const { redact = String } = this.listener;
    const shows = (node: ScreenNode) =>
      [node.lines.join(' '), node.value ?? '', node.label ?? ''].some((text) => redact(text) !== text);
    const [picture, secret] = [await this.screenshot(), nodes.filter((node) => node.visible && shows(node))];
    if (secret.length === 0) return picture;
    const { paintedOver } = require('./screen/picture') as typeof import('./screen/picture');
    return paintedOver(
      picture,
      secret.map(({ box }) => box),
      root.box,
    );
  }

  async refuseCrash(): Promise<void> {
    const crash = await this.watch.crash('closely');
    if (crash) throw crashError(crash);
  }

  /** Lets code that we cannot see use the session, and finds out afterwards where it was left. */
  async lend<T>(use: () => Promise<T>): Promise<T> {
    await this.enter();
    try {
      return await this.change(use);
    } finally {
      if (!this.inBrowser && !this.client.lost)
        this.context = await this.client.get<string>('/context').catch(() => NATIVE);
    }
  }

  /** `activateApp` asks Android each time which activity to start, and the session has said that already. */
  private async activate(): Promise<void> {
    const activity = String(this.session.capabilities.appActivity ?? '');
    if (this.platform === 'android' && activity && !activity.includes('ResolverActivity')) {
      await this.enter();
      const component = activity.includes('/') ? activity : `${this.appId}/${activity}`;
      const said = await this.mobile<string>('startActivity', { ...AS_FROM_LAUNCHER, component }).catch(unlessRefused);
      if (said !== undefined && !/^error/im.test(said)) return;
    }
    await this.onApp('activateApp');
  }

  private async onApp<T>(command: string): Promise<T> {
    await this.enter();
    return this.mobile(command, { [this.platform === 'ios' ? 'bundleId' : 'appId']: this.appId });
  }

  private explain(error: unknown): never {
    throw error instanceof Refusal ? explainRefusal(error.message, this.options) : error;
  }

  private async remembered(key: string, fresh: boolean, read: () => Promise<Screen>): Promise<Screen> {
    const { last } = this;
    if (!fresh && last?.key === key && Date.now() - last.at < FRESH_FOR) return last.screen;
    const screen = await read();
    this.last = { screen, key, at: Date.now() };
    return screen;
  }

  /** Only a simulator can have an app's data cleared. A phone has the app installed again. */
  private async clearOnIos(): Promise<void> {
    if ((await this.onApp('clearApp').catch(unlessRefused)) !== undefined) {
      // A sign-in often lives there, and would outlast even a new install.
      await this.mobile('clearKeychains').catch(unlessRefused);
    } else if (this.session.app && !this.options.url) {
      await this.onApp('removeApp');
      return this.mobile('installApp', { app: this.session.app });
    } else {
      this.listener.warn?.(
        'the app was started again, but its data was kept: a real iPhone is cleared only by installing `appium.app` from this machine; `noReset` says that this is meant',
      );
    }
    await this.onApp('terminateApp');
  }

  /** WebDriver reaches the cookies and storage of the page that is open, so each origin gets a visit. */
  private async clearBrowser(): Promise<void> {
    const { client } = this;
    for (const origin of [...this.origins].reverse()) {
      const here = await client.get<string>('/url');
      if (!here.startsWith(`${origin}/`)) await client.post('/url', { url: `${origin}/` }).catch(unlessRefused);
      await client.execute(CLEAR_STORAGE).catch(unlessRefused);
      await client.send('DELETE', `/session/${client.sessionId}/cookie`).catch(unlessRefused);
    }
    this.origins.clear();
    await this.stop();
  }
}

/** A screen that is left in the middle of a read gives none. */
async function twice<T>(read: () => Promise<T>): Promise<T> {
  return (await read().catch(unlessRefused)) ?? read();
}

const CLEAR_STORAGE = `localStorage.clear(); sessionStorage.clear();
  return indexedDB.databases?.().then((all) => all.forEach(({ name }) => indexedDB.deleteDatabase(name)));`;
