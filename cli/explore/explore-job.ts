// The job behind `explore`: the walk, and then a reproduction of each finding.
import { redactAll } from '../../plugin/evidence/redact';
import type { Platform } from '../../plugin/format/target';
import type { Exploration } from '../../reporter/classification-schema';
import type { Job } from '../browse/job';
import type { Danger } from '../browse/unsafe';
import { UserError } from '../user-error';
import type { Trouble } from './app';
import type { Graph } from './graph';
import { openApp } from './open-app';
import { reproduce, type Reproduction } from './reproduce';
import { Walk, type Finding, type WalkOptions } from './walk';

export interface ExploreRequest extends WalkOptions {
  origin?: string;
  disposable: boolean;
}

export interface Explored extends Omit<Exploration, 'next'> {
  project: string;
  platform: Platform;
  ending: Awaited<ReturnType<Walk['run']>> | 'cut_short';
  findings: (Trouble & Partial<Reproduction> & { steps: Reproduction['steps']; times: number; atStep: number })[];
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
    const seen = { findings, blocked: [...walk.blocked], ...drawn(graph, walk.findings) };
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

/** One box for each place, in the order in which they were first seen. */
function drawn({ nodes }: Graph, findings: Finding[]): Pick<Exploration, 'screens' | 'edges'> {
  const all = [...nodes.values()];
  const places = [...new Set(all.map(({ place }) => place))];
  const joined = all.flatMap(({ place, edges }) =>
    [...edges.values()].map(({ move, to }) => ({
      from: places.indexOf(place),
      to: places.indexOf(to.place),
      label: move.label,
    })),
  );
  const edges = [...new Map(joined.map((edge) => [`${edge.from} ${edge.to}`, edge])).values()].filter(
    ({ from, to }) => from !== to,
  );
  const depths = new Map([[0, 0]]);
  for (const [index, depth] of depths) {
    for (const { from, to } of edges) if (from === index && !depths.has(to)) depths.set(to, depth + 1);
  }
  const screens = places.map((place, index) => {
    const { title, path } = all.find((node) => node.place === place)!;
    const own = findings.filter((finding) => finding.place === place).length;
    return { title, path: path.split('?')[0]!, depth: depths.get(index) ?? 0, findings: own };
  });
  return { screens, edges };
}
