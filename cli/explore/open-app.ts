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

export function openApp(visit: Visit, { origin, disposable, allowed }: AppRequest): OpenApp {
  const refuse = (what: string) => {
    const message = `${what}, and buttons would be pressed and forms sent`;
    return new UserError({
      code: 'not_disposable',
      message,
      fix: 'If its data may be spoilt, say so with --disposable.',
    });
  };
  const phone = visit.attempt.phone?.();
  if (!phone) {
    const start = startPage(origin, visit.baseURL);
    const isLocal = partyOf(start.href, new Set()) === 'local' || start.hostname.endsWith('.localhost');
    if (!isLocal && !disposable) throw refuse(`${start.origin} is not on this machine`);
    const device = `${visit.browser.browserType().name()} ${visit.browser.version()}`;
    return { app: new WebApp(visit, start, allowed), name: start.href, device, platform: 'web' };
  }

  if (phone.inBrowser) {
    const fix = 'Name a project with a native app, or one with a browser of Playwright, with --project.';
    throw new UserError({ code: 'usage', message: "a phone's browser cannot be explored", fix });
  }
  const { platform, appId = 'the app', session } = phone;
  const device = [platform, session.device?.name ?? session.device?.id].filter(Boolean).join(' ');
  if (!session.device?.virtual && !disposable) throw refuse(`${device} is not known to be an emulator or a simulator`);
  const { PhoneApp } = require('./phone-app') as typeof import('./phone-app');
  return { app: new PhoneApp(visit), name: appId, device, platform };
}
