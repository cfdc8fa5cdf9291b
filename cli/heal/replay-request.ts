// What a replay asks of its reporter, and what it learns. Both cross a process boundary.
import type { Failure } from '../../reporter/classification-schema';
import type { Outcome } from '../../reporter/classify/outcome';

/** Names the folder that holds the request, and gets the answers. */
export const FOLDER_VARIABLE = 'PROVEWRIGHT_REPLAY';

export interface Line {
  /** Relative to the config. */
  file: string;
  /** By default, any. */
  line?: number;
}

export interface ReplayRequest {
  /** By default, all tests run. */
  only?: {
    tests: string[];
    /** Also every scenario that has a step at one of these lines. */
    lines?: Line[];
  };
  /** A scenario whose action's target has moved gets no second attempt: its heal will be replayed in any case. */
  hasty?: boolean;
}

export interface TestFacts {
  id: string;
  title: string;
  file: string | null;
  state: Outcome['state'];
  spec?: string;
  criteria: string[];
  /** The positions in `lines` of those that are its own. */
  uses: number[];
  /** The variables that it reads, which are secret. */
  variables: string[];
}

/** The same from run to run, also after an edit has moved the test to another line. */
export function testId({ project, title, rerun }: Pick<Failure, 'project' | 'title' | 'rerun'>): string {
  return JSON.stringify([project, title, rerun.replace(/:\d+(?='?( |$))/, '')]);
}
