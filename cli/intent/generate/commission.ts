// What both stages of `generate` work from.
import type { Criterion } from '../../../plugin/format/criteria/criterion';
import type { Agent } from '../../agents';
import type { BrowseOptions } from '../../browse/browse';
import type { ProjectPlace } from '../../project/locate';
import type { Question } from '../questions';
import type { Spec } from '../spec';

export interface Commission {
  place: ProjectPlace;
  spec: Spec;
  /** The criteria that need scenarios, and the questions about them. */
  intent: { criteria: Criterion[]; questions: Question[] };
  /** Where the candidates go. */
  folder: string;
  agent: Agent;
  browser: BrowseOptions;
  /** Other folders that hold the code. */
  hidden?: string[];
  secrets?: string[];
  signal: AbortSignal;
}
