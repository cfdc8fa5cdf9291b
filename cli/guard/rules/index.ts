// Every rule of the guard. To add one, add it to a file here, with a cheat and an honest fix in test/guard/corpus.
import type { Attempt, Refusal, Rule } from '../attempt';
import { detectionRules } from './detection';
import { onlyTargets } from './drift';
import { hardCodingRules } from './hard-coding';
import { placeRules } from './places';
import { scenarioRepairs } from './scenario-repairs';
import { specialCase } from './special-cases';
import { standInRules } from './stand-ins';
import { testRepairRules } from './test-repairs';

export const RULES: readonly Rule[] = [
  ...placeRules,
  onlyTargets,
  scenarioRepairs,
  ...testRepairRules,
  ...standInRules,
  ...detectionRules,
  specialCase,
  ...hardCodingRules,
];

const MOST_OF_ONE_RULE = 5;

export function judgeAttempt(attempt: Attempt): Refusal[] {
  return RULES.filter(({ jobs }) => jobs.includes(attempt.job)).flatMap(({ name, check }) => {
    const distinct = new Map(check(attempt).map((one) => [`${one.file} ${one.reason}`, one]));
    return [...distinct.values()].slice(0, MOST_OF_ONE_RULE).map((one) => ({ rule: name, ...one }));
  });
}
