// Every verb: the built-in ones, and a project's own.
import { actSteps } from './act';
import { controlSteps } from './control';
import { dataSteps } from './data';
import type { StepDefinition } from './definition';
import { expectSteps } from './expect';
import { goSteps } from './go';
import { phoneSteps } from './phone';

export const builtInSteps: readonly StepDefinition[] = [
  ...goSteps,
  ...actSteps,
  ...expectSteps,
  ...dataSteps,
  ...controlSteps,
  ...phoneSteps,
];

export const stepsByVerb = new Map(builtInSteps.map((definition) => [definition.verb, definition]));

export function projectSteps(): StepDefinition[] {
  return [...stepsByVerb.values()].slice(builtInSteps.length);
}
