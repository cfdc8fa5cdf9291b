// `provewright plan [dir]`: proposes an app's business flows, saves them as candidates, and with --run takes them.
import path from 'node:path';
import { makeIgnoredFolder, relativePath, REPORT_DIR, writeIfChanged } from '../../plugin/files';
import { headline, plainLine } from '../../reporter/render/shared';
import { AGENT_FLAG, findAgent, requireAgent } from '../agents';
import type { AnalyzeOptions } from '../analyze/analyze';
import { addProjectOptions, openProject } from '../analyze/open';
import type { Command, Outcome } from '../command';
import { loadConfigAfresh } from '../exec/load-config';
import {
  addHuntOptions,
  checkHuntOptions,
  findingJson,
  findingLines,
  hunt,
  saveFinding,
  writeHuntReports,
  type HuntOptions,
} from '../explore/hunt';
import { MOST_REPLAYS } from '../explore/reproduce';
import { destination } from '../import/destination';
import { secretsOf } from '../intent/inventory';
import { hasTerminal } from '../terminal';
import { RUNS_ON, saveCandidate, scenarioSteps, type Candidate, type Saving } from '../plan/candidates';
import { askForFlows, confirmApp, pickFlows } from '../plan/choose';
import type { PlannedFlow } from '../plan/flow';
import { makePlan, TRY_EXPLORE, type Plan } from '../plan/make-plan';
import { planMarkdown, planText, resultLines } from '../plan/render';
import type { Ran, RunRequest } from '../plan/run-job';
import { classify, type Result } from '../plan/verdict';
import { locateProject, shownPath, type ProjectPlace } from '../project/locate';
import { UserError } from '../user-error';

interface Options extends AnalyzeOptions, HuntOptions {
  flows?: string;
  describe?: string[];
  document?: string;
  run?: true;
  agent?: string | false;
}

const collect = (value: string, earlier: string[] = []) => [...earlier, value];

export default {
  configure: (parser) =>
    addHuntOptions(addProjectOptions(parser))
      .option('--flows <numbers>', 'the flows to save and run, as in 1,3, or `all`')
      .option('--describe <words>', 'add a flow in your own words; it counts as chosen', collect)
      .option('--document <file>', 'the requirements (default: the best that `analyze` finds)')
      .option('--run', 'take the chosen flows, and shrink what breaks')
      .option(...AGENT_FLAG)
      .option('--no-agent', 'do not have an agent refine the flows'),

  async run([dir], options) {
    const { allow: allowed = [], describe: descriptions = [], out } = options;
    checkHuntOptions(options);
    const project = await openProject(dir);
    const place = locateProject(options.config);
    const { rootDir } = place;
    const config = await loadConfigAfresh(place);
    const choice = { flag: options.agent || undefined, option: config.options.agent };
    const agent = options.agent === false ? undefined : options.agent ? requireAgent(choice) : findAgent(choice).agent;
    const secrets = [rootDir, project.root].flatMap((folder) => secretsOf({ rootDir: folder, config, needs: [] }));

    const { plan, requirements } = await makePlan(project, {
      ...options,
      rootDir,
      descriptions,
      allowed,
      agent,
      secrets,
    });
    if (plan.flows.length === 0) {
      const message = ['there is no flow to offer: no page was found that can be reached.', ...plan.notes].join(' ');
      throw new UserError({
        code: 'no_flows',
        message,
        fix: `${TRY_EXPLORE} Or give --describe, --document or --platform.`,
      });
    }
    const planFile = path.join(rootDir, REPORT_DIR, 'plan.md');
    makeIgnoredFolder(path.dirname(planFile));
    writeIfChanged(planFile, planMarkdown(plan));

    const asks = options.flows === undefined && descriptions.length === 0 && !options.json && hasTerminal();
    if (asks) console.error(`${planText(plan)}\n`);
    const picked = asks ? await askForFlows(plan.flows) : pickFlows(plan.flows, options.flows ?? '');
    const chosen = plan.flows.filter((flow) => picked.includes(flow) || flow.source === 'description');
    const isMobile = plan.platform !== 'web' && plan.platform !== 'unknown';
    if (options.run) checkRun(chosen, isMobile, planFile, options);
    if (isMobile && chosen.length > 0 && !options.package) await confirmApp(plan.app, !options.json);

    const saving = {
      folder: destination(out, rootDir, config).folder,
      platform: plan.platform,
      role: options.as,
      requirements,
    };
    const shown = asks ? [] : [planText(plan), ''];
    const json = { ...plan, chosen: chosen.map(({ number }) => number), file: shownPath(planFile) };
    if (options.run) {
      const outcome = await runFlows(place, plan, chosen, saving, options);
      return { ...outcome, json: { ...json, ...outcome.json }, text: [...shown, outcome.text].join('\n') };
    }
    const candidates = (chosen.length > 0 || asks ? chosen : plan.flows)
      .filter(({ steps }) => steps.length > 0)
      .map((flow) => saveCandidate(flow, scenarioSteps(flow.steps), saving));
    const next = `npx provewright plan --run --flows ${json.chosen.join() || 'all'}`;
    const lines = [...shown, `wrote     ${json.file}`, ...candidates.map(savedLine), `Next: ${next}`];
    return {
      exitCode: 0,
      json: { ...json, candidates: candidates.map(({ file }) => shownPath(file)) },
      text: lines.join('\n'),
    };
  },
} satisfies Command<Options>;

