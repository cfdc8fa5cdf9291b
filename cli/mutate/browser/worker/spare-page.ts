// A page that is wiped after a play and used again, which halves what a play costs. Only Chromium can wipe one.
import type { Browser, CDPSession, Page } from '@playwright/test';
import { everyStep, type PlannedTest } from '../../../../plugin/compile/plan';

/** These leave nothing but what is wiped below. */
const HARMLESS =
  /^(goto|reload|back|forward|wait_url|click|dblclick|hover|fill|type|clear|check|uncheck|select|press|scroll_to|expect\w*|capture|request|run|eventually|if_visible)$/;

let spare: SparePage | undefined;

export class SparePage {
  private readonly origins = new Set<string>();
  private isSpoilt = false;

  private constructor(
    readonly page: Page,
    private readonly session: CDPSession,
  ) {
    const spoil = () => void (this.isSpoilt = true);
    page.context().on('page', spoil).on('serviceworker', spoil);
    page.on('crash', spoil).on('frameattached', spoil);
    page.on(
      'framenavigated',
      (frame) => frame.url() !== 'about:blank' && this.origins.add(new URL(frame.url()).origin),
    );
  }

  static suits({ before, steps, after, use, role, actors }: PlannedTest, browser: Browser, storageState: unknown) {
    return (
      browser.browserType().name() === 'chromium' &&
      [role, actors, storageState].every((given) => given === undefined) &&
      !JSON.stringify(use ?? {}).includes('${') &&
      [...everyStep([...before, ...steps, ...after])].every(({ verb }) => HARMLESS.test(verb))
    );
  }

  static async take(browser: Browser): Promise<SparePage> {
    const taken = spare;
    spare = undefined;
    if (taken) return taken;
    const context = await browser.newContext();
    const page = await context.newPage();
    return new SparePage(page, await context.newCDPSession(page));
  }

  /** Keeps it for the next play if it can be made as new. */
  async giveBack(): Promise<void> {
    const isWiped = await this.wipe().catch(() => false);
    if (!isWiped) await this.page.context().close();
    spare = isWiped ? this : undefined;
  }

  private async wipe(): Promise<boolean> {
    const { page, session, origins } = this;
    // What a tab keeps for itself cannot be reached once the document is gone.
    if (this.isSpoilt || origins.size > 1 || (await page.evaluate('sessionStorage.length > 0 || name !== ""')))
      return false;
    await page.goto('about:blank');
    await Promise.all([
      ...[...origins].map((origin) => session.send('Storage.clearDataForOrigin', { origin, storageTypes: 'all' })),
      session.send('Network.clearBrowserCache'),
      session.send('Page.resetNavigationHistory'),
      page.context().clearCookies(),
      page.mouse.move(-1, -1),
    ]);
    return true;
  }
}
