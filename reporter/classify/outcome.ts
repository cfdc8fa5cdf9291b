// What the classifier is given.
import type { FailOn } from '../../plugin/classes';
import type { PlannedTest } from '../../plugin/compile/plan';
import type { Criterion } from '../../plugin/format/criteria/criterion';
import type { AttemptRecord, ScenarioNote } from '../../plugin/run/records';
import type { StepKind } from '../../plugin/steps/definition';

export interface SpecCriteria {
  spec: string;
  criteria: Pick<Criterion, 'id' | 'text' | 'line'>[];
}

export type Citing = Pick<PlannedTest, 'id' | 'file' | 'line' | 'spec' | 'criteria' | 'stale' | 'manual' | 'skip'>;

export interface RunOutcomes {
  tests: Outcome[];
  /** Errors that belong to no test. */
  outside: Outcome[];
  stoppedEarly?: string;
  isShard: boolean;
  missingShards: string[];
  failOn?: FailOn[];
  /** The specs that the tests cite, and the scenarios outside this run that stand for their other criteria. */
  specs?: { all: SpecCriteria[]; unrun: Citing[] };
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
  warnings?: string[];
}

export interface Attempt extends AttemptRecord {
  /** Where code that is not a scenario's step threw. */
  place?: { file: string; line: number };
  thrown?: { message: string };
  /** The line of code that threw. */
  source?: string;
  /** That place is outside every test folder. */
  inProduct?: boolean;
  /** The evidence is only what Playwright's snapshot of the page shows. */
  fromSnapshot?: true;
  screenshot?: string;
  /** The Playwright call that failed in a hand-written spec. */
  call?: { kind: StepKind; title: string };
  /** The further errors of a spec that went on after this one. */
  later?: Attempt[];
  outsideTests?: true;
}
