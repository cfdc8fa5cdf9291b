// The edits that failures ask for: one for each target, however many tests meet it.
import type { Target } from '../../plugin/format/target';
import { stepsByVerb } from '../../plugin/steps/registry';
import type { Failure } from '../../reporter/classification-schema';
import { fitsTitle, newTarget } from './new-target';
import { YamlFile, type NodePath } from './yaml-file';

export interface Edit {
  file: string;
  /** Of the step, when the edit was proposed. */
  line: number;
  path: NodePath;
  verb: string;
  from: Target;
  to: Target;
  score: number;
  /** The failures that asked for it, by test. */
  failures: Map<string, Failure>;
}

/** Why a drift is left as it is. */
export interface Reason {
  code:
    | 'no_new_target'
    | 'not_a_scenario'
    | 'needs_accept'
    | 'not_allowed'
    | 'quoted_name'
    | 'did_not_help'
    | 'could_not_run';
  message: string;
}

export function isInYaml({ file }: Failure): boolean {
  return /\.(scenario|flow)\.ya?ml$/.test(file ?? '');
}

/** Whether the file still has the step that failed, where it was. */
export function isCurrent(failure: Failure, text: string): boolean {
  const yaml = YamlFile.of(text);
  const path = yaml.stepAt(failure.line!, failure.step?.index)?.targetPath;
  return path !== undefined && fitsTitle(yaml.targetAt(path), failure.step!.title);
}

/** `accepts` says whether a person lets this expectation's target change. */
export function propose(
  [id, failure]: [string, Failure],
  read: (file: string) => string,
  accepts: (failure: Failure) => boolean,
): Edit | Reason {
  const { heal, step, file, line } = failure;
  if (!heal || !step) return { code: 'no_new_target', message: 'no other target can stand in' };
  if (!isInYaml(failure)) return { code: 'not_a_scenario', message: 'it is in a hand-written spec' };
  const yaml = YamlFile.of(read(file!));
  const { verb, targetPath: path } = yaml.stepAt(line!, step.index) ?? {};
  if (!verb || !path) return { code: 'not_allowed', message: 'there is no such step at that line' };
  // By the file's own verb, since the verdict may be of another version of it.
  if (stepsByVerb.get(verb)!.kind !== 'action' && !accepts(failure)) {
    return { code: 'needs_accept', message: "an expectation's target changes only on a person's word" };
  }
  if (yaml.repeatedUnder(path).some((key) => key !== 'in' && stepsByVerb.get(key)?.kind !== 'action')) {
    return { code: 'not_allowed', message: 'an alias repeats this target in what is not an action' };
  }
  const from = yaml.targetAt(path);
  const found = newTarget(from, heal.target as Target, verb, step.title);
  if ('refusal' in found) return { code: 'not_allowed', message: found.refusal };
  const failures = new Map([[id, failure]]);
  return { file: file!, line: line!, path, verb, from, to: found.target, score: heal.score, failures };
}

/** For each target the likeliest edit, with all the failures that agree on it. */
export function oneForEachTarget(edits: Edit[]): Edit[] {
  const chosen = new Map<string, Edit>();
  for (const edit of edits.toSorted((a, b) => b.score - a.score)) {
    const first = chosen.get(placeKey(edit));
    if (!first) chosen.set(placeKey(edit), edit);
    else if (editKey(first) === editKey(edit)) for (const entry of edit.failures) first.failures.set(...entry);
  }
  return [...chosen.values()];
}

export function editKey(edit: Edit): string {
  return placeKey(edit) + JSON.stringify(edit.to);
}

function placeKey({ file, path }: Edit): string {
  return JSON.stringify([file, path]);
}