function checkRun(chosen: PlannedFlow[], isMobile: boolean, planFile: string, { origin }: Options): void {
  if (isMobile && origin !== undefined)
    throw new UserError({ code: 'usage', message: "these flows are a phone's, and --origin is for a browser" });
  if (chosen.length > 0) return;
  const fix = `Read ${shownPath(planFile)}, then give --flows 1,3 or --flows all.`;
  throw new UserError({ code: 'nothing_chosen', message: 'no flow was chosen, so nothing ran', fix });
}

async function runFlows(
  place: ProjectPlace,
  plan: Plan,
  flows: PlannedFlow[],
  saving: Saving,
  options: Options,
): Promise<Outcome> {
  const ran = await hunt<RunRequest, Ran>(
    place,
    require.resolve('../plan/run-job'),
    { flows, appId: plan.app.id },
    { ...options, tests: flows.length * (1 + MOST_REPLAYS), platforms: RUNS_ON[plan.platform] },
  );

  const candidates: Candidate[] = [];
  const results = flows.map((flow): Result => {
    const unrun = {
      number: flow.number,
      status: 'not_run' as const,
      taken: [],
      seen: [],
      not_run: [...flow.steps, ...flow.left_out],
    };
    const played = ran.played.find(({ number }) => number === flow.number) ?? {
      ...unrun,
      reason: 'the run was cut short',
    };
    // Only steps that were taken are saved: one that was stopped at may have an outside effect.
    const candidate =
      played.taken.length > 0 && played.status !== 'not_run' ? saveCandidate(flow, played.taken, saving) : undefined;
    if (candidate) candidates.push(candidate);
    return { ...played, flow, file: candidate && relativePath(place.rootDir, candidate.file) };
  });
  const found = ran.findings.map((finding) => saveFinding(finding, ran.platform, saving.folder, options.as));
  const classification = classify(results, found, ran, place.rootDir);
  const reports = writeHuntReports(classification, place.rootDir);

  const { status, failures, exploration } = classification;
  return {
    exitCode: failures.length > 0 ? 1 : status === 'passed' ? 0 : 2,
    json: {
      status,
      results: results.map(({ number, status: own, reason, not_run, file }) => ({
        number,
        status: own,
        reason: reason ?? null,
        not_run,
        file: file ?? null,
      })),
      findings: found.map(findingJson),
      candidates: candidates.map(({ file }) => shownPath(file)),
    },
    text: [
      ...candidates.map(savedLine),
      '',
      ...resultLines(results),
      '',
      ...found.flatMap(findingLines).map(plainLine),
      `Result: ${status === 'aborted' ? status : headline(classification)}. Report: ${shownPath(reports, 'index.html')}`,
      ...exploration!.next,
    ].join('\n'),
  };
}

function savedLine({ file, isEdited }: Candidate): string {
  return isEdited ? `kept      ${shownPath(file)}, which has been edited` : `wrote     ${shownPath(file)}`;
}
