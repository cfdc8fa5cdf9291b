// The engine: runs one exec or command case. Playwright tests and `provewright exec` both come here.
import fs from 'node:fs';
import path from 'node:path';
import type { PlannedStep, PlannedTest } from '../../compile/plan';
import type { ProvewrightOptions } from '../../config/options';
import { redactor, type Redact } from '../../evidence/redact';
import { isInside } from '../../files';
import type { ExpectedRun } from '../../format/exec';
import type { PlannedRequest } from '../../format/http';
import { toScenarioError, type ScenarioError } from '../../run/failure';
import type { AttemptRecord } from '../../run/records';
import type { Values } from '../../run/values';
import { captureFrom, checkAnswer } from '../../steps/http-answer';
import { binFor, buildOnce } from './build';
import { asCaseError, CaseError } from './case-error';
import { likelySecrets, minimalEnvironment } from './environment';
import { writeFiles } from './folder';
import { judgeBuild, judgeRun } from './judge-run';
import { GRACE, TIME_LIMITS } from './limits';
import { WITHIN_COMMAND } from './nesting';
import { claimPort, type Port } from './port';
import { Processes, type Ended, type Launch } from './processes';
import { findProgram } from './program';
import { refusals } from './refusals';
import type { Server } from './server';
import { compare, paragraphs, REACH, showTexts } from './show';
import { makeTempFolder, removeFolder } from './watchdog';

export interface CaseHost {
  rootDir: string;
  options: Pick<ProvewrightOptions, 'envAllowlist' | 'runners' | 'productPaths'>;
  /** The same for all cases of one run, and new for each run. */
  buildsDir: string;
  values: Values;
  /** Ends the case and its processes. */
  signal: AbortSignal;
  /** More variables for the programs under test, but not for builds. */
  env?: Record<string, string>;
  /** Goes around each step. */
  around?(step: PlannedStep, take: () => Promise<void>): Promise<void>;
  /** Goes around each program that is neither a build nor a server, and may stand in for it. */
  runProgram?(launch: Launch, run: () => Promise<Ended>): Promise<Ended>;
}

/** Redacted, and placed at the step's line. */
export interface CaseFailure {
  error: ScenarioError;
  verdict: NonNullable<AttemptRecord['verdict']>;
}

interface Program {
  argv: string[];
  env?: Record<string, string>;
  cwd?: string;
  stdin?: string;
  ready?: string;
  expect?: ExpectedRun;
}

/** Undefined where the case passes. When it returns, no process of the case is left, and no folder. */
export function runCase(planned: PlannedTest, host: CaseHost): Promise<CaseFailure | undefined> {
  return new CaseRun(planned, host).run();
}

class CaseRun {
  private readonly processes = new Processes();
  private readonly env: Record<string, string | undefined>;
  private readonly redact: Redact;
  private folder: string | undefined;
  private port: Port | undefined;
  private bin: string | undefined;
  private server: Server | undefined;
  private deadline: number | undefined;
  private failure: CaseFailure | undefined;

  constructor(
    private readonly planned: PlannedTest,
    private readonly host: CaseHost,
  ) {
    this.env = minimalEnvironment([...(host.options.envAllowlist ?? []), ...(planned.case!.envAllowlist ?? [])]);
    this.redact = redactor([...planned.secrets.map((name) => process.env[name] ?? ''), ...likelySecrets(this.env)]);
  }

  async run(): Promise<CaseFailure | undefined> {
    const { steps } = this.planned;
    const { around = (_, take) => take(), signal } = this.host;
    const [refused] = refusals(this.planned, this.host);
    try {
      for (const step of refused ? [refused.step] : steps) {
        await around(step, async () => {
          try {
            if (refused) throw refused.error;
            signal.throwIfAborted();
            if (step === steps[0]) await this.prepare();
            await this.take(step);
            if (step === steps.at(-1)) await this.server?.stop(GRACE.end);
          } catch (error) {
            throw this.fail(step, signal.aborted ? new CaseError('exec-stopped', 'the run was stopped') : error);
          }
        });
      }
    } catch (error) {
      if (!this.failure) throw error;
    } finally {
      await this.processes.killAll();
      if (this.folder) removeFolder(this.folder);
      this.port?.release();
    }
    return this.failure;
  }

  private async prepare(): Promise<void> {
    const { values, rootDir } = this.host;
    values.capture('PROJECT', rootDir);
    const { steps } = this.planned;
    const usesPort = steps.some(({ verb }) => verb === 'serve') || JSON.stringify(steps).includes('${PORT}');
    this.port = await claimPort(usesPort);
    values.capture('PORT', this.port.number);
    const [first] = steps;
    if (first!.verb === 'build') {
      values.capture('BIN', '');
      this.bin = binFor(this.host.buildsDir, values.fill(first!.args.argv as string[]));
      values.capture('BIN', this.bin);
    }
    if (this.planned.case!.kind === 'command') return;
    this.folder = makeTempFolder('case');
    writeFiles(this.folder, values.fill(this.planned.case!.files ?? {}));
  }

