// Watches one attempt at a test. If it fails, says what it saw; if it passes, remembers it.
import fs from 'node:fs';
import path from 'node:path';
import type { BrowserContext, TestInfo } from '@playwright/test';
import { ERRAND } from '../config/errand';
import { usualAddress } from '../config/own-servers';
import { currentSettings } from '../config/settings';
import { currentTrial } from '../config/trial';
import { makeIgnoredFolder, relativePath, WORK_DIR, writeIfChanged } from '../files';
import type { Survey } from '../match/survey';
import { MEMORY_ATTACHMENT } from './attachments';
import type { Evidence, StepSeen } from './evidence';
import type { Found, Known, Scene } from './inspect';
import { MEMORY_SCHEMA, memoryId, memoryPath, readMemory, testCodeDigest, type Memory } from './memory';
import { Recorder } from './recorder';
import { redactAll, redactor, secretsInEnvironment } from './redact';
import { Trail, type StepBegun } from './trail';

const STEPS_KEPT = 100;
const LATE_AFTER = 1000;
const SURVEYS_KEEP_FOR = 60 * 60 * 1000;
const witnesses = new WeakMap<TestInfo, Witness>();

export class Witness {
  readonly recorder: Recorder;
  readonly rootDir: string;
  /** A scenario tells the witness of its steps itself. */
  scripted = false;
  secrets: string[] = [];
  private storedSession = false;
  private trail: Trail;
  private readonly id: string;
  private readonly memory: Memory | undefined;

  private constructor(
    private readonly testInfo: TestInfo,
    baseURL: string | undefined,
  ) {
    const settings = currentSettings();
    const { config, project, file, titlePath } = testInfo;
    this.rootDir = settings?.rootDir ?? (config.configFile ? path.dirname(config.configFile) : config.rootDir);
    this.recorder = new Recorder(
      baseURL && URL.canParse(baseURL) ? new URL(baseURL).origin : undefined,
      settings?.serverOrigins,
    );
    this.id = memoryId(project.name, usualAddress(baseURL), relativePath(this.rootDir, file), titlePath.slice(1));
    this.memory = readMemory(memoryPath(this.rootDir, this.id));
    this.trail = new Trail(this.recorder, this.memory?.steps ?? []);
  }

  static of(testInfo: TestInfo, baseURL: string | undefined): Witness {
    const witness = witnesses.get(testInfo) ?? new Witness(testInfo, baseURL);
    witnesses.set(testInfo, witness);
    return witness;
  }

  get lastStep(): StepBegun | undefined {
    return this.trail.steps.at(-1);
  }

  watch(context: BrowserContext): void {
    this.recorder.watch(context);
  }

  /** Given a `storageState`. One that a setup project has written in this run cannot have expired by age. */
  startsWith(state: unknown): void {
    const written =
      typeof state === 'string' && fs.statSync(path.resolve(this.rootDir, state), { throwIfNoEntry: false })?.mtimeMs;
    this.storedSession ||= state !== undefined && !(written && written > (currentSettings()?.startedAt ?? Infinity));
  }

  begin(step: StepBegun): void {
    this.trail.add(step, this.surveysAreFresh);
  }

  /** From a driver that has read the screen anyway: the one on which the current step found its element. */
  saw(survey: Survey): void {
    this.trail.steps.at(-1)!.survey = survey;
  }

  /** A sign-in happens in some attempts and not in others, so once it has worked it is no part of the story. */
  forgetSteps(): void {
    this.recorder.forget();
    this.trail = new Trail(this.recorder, this.memory?.steps ?? []);
  }

  async remember(): Promise<void> {
    const { trail, recorder } = this;
    // A draft may be thrown away, and the scenario as it stands still needs its memory.
    if (trail.steps.length === 0 || currentTrial()?.drafts || process.env[ERRAND]) return;
    await trail.end();
    const steps = trail.steps.map(({ key, survey }, index) => ({ key, ...trail.effectsOf(index), survey }));
    const noise = [...new Set(recorder.signals().map(({ signature }) => signature))].sort();
    const memory: Memory = {
      schema: MEMORY_SCHEMA,
      id: this.id,
      testCode: testCodeDigest(this.testInfo, this.rootDir),
      surveyedAt: trail.steps.some(({ recalled }) => recalled) ? this.memory!.surveyedAt : Date.now(),
      ...this.redacted({
        steps,
        noise,
        assets: [...recorder.assets].sort(),
        code: [...recorder.code].sort(),
        server: recorder.server,
      }),
    };
    const file = memoryPath(this.rootDir, this.id);
    makeIgnoredFolder(path.join(this.rootDir, WORK_DIR));
    writeIfChanged(file, JSON.stringify(memory));
    const { shard, reporter } = this.testInfo.config;
    if (shard || reporter.some(([name]) => name === 'blob')) {
      this.testInfo.attachments.push({ name: MEMORY_ATTACHMENT, contentType: 'application/json', path: file });
    }
  }

  /** `scene` is the failing step, which is the last one begun. */
  testify(scene: Scene): Promise<Evidence> {
    // Loaded on a failure only.
    const { inspect } = require('./inspect') as typeof import('./inspect');
    return this.testifyBy((known) => inspect(scene, known));
  }

  /** `inspect` looks at the screen on which the last step failed. */
  async testifyBy(inspect: (known: Known) => Promise<Found>): Promise<Evidence> {
    const { trail, recorder, memory, secrets, testInfo } = this;
    await trail.end({ failed: true });
    const cause = trail.steps.slice(0, -1).findLast(({ kind }) => kind !== 'expect');
    const last = trail.steps.at(-1);
    const known = { recorder, memory, secrets, testInfo, green: last?.green?.survey, beforeCause: cause?.survey };
    const { changedNothing, ...found } = await inspect(known);

    const first = Math.max(0, trail.steps.length - STEPS_KEPT);
    const steps = trail.steps.slice(first).map((step, offset): StepSeen => ({
      ref: step.ref(),
      ...trail.effectsOf(first + offset),
      green: step.green && { calls: step.green.calls, path: step.green.path, used: step.green.used },
      changedNothing: step === cause ? changedNothing : undefined,
    }));
    const noise = new Set(memory?.noise);
    const signals = this.redacted(recorder.signals((last?.at ?? 0) + LATE_AFTER)).map((signal) => ({
      ...signal,
      step: Math.max(-1, signal.step - first),
      ...(noise.has(signal.signature) && { known: true as const }),
    }));
    return {
      ...this.redacted({ steps, ...found }),
      signals,
      remembered: memory !== undefined,
      ...(memory?.testCode === testCodeDigest(testInfo, this.rootDir) && { sameTestCode: true }),
      ...(this.storedSession && { storedSession: true }),
    };
  }

  /** Surveys are most of what evidence costs, so a recent one stands while the same pages and scripts are served. */
  private get surveysAreFresh(): boolean {
    const { memory } = this;
    if (!memory || Date.now() - memory.surveyedAt > SURVEYS_KEEP_FOR) return false;
    return [...this.recorder.code].every((version) => memory.code.includes(version));
  }

  private redacted<T>(value: T): T {
    const ambient = secretsInEnvironment();
    return this.secrets.length + ambient.length === 0 ? value : redactAll(value, redactor(this.secrets, ambient));
  }
}
