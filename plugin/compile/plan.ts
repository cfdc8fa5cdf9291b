// A compiled scenario file: its step map, and all that a run needs. Plain data, so nothing in it can become code.
import type { Json } from '../format/kit';
import type { Place, Problem } from '../format/problem';
import type { Scenario } from '../format/scenario';
import type { StepKind } from '../steps/definition';

export const PLAN_SCHEMA = 'provewright.step-map.v1';

/** The tag of exec, command and manual cases, by which their project finds them. It is a test's last. */
export const EXEC_TAG = '@exec';

export interface Plan {
  schema: typeof PLAN_SCHEMA;
  /** Changes with Provewright itself, and with what the config says of steps, roles and vars. */
  key: string;
  file: string;
  /** The YAML files and the specs that it was made from, each with its hash. */
  sources: Record<string, string | null>;
  /** Other files that it names. */
  needs: string[];
  title?: string;
  tests: PlannedTest[];
  /** The sign-in flow of each role that its tests use. */
  signIns: Record<string, StepList>;
  problems: Problem[];
}

export interface StepList {
  steps: PlannedStep[];
  /** Environment variables that the steps read. */
  secrets: string[];
  /** The user's fixtures that the steps need. */
  fixtures: string[];
}

export interface PlannedTest extends StepList, Place {
  id: string;
  title: string;
  tags: string[];
  lock?: string[];
  use?: Record<string, Json>;
  timeout?: number;
  skip?: string;
  manual?: string;
  platforms: NonNullable<Scenario['platforms']>;
  intent?: Scenario['intent_source'];
  spec?: string;
  criteria: string[];
  /** Those of them whose text has changed since `ac_hash` was written. */
  stale?: string[];
  /** The names that each of them quotes. */
  quoted?: Record<string, string[]>;
  role?: string;
  actors?: Record<string, string>;
  before: PlannedStep[];
  after: PlannedStep[];
  /** On an exec or command case, whose `steps` are its build, its programs and its requests. */
  case?: PlannedCase;
}

export interface PlannedCase {
  kind: 'exec' | 'command';
  files?: Record<string, string>;
  envAllowlist?: string[];
}

export interface PlannedStep extends Place {
  /** Its position in its own list, counted from 1. */
  index: number;
  kind: StepKind;
  ac: string | null;
  verb: string;
  title: string;
  note?: string;
  actor?: string;
  timeout?: number;
  args: Record<string, unknown>;
  steps?: PlannedStep[];
}

export function* everyStep(steps: PlannedStep[]): Generator<PlannedStep> {
  for (const step of steps) {
    yield step;
    yield* everyStep(step.steps ?? []);
  }
}
