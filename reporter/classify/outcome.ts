// What the classifier is given.
import type { AttemptRecord, ScenarioNote } from '../../plugin/run/records';
import type { StepKind } from '../../plugin/steps/definition';

export interface RunOutcomes {
  tests: Outcome[];
  /** Errors that belong to no test. */
  outside: Outcome[];
  stoppedEarly?: string;
  isShard: boolean;
}

export interface Outcome {
  title: string;
  project: string | null;
  file: string | null;
  line: number | null;
  scenario?: ScenarioNote;
  state: 'passed' | 'flaky' | 'failed' | 'skipped' | 'manual' | 'partial' | 'not_run';
  /** The failed ones. */
  attempts: Attempt[];
  rerun: string;
}

export interface Attempt extends AttemptRecord {
  /** Where code that is not a scenario's step threw. */
  place?: { file: string; line: number };
  thrown?: { name: string; message: string };
  /** The Playwright call that failed in a hand-written spec. */
  call?: { kind: StepKind; title: string };
  outsideTests?: true;
}
