// Watches one attempt at a test. If it fails, says what it saw; if it passes, remembers it.
import path from 'node:path';
import type { BrowserContext, Locator, Page, TestInfo } from '@playwright/test';
import { currentSettings } from '../config/settings';
import { surveyAround } from '../drivers/web/survey';
import { makeIgnoredFolder, relativePath, WORK_DIR, writeIfChanged } from '../files';
import { describeLook, type Survey } from '../match/survey';
import type { StepKind } from '../steps/definition';
import { MEMORY_ATTACHMENT } from './attachments';
import type { Evidence, StepEffects, StepRef, StepSeen } from './evidence';
import type { Scene } from './inspect';
import { alignSteps, MEMORY_SCHEMA, memoryId, memoryPath, readMemory, type Memory } from './memory';
import { Recorder } from './recorder';
import { redactAll, redactor, secretsInEnvironment } from './redact';
import { routeOf } from './signature';

export interface StepBegun {
  key: string;
  kind: StepKind;
  page: Page;
  locator?: Locator;
  /** Worked out only after a failure. */
  ref(): StepRef;
}

interface Watched extends StepBegun {
  at: number;
  survey?: Survey;
  /** Where the page was when this step ended. */
  path?: string;
}

const STEPS_KEPT = 100;
const MOST_STEPS_SURVEYED = 200;
const LATE_AFTER = 1000;
const witnesses = new WeakMap<TestInfo, Witness>();

export class Witness {
  readonly recorder: Recorder;
  readonly rootDir: string;
  /** A scenario tells the witness of its steps itself. */
  scripted = false;
  storedSession = false;
  secrets: string[] = [];
  private readonly steps: Watched[] = [];
  private surveying: { done: Promise<unknown>; stop: AbortController } | undefined;

  private constructor(
    private readonly testInfo: TestInfo,
    private readonly baseURL: string | undefined,
  ) {
    const settings = currentSettings();
    const { configFile, rootDir } = testInfo.config;
    this.rootDir = settings?.rootDir ?? (configFile ? path.dirname(configFile) : rootDir);
    const own = baseURL && URL.canParse(baseURL) ? [new URL(baseURL).origin, ...(settings?.serverOrigins ?? [])] : [];
    this.recorder = new Recorder(new Set(own));
  }

  static of(testInfo: TestInfo, baseURL: string | undefined): Witness {
    const witness = witnesses.get(testInfo) ?? new Witness(testInfo, baseURL);
    witnesses.set(testInfo, witness);
    return witness;
  }

  get lastStep(): StepBegun | undefined {
    return this.steps.at(-1);
  }

  watch(context: BrowserContext): void {
    this.recorder.watch(context);
  }

  begin(step: StepBegun): void {
    this.endStep();
    const watched: Watched = { ...step, at: Date.now() };
    this.steps.push(watched);
    if (step.kind !== 'expect') this.recorder.step = this.steps.length - 1;
    if (!step.locator || this.steps.length > MOST_STEPS_SURVEYED) return;
    // Beside the step and not before it, so that a green run does not wait for it.
    const stop = new AbortController();
    const done = surveyAround(step.locator, { timeout: 0, signal: stop.signal }).then(
      (survey) => (watched.survey = survey),
    );
    this.surveying = { done, stop };
  }

  /** A sign-in happens in some attempts and not in others, so once it has worked it is no part of the story. */
  forgetSteps(): void {
    this.steps.length = 0;
    this.recorder.forget();
  }

  async remember(): Promise<void> {
    if (this.steps.length === 0) return;
    await this.settle();
    const steps = this.steps.map(({ key, survey }, index) => ({ key, ...this.effectsOf(index), survey }));
    const { assets, server } = this.recorder;
    const noise = [...new Set(this.recorder.signals().map(({ signature }) => signature))];
    const memory: Memory = {
      schema: MEMORY_SCHEMA,
      id: this.id,
      ...this.redacted({ steps, noise, assets: [...assets], server }),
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
  async testify(scene: Scene): Promise<Evidence> {
    await this.settle();
    const memory = readMemory(memoryPath(this.rootDir, this.id));
    const green = alignSteps(this.redacted(this.steps.map(({ key }) => key)), memory?.steps ?? []);
    const cause = this.steps.findLastIndex(({ kind }, index) => kind !== 'expect' && index < this.steps.length - 1);
    // Loaded on a failure only.
    const { inspect } = require('./inspect') as typeof import('./inspect');
    const { changedNothing, ...found } = await inspect(scene, {
      recorder: this.recorder,
      memory,
      green: green.at(-1)?.survey,
      beforeCause: this.steps[cause]?.survey,
      secrets: this.secrets,
      testInfo: this.testInfo,
    });

    const first = Math.max(0, this.steps.length - STEPS_KEPT);
    const steps = this.steps.slice(first).map(({ ref }, offset): StepSeen => {
      const index = first + offset;
      const { key: _, survey: __, ...effects } = green[index] ?? { calls: [] };
      return {
        ref: ref(),
        ...this.effectsOf(index),
        ...(green[index] && { green: effects }),
        ...(index === cause && changedNothing && { changedNothing }),
      };
    });
    const noise = new Set(memory?.noise);
    const signals = this.redacted(this.recorder.signals((this.steps.at(-1)?.at ?? 0) + LATE_AFTER)).map((signal) => ({
      ...signal,
      step: Math.max(-1, signal.step - first),
      ...(noise.has(signal.signature) && { known: true as const }),
    }));
    return {
      ...this.redacted({ steps, ...found }),
      signals,
      remembered: memory !== undefined,
      ...(this.storedSession && { storedSession: true }),
    };
  }

  private get id(): string {
    const { project, file, titlePath } = this.testInfo;
    return memoryId(project.name, this.baseURL, relativePath(this.rootDir, file), titlePath.slice(1));
  }

  private redacted<T>(value: T): T {
    const ambient = secretsInEnvironment();
    return this.secrets.length + ambient.length === 0 ? value : redactAll(value, redactor(this.secrets, ambient));
  }

  private effectsOf(index: number): StepEffects {
    const { survey, path: own } = this.steps[index]!;
    const chosen = survey?.elements[survey.chosen ?? -1];
    // A click may end before its navigation does; the expectations after it wait for that.
    const next = this.steps.findIndex(({ kind }, later) => later > index && kind !== 'expect');
    const settled = next < 0 ? this.steps.at(-1)! : this.steps[next - 1]!;
    const arrived = this.steps[next]?.survey?.path;
    return {
      calls: [...(this.recorder.calls.get(index) ?? [])],
      path: arrived === undefined ? (settled.path ?? own) : routeOf(`http://host${arrived}`),
      used: chosen && describeLook(chosen),
    };
  }

  private endStep(): void {
    const last = this.steps.at(-1);
    if (last) last.path = routeOf(last.page.url());
    // A survey that has found its element is as good as done; one that is still looking would find a later page.
    const { stop } = this.surveying ?? {};
    if (stop) setTimeout(() => stop.abort(), 100).unref();
  }

  private async settle(): Promise<void> {
    this.endStep();
    await this.surveying?.done;
  }
}
