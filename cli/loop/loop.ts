// The loop: run, classify, fix by cause, guard, verify, commit.
import fs from 'node:fs';
import path from 'node:path';
import { likelySecrets } from '../../plugin/drivers/exec/environment';
import { brief } from '../../reporter/classify/case';
import { plainLine } from '../../reporter/render/shared';
import { findAgent, promptRedactor, type Agent } from '../agents';
import { loadConfigAfresh } from '../exec/load-config';
import { replayer, type Replayed } from '../heal/replay';
import { notWrapped, requireConfig } from '../project/inspect';
import type { ProjectPlace } from '../project/locate';
import { firstFailure, type Cause } from './causes';
import { byAgent, isExhausted, standingOf, type Means } from './decide';
import { fixByAgent } from './fix-by-agent';
import { fixByHeal, isHealable } from './fix-by-heal';
import { gitList } from '../git';
import { retryHeld } from './held';
import { chooseLane } from './lanes';
import { Ledger } from './ledger';
import { DEFAULT_ROUNDS, type LoopFlags } from './options';
import { earlierAttempts, writeReport } from './report';
import type { LoopReport } from './report-schema';
import type { Round } from './round';
import { isolate, type Servers } from './servers';
import { Workbench } from './workbench';
import { setEnvironment, withWorkingCopy, type CopyOptions, type WorkingCopy } from './working-copy';

export interface LoopOptions extends LoopFlags, CopyOptions {
  signal: AbortSignal;
  /** Runs first. What it commits begins the branch; what it leaves uncommitted is dropped. */
  prepare?: (copy: WorkingCopy) => Promise<void>;
}

const IS_TEST = /\.(scenario\.ya?ml|spec\.[cm]?[jt]sx?)$/;

export function runLoop(place: ProjectPlace, options: LoopOptions): Promise<LoopReport> {
  const startedAt = Date.now();
  const { signal, maxIterations = DEFAULT_ROUNDS } = options;
  requireConfig(place);
  return withWorkingCopy(place, options, async (copy) => {
    if (options.prepare) await options.prepare(copy).then(() => copy.reset());
    const { config, configSecrets } = await readConfig(copy, place);
    const lane = chooseLane(config.options.lanes, options.lane);
    const { agent, gap } =
      options.agent === false ? {} : findAgent({ flag: options.agent, option: config.options.agent });
    copy.publish();

    const servers = await isolate(copy, config);
    const bench = new Workbench(copy, config, replayer(copy.place, signal, lane.args), signal);
    const notes = notesOn(copy, options);
    const ledger = new Ledger(await firstRun(bench, servers, notes));
    const variables = [...ledger.verdict.tests.values()].flatMap((test) => test.variables);
    const secrets = [...new Set([...copy.secrets, ...configSecrets(variables)])];
    const means: Means = { noAgent: agent ? undefined : (gap ?? 'off'), outOfReach: servers.outOfReach };

    const round: Round = { iteration: 0, bench, ledger, config, userRootDir: place.rootDir, notes, secrets, signal };
    const isAgents = (cause: Cause) => standingOf(cause, means).status === 'open' && !isExhausted(cause);
    while (round.iteration < maxIterations && ledger.open().some((cause) => isHealable(cause) || isAgents(cause))) {
      say(round, `Round ${++round.iteration} of ${maxIterations}`);
      await heal(round);
      if (agent) await giveTo(agent, round, isAgents);
    }
    return writeReport({ round, means, lane: lane.name, agent: agent?.name ?? null, startedAt });
  });
}

/** What the config puts in the environment, as from a .env file, is the product's and not the agent's. */
async function readConfig(copy: WorkingCopy, userPlace: ProjectPlace) {
  const before = { ...process.env };
  const config = await loadConfigAfresh(copy.place);
  const after = { ...process.env };
  setEnvironment(before);
  if (!config.wrapped) throw notWrapped(userPlace);
  const setByConfig = Object.fromEntries(config.setsEnv.map((name) => [name, after[name]]));
  return {
    config,
    configSecrets: (read: string[]) => [...likelySecrets(setByConfig), ...read.flatMap((name) => after[name] || [])],
  };
}

function notesOn(copy: WorkingCopy, { resume }: LoopOptions): string[] {
  const missing = gitList(copy.checkout.top, 'ls-files', '--others', '--exclude-standard').filter(
    (file) => IS_TEST.test(file) && !file.includes('node_modules/') && !fs.existsSync(path.join(copy.top, file)),
  );
  return [
    ...copy.supplies.notes,
    ...(missing.length > 0 ? [`Not committed, and so not run: ${brief(missing.join(', '), 300)}`] : []),
    ...(resume && !copy.resumedFrom ? ['There was no loop branch to resume.'] : []),
  ];
}

async function firstRun(bench: Workbench, servers: Servers, notes: string[]): Promise<Replayed> {
  const purpose = 'Running the whole suite';
  let run = await bench.run({ purpose, hasty: true });
  const unstarted = run.errors.find(({ rule }) => rule === 'web-server-did-not-start');
  if (unstarted && (servers.moved.length > 0 || unstarted.reason.includes('is already used'))) {
    servers.useRunning();
    notes.push('A server was running already and a second one did not start, so the tests were left to use that one.');
    run = await bench.run({ purpose: `${purpose} against the server that is running`, hasty: true });
  } else if (servers.moved.length > 0) {
    notes.push(`${servers.moved.join(' and ')} was taken, so the loop started a server of its own on another port.`);
  }
  if (bench.buildFailure)
    notes.push(
      `The build failed before any fix; while it does, tests run the output that you had: ${bench.buildFailure}`,
    );
  return run;
}

async function heal(round: Round): Promise<void> {
  const { bench, ledger } = round;
  await fixByHeal(round);
  // A drift that its new target did not cure has had one attempt only, and may be a flaky test.
  const isUncured = ({ class: kind, attempts }: Cause) =>
    kind === 'test_drift' && attempts.some(({ outcome }) => outcome !== 'held' && outcome !== 'committed');
  if (ledger.verdict.isHasty && ledger.open().some(isUncured)) {
    bench.stack([]);
    ledger.settle(await bench.run({ purpose: 'Running the whole suite, with a second attempt for each drift' }), []);
  }
}

/** Each cause that is open now gets one attempt, unless the fix of another has removed it meanwhile. */
async function giveTo(agent: Agent, round: Round, isAgents: (cause: Cause) => boolean): Promise<void> {
  const { ledger, bench } = round;
  for (const cause of ledger.open().filter(isAgents)) {
    if (!ledger.open().includes(cause)) continue;
    say(round, `Asking ${agent.name} to fix ${cause.id}, ${cause.class}: ${firstFailure(cause).reason}`);
    const earlier = byAgent(cause).length === 0 ? earlierAttempts(bench.copy, cause) : [];
    const attempt = await fixByAgent(round, agent, cause, earlier);
    if (attempt) say(round, `  ${attempt.outcome}: ${attempt.detail}`);
    await retryHeld(round);
    await fixByHeal(round);
  }
}

function say({ secrets }: Round, line: string): void {
  process.stderr.write(`${plainLine(promptRedactor(secrets)(line))}\n`);
}
