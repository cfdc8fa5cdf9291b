// How far a test came before it failed, in a form that outlasts an edit of its files.
import type { Failure } from '../../reporter/classification-schema';
import { YamlFile } from './yaml-file';

/** From the phase inwards: the position of each step that holds the failing one, and its own. */
export type Course = number[];

const PHASES = ['sign_in', 'before', 'steps', 'after'];

/** `read` gives a file's text as the run saw it. Empty where the failure is at no step. */
export function courseOf({ step, file, line }: Failure, read: (file: string) => string): Course {
  if (!step) return [];
  // A hand-written spec has only lines.
  if (!/\.ya?ml$/.test(file ?? '')) return [line ?? 0];
  const callers = (step.callers ?? []).map((caller) => YamlFile.of(read(caller.file)).stepAt(caller.line)?.index ?? 0);
  return [PHASES.indexOf(step.phase ?? 'steps'), ...callers.toReversed(), step.index ?? 0];
}

/** Above 0 where `now` is further on than `before`. */
export function compareCourses(now: Course, before: Course): number {
  if (now.length === 0 || before.length === 0) return now.length === before.length ? 0 : -1;
  return now.map((position, depth) => position - (before[depth] ?? position)).find(Boolean) ?? 0;
}
