// A step that a walk has made up, in the form that a scenario's steps are run in.
import type { PlannedStep } from '../../plugin/compile/plan';
import { stepSchema } from '../../plugin/compile/read-step';
import { stepsByVerb } from '../../plugin/steps/registry';
import type { Step } from '../import/recording';
import { toRaw } from '../import/write-yaml';

export function planned(step: Step, timeout?: number): PlannedStep {
  const definition = stepsByVerb.get(Object.keys(step)[0]!)!;
  const { verb, kind } = definition;
  const args = stepSchema(definition).parse(toRaw(step));
  const title = `${verb} ${definition.title?.(args) ?? ''}`.trim();
  return { file: 'explore', line: 1, column: 1, index: 1, kind, ac: null, verb, title, timeout, args };
}
