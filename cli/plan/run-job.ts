// The job behind `plan --run`: each chosen flow, from a clean start.
import { redactAll } from '../../plugin/evidence/redact';
import { partyOf } from '../../plugin/evidence/signature';
import type { Job } from '../browse/job';
import { startPage } from '../browse/origin';
import { WebApp } from '../explore/web-app';
import { UserError } from '../user-error';
import type { PlannedFlow } from './flow';
import { play, type Played } from './play';

export interface RunRequest {
  flows: PlannedFlow[];
  origin?: string;
  disposable: boolean;
  allowed: string[];
}

export interface Ran {
  project: string;
  device: string;
  played: Played[];
}

export default (async (visit, { flows, origin, disposable, allowed }) => {
  const start = startPage(origin, visit.baseURL);
  if (!disposable && partyOf(start.href, new Set()) !== 'local' && !start.hostname.endsWith('.localhost')) {
    const message = `${start.origin} is not on this machine, and flows press buttons and send forms`;
    throw new UserError({
      code: 'not_disposable',
      message,
      fix: 'If its data may be spoilt, say so with --disposable.',
    });
  }
  const app = new WebApp(visit, start);
  const device = `${visit.browser.browserType().name()} ${visit.browser.version()}`;
  const ran: Ran = { project: visit.testInfo.project.name, device, played: [] };
  for (const flow of flows) {
    visit.keep(ran);
    visit.progress(`Flow ${flow.number}: ${flow.title}`);
    const played = await play(app, flow, allowed);
    const isUnopened = played.status === 'partial' && flow.steps.length > 0 && played.not_run[0] === flow.steps[0];
    const why = isUnopened && (app.failure as Error | undefined)?.message.split('\n')[0];
    ran.played.push(redactAll(why ? { ...played, status: 'not_run', reason: why } : played, visit.redact));
  }
  return ran;
}) satisfies Job<RunRequest, Ran>;
