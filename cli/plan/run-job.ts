// The job behind `plan --run`: each chosen flow from a clean start, and then a reproduction of each fault.
import { redactAll } from '../../plugin/evidence/redact';
import type { Platform } from '../../plugin/format/target';
import type { Job } from '../browse/job';
import type { Found } from '../explore/findings';
import { openApp, type AppRequest } from '../explore/open-app';
import { reproduce } from '../explore/reproduce';
import { UserError } from '../user-error';
import type { PlannedFlow } from './flow';
import { play, type Played } from './play';

export interface RunRequest extends AppRequest {
  flows: PlannedFlow[];
  /** Of the app that was planned for, where the code or the person names one. */
  appId: string | null;
}

export interface Ran {
  project: string;
  platform: Platform;
  device: string;
  played: Played[];
  /** One for each signature, however many flows met it. */
  findings: Found[];
}

const SHRINKING_TIME = 60_000;

export default (async (visit, request) => {
  const { flows, allowed, appId } = request;
  const { app, name, device, platform } = openApp(visit, request);
  // A debug build adds to the id.
  if (platform !== 'web' && appId && !`${name}.`.startsWith(`${appId}.`)) {
    const message = `the flows are for ${appId}, but the config starts ${name}`;
    const fix = `Name another project with --project, or confirm this app with --package ${name}.`;
    throw new UserError({ code: 'unconfirmed_app', message, fix });
  }
  const played: Played[] = [];
  const findings: Found[] = [];
  const project = visit.testInfo.project.name;
  const result = (): Ran => ({ project, platform, device, ...redactAll({ played, findings }, visit.redact) });

  for (const flow of flows) {
    visit.keep(result());
    visit.progress(`Flow ${flow.number}: ${flow.title}`);
    const one = await play(app, flow, allowed);
    played.push(one);
    const { trouble, taken } = one;
    if (trouble && !findings.some(({ signature }) => signature === trouble.signature))
      findings.push({ ...trouble, steps: taken.filter((step) => !('expect' in step)) });
  }
  for (const [index, finding] of findings.entries()) {
    visit.keep(result());
    visit.progress(`Shrinking ${index + 1} of ${findings.length}: ${finding.summary}`);
    const legs = [{ steps: finding.steps }];
    Object.assign(finding, await reproduce(app, { ...finding, legs }, allowed, Date.now() + SHRINKING_TIME));
  }
  return result();
}) satisfies Job<RunRequest, Ran>;
