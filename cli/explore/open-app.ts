// The app that a project stands for, unless walking through it could do harm.
import { partyOf } from '../../plugin/evidence/signature';
import type { Platform } from '../../plugin/format/target';
import type { Visit } from '../browse/job';
import { startPage } from '../browse/origin';
import { UserError } from '../user-error';
import type { App } from './app';
import { WebApp } from './web-app';

export interface OpenApp {
  app: App;
  /** Its URL or its id. */
  name: string;
  device: string;
  platform: Platform;
}

export interface AppRequest {
  origin?: string;
  disposable: boolean;
  /** The names of blocked controls that may be used. */
  allowed: string[];
}

const WALKING = 'buttons would be pressed and forms sent';

export function openApp(visit: Visit, { origin, disposable, allowed }: AppRequest): OpenApp {
  const phone = visit.attempt.phone?.();
  if (!phone) {
    const start = startPage(origin, visit.baseURL);
    if (!disposable) refuseRealApp(visit, start.href, WALKING);
    const device = `${visit.browser.browserType().name()} ${visit.browser.version()}`;
    return { app: new WebApp(visit, start, allowed), name: start.href, device, platform: 'web' };
  }

  if (phone.inBrowser) {
    const fix = 'Name a project with a native app, or one with a browser of Playwright, with --project.';
    throw new UserError({ code: 'usage', message: "a phone's browser cannot be explored", fix });
  }
  const { platform, appId = 'the app', session } = phone;
  const device = [platform, session.device?.name ?? session.device?.id].filter(Boolean).join(' ');
  if (!disposable) refuseRealApp(visit, undefined, WALKING);
  const { PhoneApp } = require('./phone-app') as typeof import('./phone-app');
  return { app: new PhoneApp(visit), name: appId, device, platform };
}

/** Throws for a phone that may be someone's own, and for a URL that is not on this machine. */
export function refuseRealApp({ attempt }: Visit, url: string | undefined, harm: string): void {
  const phone = attempt.phone?.();
  const start = url === undefined ? undefined : new URL(url);
  const isAway = start && partyOf(start.href, new Set()) !== 'local' && !start.hostname.endsWith('.localhost');
  const what = phone
    ? !phone.session.device?.virtual && `the ${phone.platform} device is not known to be an emulator or a simulator`
    : isAway && `${start.origin} is not on this machine`;
  const fix = 'If its data may be spoilt, say so with --disposable.';
  if (what) throw new UserError({ code: 'not_disposable', message: `${what}, and ${harm}`, fix });
}
