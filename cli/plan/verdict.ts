// What the flows that ran came to, as any run's classification. Pure.
import { CLASSES } from '../../plugin/classes';
import type { Classification, Failure } from '../../reporter/classification-schema';
import { planned } from '../explore/planned';
import { describeStep, type PlannedFlow } from './flow';
import type { Played } from './play';
import type { Ran } from './run-job';

export interface Result extends Played {
  flow: PlannedFlow;
  /** Its candidate, relative to the config. */
  file?: string;
}

export function classify(results: Result[], { project, device }: Ran): Classification {
  const failed = results.filter(({ status }) => status === 'failed');
  const signatures = [...new Set(failed.map(({ trouble }) => trouble!.signature))];
  const failures = failed.map(({ flow, file, reason, trouble, taken }): Failure => ({
    title: flow.title,
    project: project || null,
    scenario_id: flow.id,
    file: file ?? null,
    line: null,
    step: null,
    class: 'product_defect',
    // Fake values may be the reason why a text does not show.
    confidence: trouble!.kind === 'expectation' ? 'medium' : 'high',
    rule: `plan-${trouble!.kind.replace('_', '-')}`,
    reason: reason!,
    expected: null,
    received: null,
    evidence: [
      { kind: 'device', detail: device },
      ...taken.map(({ ac: _, ...step }, at) => ({ kind: `step ${at + 1}`, detail: planned(step).title })),
    ],
    cause_id: `c${signatures.indexOf(trouble!.signature) + 1}`,
    suspect: null,
    heal: null,
    rerun: `npx provewright plan --run --flows ${flow.number}`,
  }));
  const count = (wanted: Played['status']) => results.filter(({ status }) => status === wanted).length;
  const unfinished = results.filter(({ status }) => status === 'partial' || status === 'not_run');
  const status = unfinished.length > 0 || results.length === 0 ? 'aborted' : failed.length > 0 ? 'failed' : 'passed';
  const byClass = Object.fromEntries(CLASSES.map((name) => [name, name === 'product_defect' ? failed.length : 0]));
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
    causes: signatures.map((_, index) => {
      const own = failures.filter(({ cause_id }) => cause_id === `c${index + 1}`);
      return { id: own[0]!.cause_id, class: own[0]!.class, reason: own[0]!.reason, tests: own.length };
    }),
    criteria: [],
  };
}
