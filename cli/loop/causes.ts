// The causes that the loop has met. A run numbers its own afresh, so here one is known by its tests and their steps.
import type { Failure } from '../../reporter/classification-schema';
import { testId } from '../heal/replay-request';
import type { Attempt } from './report-schema';

export interface Cause {
  id: string;
  class: Failure['class'];
  /** As they were last seen, by test. */
  failures: Map<string, Failure>;
  attempts: Attempt[];
  /** Why `heal` may not touch it; an agent may not either. */
  offLimits?: string;
  /** `heal` has had its turn. */
  healTried?: true;
}

export class Causes {
  readonly all: Cause[] = [];
  private readonly bySign = new Map<string, Cause>();

  /** The causes of these failures, in the order of their first. */
  of(failures: Failure[]): Cause[] {
    const groups = new Map<string, Failure[]>();
    for (const failure of failures) groups.set(failure.cause_id, [...(groups.get(failure.cause_id) ?? []), failure]);
    const found = new Set<Cause>();
    for (const group of groups.values()) {
      const cause = group.map((failure) => this.bySign.get(signOf(failure))).find(Boolean) ?? this.add(group[0]!);
      if (!found.has(cause)) cause.failures = new Map();
      found.add(cause);
      for (const failure of group) {
        cause.failures.set(testId(failure), failure);
        this.bySign.set(signOf(failure), cause);
      }
    }
    return [...found];
  }

  /** Adds the attempt to the cause of each of these failures, without taking them for all that it has. */
  record(attempt: Attempt, failures: Failure[]): void {
    const known = failures.flatMap((failure) => this.bySign.get(signOf(failure)) ?? []);
    const others = this.of(failures.filter((failure) => !this.bySign.has(signOf(failure))));
    for (const cause of new Set([...known, ...others])) cause.attempts.push(attempt);
  }

  private add(failure: Failure): Cause {
    const cause: Cause = { id: `c${this.all.length + 1}`, class: failure.class, failures: new Map(), attempts: [] };
    this.all.push(cause);
    return cause;
  }
}

export function firstFailure({ failures }: Cause): Failure {
  return [...failures.values()][0]!;
}

function signOf(failure: Failure): string {
  const { step, file, project, rule } = failure;
  return JSON.stringify([failure.class, testId(failure), file, step?.title, step?.index, project === null && rule]);
}
