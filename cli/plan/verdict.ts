// What the flows that ran came to, as any run's classification. Pure.
import { CLASSES } from '../../plugin/classes';
import type { Classification, Failure } from '../../reporter/classification-schema';
import { failureOf, PROMOTE, rerunOf, type Candidate } from '../explore/findings';
import { planned } from '../explore/planned';
import { screenMap } from '../explore/screen-map';
import { describeStep, type PlannedFlow } from './flow';
import type { Played } from './play';
import type { Ran } from './run-job';

export interface Result extends Played {
  flow: PlannedFlow;
  /** Its candidate, relative to the config. */
  file?: string;
}

export function classify(
  results: Result[],
  found: Candidate[],
  { project, device }: Ran,
  rootDir: string,
): Classification {
  const failed = results.filter(({ status }) => status === 'failed');
  const causeOf = ({ trouble, reason }: Result) => trouble?.signature ?? reason;
  const causes = [...new Set(failed.map(causeOf))];
  const failures = failed.map((result): Failure => {
    const cause = `c${causes.indexOf(causeOf(result)) + 1}`;
    const candidate = found.find(({ finding }) => finding.signature === result.trouble?.signature);
    return candidate
      ? { ...failureOf(candidate, cause, project, rootDir), title: result.flow.title }
      : missedText(result, cause, project);
  });
  const count = (wanted: Played['status']) => results.filter(({ status }) => status === wanted).length;
  const unfinished = results.filter(({ status }) => status === 'partial' || status === 'not_run');
  const status = unfinished.length > 0 || results.length === 0 ? 'aborted' : failed.length > 0 ? 'failed' : 'passed';
  const byClass = Object.fromEntries(
    CLASSES.map((name) => [name, failures.filter((one) => one.class === name).length]),
  );
  const counts = {
    passed: count('passed'),
    skipped: 0,
    manual: 0,
    partial: count('partial'),
    not_run: count('not_run'),
  };
  const unrun = unfinished.map(({ flow, not_run }) => `flow ${flow.number}: ${not_run.map(describeStep).join(', ')}`);
  return {
    schema: 'provewright.classification.v1',
    status,
    ...(status === 'aborted' && { aborted_because: `these steps did not run: ${unrun.join('; ')}` }),
    ok: status === 'passed',
    counts: { ...counts, ...byClass } as Classification['counts'],
    failures,
    causes: causes.map((_, index) => {
      const own = failures.filter(({ cause_id }) => cause_id === `c${index + 1}`);
      return { id: own[0]!.cause_id, class: own[0]!.class, reason: own[0]!.reason, tests: own.length };
    }),
    criteria: [],
    exploration: {
      device,
      steps: results.flatMap(({ taken }) => taken).length,
      ...screenMap(
        results.flatMap(({ seen }) => seen),
        failed.map(({ seen }) => seen.at(-1) ?? {}),
      ),
      next: [...(failed.length > 0 ? [PROMOTE] : []), '`npx provewright explore` tries what these flows did not.'],
    },
  };
}

function missedText({ flow, file, reason, taken }: Result, cause: string, project: string): Failure {
  return {
    title: flow.title,
    project: project || null,
    scenario_id: flow.id,
    file: file!,
    line: null,
    step: null,
    class: 'product_defect',
    // Fake values may be the reason why a text does not show.
    confidence: 'medium',
    rule: 'plan-expectation',
    reason: reason!,
    expected: null,
    received: null,
    evidence: taken.map(({ ac: _, ...step }, at) => ({ kind: `step ${at + 1}`, detail: planned(step).title })),
    cause_id: cause,
    suspect: null,
    heal: null,
    rerun: rerunOf(file!),
  };
}