  private async take(step: PlannedStep): Promise<void> {
    const { values, signal } = this.host;
    const args = values.fill(step.args) as unknown as Program & PlannedRequest;
    if (step.verb === 'build') return buildOnce(this.bin!, signal, () => this.build(step, args));
    const limit = this.limitOf(step);
    if (step.verb === 'restart') return this.server!.restart(limit);
    if (step.verb === 'http') return this.request(args, limit);

    const scene = this.sceneOf(step, args);
    if (step.verb === 'serve') {
      const { Server: CaseServer } = require('./server') as typeof import('./server');
      this.server = new CaseServer({ ...scene, port: this.port!.number, ready: args.ready }, this.processes, signal);
      return this.server.start(limit);
    }
    const run = () => this.processes.run(scene.launch, limit, signal);
    const ended = await (this.host.runProgram?.(scene.launch, run) ?? run());
    const error = judgeRun({ ...scene, ...ended, limit }, args.expect ?? {});
    if (error) throw error;
  }

  private async build(step: PlannedStep, program: Program): Promise<CaseError | undefined> {
    const scene = this.sceneOf(step, program);
    const ended = await this.processes.run(scene.launch, TIME_LIMITS.build, this.host.signal);
    await this.processes.killAll();
    return judgeBuild({ ...scene, ...ended, limit: TIME_LIMITS.build });
  }

  private async request(request: PlannedRequest, limit: number): Promise<void> {
    const answer = await this.server!.send(request, limit);
    try {
      checkAnswer(answer, request.expect ?? {});
      for (const [name, at] of Object.entries(request.capture ?? {})) {
        this.host.values.capture(name, captureFrom(answer, at));
      }
    } catch (thrown) {
      const error = asCaseError(thrown);
      const { facts } = error;
      const wanted = request.expect?.body;
      if (facts.detail) facts.detail = showTexts({ body: facts.detail }, this.redact);
      if (typeof wanted === 'string' && facts.expected === JSON.stringify(wanted)) {
        Object.assign(facts, compare(wanted, answer.body, this.redact));
      }
      facts.detail = paragraphs(facts.detail, this.server!.log());
      throw error;
    }
  }

  /** The scenario's own `timeout` is for all steps together. A build does not count: it serves many cases. */
  private limitOf(step: PlannedStep): number {
    const { timeout } = this.planned;
    const usual = step.verb === 'command' ? TIME_LIMITS.command : TIME_LIMITS.step;
    const own = this.host.values.fill(step.timeout) || timeout || usual;
    if (!timeout) return own;
    const now = Date.now();
    this.deadline ??= now + timeout;
    return Math.max(1, Math.min(own, this.deadline - now));
  }

  private sceneOf({ verb, title }: PlannedStep, { argv, env, cwd = '.', stdin }: Program) {
    const { rootDir, options } = this.host;
    const base = path.resolve(rootDir, cwd);
    if (!isInside(rootDir, base) || !fs.statSync(base, { throwIfNoEntry: false })?.isDirectory()) {
      throw new CaseError('exec-missing-path', `\`cwd\` names ${cwd}, and the project has no such folder`);
    }
    const [name = '', ...args] = argv;
    const file = findProgram(name, { rootDir, base, bin: this.bin, runners: options.runners });
    const folder = verb === 'build' ? base : (this.folder ?? base);
    // Outside the project, npx would not find the project's packages.
    const prefix = name === 'npx' && folder === this.folder ? [`--prefix=${rootDir}`] : [];
    const given = verb === 'command' ? { [WITHIN_COMMAND]: rootDir } : { PORT: String(this.port!.number) };
    const ofCase = verb === 'build' ? {} : { ...given, ...this.host.env, ...env };
    // Without a terminal, npx would install whatever a misspelt name happens to mean.
    const ofNpx = name === 'npx' ? { npm_config_yes: 'false' } : {};
    return {
      launch: { file, args: [...prefix, ...args], cwd: folder, env: { ...this.env, ...ofNpx, ...ofCase }, stdin },
      runner: /[\\/]/.test(name) ? undefined : name,
      isTool: verb === 'build' || verb === 'command',
      rootDir,
      productPaths: options.productPaths,
      title: title.replace(/^(build|serve) /, ''),
      redact: this.redact,
    };
  }

  private fail({ file, line, column, index, kind, ac, verb, title }: PlannedStep, thrown: unknown): ScenarioError {
    const cause = asCaseError(thrown);
    cause.facts.received &&= cause.facts.received.slice(0, REACH);
    const step = { file, line, column, index, kind, ac, verb, title, phase: 'steps' as const, callers: [] };
    const error = toScenarioError(cause, { step }, this.redact, this.host.rootDir);
    this.failure = { error, verdict: { class: cause.class, rule: cause.rule, reason: error.record.message } };
    return error;
  }
}
