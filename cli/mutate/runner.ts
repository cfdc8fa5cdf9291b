// What the scheduler asks of a kind of scenario: run one without a mutant, and run some with one.
import type { ProjectConfig } from '../exec/load-config';
import type { ProjectPlace } from '../project/locate';
import type { Mutant } from './mutant';

export interface Runner {
  tests: MutationTest[];
  /** Fewer than were offered, where its tests cannot run side by side. */
  maxWorkers?: number;
  /** Where it can run mutants that have an `edit`: which of the tests depend on their file. */
  usersOf?(file: string, tests: MutationTest[], worker: number): Promise<MutationTest[]>;
  /** One run with no mutant. Each test gets two at first, and more later to see that its kills were no flakes. */
  dryRun(test: MutationTest, worker: number): Promise<DryRun>;
  /** Runs the tests in this order, and stops at the first that fails. */
  run(mutant: Mutant, tests: MutationTest[], worker: number): Promise<MutantRun>;
  /** Called once, however the run ends. */
  close(): Promise<void>;
}

/** Undefined where the project has no such scenarios. Throws a UserError for what it refuses. */
export type OpenRunner = (context: RunnerContext) => Promise<Runner | undefined>;

export interface RunnerContext {
  /** The user's own project, which is never written. */
  place: ProjectPlace;
  config: ProjectConfig;
  copies: Copies;
  mutants: Mutant[];
  /** Workers are numbered from 0. Each has one call in flight at most. */
  workers: number;
  /** Milliseconds after which something that took `usual` without a mutant counts as a hang. */
  timeLimit(usual: number): number;
  /** Waits until no other worker holds one of a scenario's `lock` names. */
  withLocks<T>(names: readonly string[] | undefined, work: () => Promise<T>): Promise<T>;
  /** Whether a Node program may be tried inside a warm process first. */
  rehearses: boolean;
  signal: AbortSignal;
}

export interface Copies {
  /** Instrumented and built. Until a runner is open it may work only here: the workers' copies are made from it. */
  template: string;
  /**
   * Gives the template its own packages. Through links, a build that generates code into one would write the user's,
   * and `tsc` could not name their types.
   */
  readyForBuild(): void;
  /** The counterpart of the config's folder in this worker's own copy. */
  folder(worker: number): string;
  /** Undoes what has been written in a worker's copy. */
  restore(worker: number): void;
}

export interface MutationTest {
  /** Unique, and the same on every machine. */
  id: string;
  title: string;
  /** Relative to the config. */
  file: string;
  line: number;
}

export interface DryRun {
  /** Why it failed, redacted. */
  failure?: string;
  /** In milliseconds. */
  duration: number;
  /** The ids of the mutants that it ran, with those that run while its page or server loads. */
  reached: Iterable<string>;
}

export type MutantRun = Verdict & {
  /** Where it took the tests out of order: those that passed. */
  passed?: MutationTest[];
};

type Verdict =
  | { status: 'Survived' }
  | { status: 'Killed' | 'Timeout'; test: MutationTest; reason: string }
  /** The test has begun to fail without a mutant too, and is to be set aside. */
  | { status: 'Unreliable'; test: MutationTest; reason: string }
  | { status: 'CompileError'; reason: string };
