// The job behind `explore`: the walk, and then a reproduction of each finding.
import { redactAll } from '../../plugin/evidence/redact';
import type { Platform } from '../../plugin/format/target';
import type { Exploration } from '../../reporter/classification-schema';
import type { Job } from '../browse/job';
import type { Danger } from '../browse/unsafe';
import { UserError } from '../user-error';
import type { Found } from './findings';
import { openApp, type AppRequest } from './open-app';
import { reproduce, type Reproduction } from './reproduce';
import { screenMap } from './screen-map';
import { Walk, type Finding, type WalkOptions } from './walk';

export type ExploreRequest = AppRequest & WalkOptions;

export interface Explored extends Omit<Exploration, 'next'> {
  project: string;
  platform: Platform;
  ending: Awaited<ReturnType<Walk['run']>> | 'cut_short';
  findings: (Found & { times: number; atStep: number })[];
  blocked: [name: string, danger: Danger][];
}

const SHRINKING_TAKES_AT_LEAST = 60_000;

export default (async (visit, request) => {
  const { testInfo, progress } = visit;
  const { app, name, device, platform } = openApp(visit, request);
  const reproductions = new Map<Finding, Reproduction>();
  const result = (ending: Explored['ending']): Explored => {
    const findings = walk.findings.map((finding) => {
      const { legs, place: _, ...rest } = finding;
      return { ...rest, steps: legs.flatMap(({ steps }) => steps), ...reproductions.get(finding) };
    });
    const { steps, graph } = walk;
    const nodes = [...graph.nodes.values()].map((node) => ({
      ...node,
      exits: [...node.edges.values()].map(({ move, to }) => ({ label: move.label, place: to.place })),
    }));
    const seen = { findings, blocked: [...walk.blocked], ...screenMap(nodes, walk.findings) };
    return {
      device,
      platform,
      project: testInfo.project.name,
      seed: request.seed,
      steps,
      ending,
      ...redactAll(seen, visit.redact),
    };
  };
  const walk: Walk = new Walk(app, request, (finding) => {
    progress(
      finding ? `Step ${walk.steps}: ${finding.summary}` : `Step ${walk.steps}: ${walk.graph.nodes.size} screens seen`,
    );
    visit.keep(result('cut_short'));
  });

  progress(`Exploring ${name} with seed ${request.seed}`);
  const ending = await walk.run();
  if (walk.graph.nodes.size === 0 && walk.findings.length === 0) {
    const why = (app.failure as Error | undefined)?.message.split('\n')[0] ?? 'it is left at once';
    const fix = 'Start the app, or give the config a `webServer`.';
    throw new UserError({ code: 'unreachable', message: `cannot start at ${name}: ${why}`, fix });
  }
  const deadline = Date.now() + Math.max(request.duration ?? Infinity, SHRINKING_TAKES_AT_LEAST);
  for (const [index, finding] of walk.findings.entries()) {
    if (Date.now() >= deadline) break;
    visit.keep(result('cut_short'));
    progress(`Shrinking ${index + 1} of ${walk.findings.length}: ${finding.summary}`);
    reproductions.set(finding, await reproduce(app, finding, request.allowed, deadline));
  }
  return result(ending);
}) satisfies Job<ExploreRequest, Explored>;
