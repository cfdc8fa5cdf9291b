// What a walk found, as candidate scenarios and as a run's reports.
import path from 'node:path';
import { CLASSES } from '../../plugin/classes';
import { digest, relativePath } from '../../plugin/files';
import type { Platform } from '../../plugin/format/target';
import type { Classification, Failure } from '../../reporter/classification-schema';
import { asLiteral } from '../import/recording';
import { toRaw, writeYaml } from '../import/write-yaml';
import type { Trouble } from './app';
import type { Explored } from './explore-job';
import { planned } from './planned';
import type { Reproduction } from './reproduce';

/** Without `isReproduced`, there was no time to try. */
export type Found = Trouble & Partial<Reproduction> & Pick<Reproduction, 'steps'>;

export interface Candidate {
  finding: Found;
  id: string;
  /** Absolute. */
  file: string;
  text: string;
}

export const PROMOTE =
  'Promote a candidate to keep it as a test. It fails until the fault is fixed; `provewright loop` can try.';

/** What a dead end lacks. */
const ANY_CONTROL = {
  css: ':is(a[href], button, input, select, textarea, [role=button], [role=link]):visible',
  nth: 0,
};

/** It is named by its signature, so that another walk which meets the same fault names the same file. */
export function candidateOf(finding: Found, platform: Platform, folder: string, role: string | undefined): Candidate {
  const { kind, summary, signature, isReproduced } = finding;
  const id = `${kind.replace('_', '-')}-${digest(signature).slice(0, 6)}`;
  const lacking = { expect: platform === 'web' ? ANY_CONTROL : { text: { matches: '.' }, nth: 0 } };
  const taken = kind === 'dead_end' ? [...finding.steps, lacking] : finding.steps;
  // An app may crash as it starts.
  const steps = taken.length > 0 ? taken : [{ launch_app: null }];
  const platforms = platform === 'web' ? undefined : [platform];
  const document = { id, title: asLiteral(summary), intent_source: 'inferred', platforms, as: role, steps };
  const heading = [
    'Found by Provewright. It fails for as long as the fault is there.',
    ...(isReproduced ? [] : [`Note: ${caveat(finding)}`]),
  ];
  return {
    finding,
    id,
    file: path.join(folder, `${id}.candidate.yaml`),
    text: writeYaml(toRaw(document), heading, []),
  };
}

export function caveat({ isReproduced }: Found): string | undefined {
  if (isReproduced) return undefined;
  return isReproduced === false ? 'these steps did not bring it about a second time' : 'there was no time to shrink it';
}

export function failureOf(
  { finding, id, file, text }: Candidate,
  cause: string,
  project: string,
  rootDir: string,
): Failure {
  const shown = relativePath(rootDir, file);
  const isSure = finding.isReproduced && finding.kind !== 'dead_end';
  return {
    title: finding.summary,
    project: project || null,
    scenario_id: id,
    file: shown,
    line: text.split('\n').findLastIndex((line) => line.startsWith('  - ')) + 1,
    step: null,
    class: finding.isReproduced === false ? 'unknown' : 'product_defect',
    confidence: isSure ? 'high' : 'low',
    rule: `explore-${finding.kind.replace('_', '-')}`,
    reason: [finding.summary, caveat(finding)].filter(Boolean).join('; '),
    expected: null,
    received: null,
    evidence: finding.steps.map((step, at) => ({ kind: `step ${at + 1}`, detail: planned(step).title })),
    cause_id: cause,
    suspect: null,
    heal: null,
    rerun: rerunOf(shown),
  };
}

export function rerunOf(file: string): string {
  return `npx provewright promote ${file} && npx playwright test ${file.replace('.candidate.', '.scenario.')}`;
}

export function classificationOf(explored: Explored, candidates: Candidate[], rootDir: string): Classification {
  const { device, seed, steps, screens, edges, ending, project } = explored;
  const failures = candidates.map((candidate, index) => failureOf(candidate, `c${index + 1}`, project, rootDir));
  const whyNot = ending === 'cut_short' ? 'the walk was cut short' : steps < 2 ? 'there was nothing to try' : undefined;
  const status = failures.length > 0 ? 'failed' : whyNot ? 'aborted' : 'passed';
  const byClass = CLASSES.map((name) => [name, failures.filter((failure) => failure.class === name).length]);
  const counts = { passed: Number(status === 'passed'), skipped: 0, manual: 0, partial: Number(!!whyNot), not_run: 0 };
  const next = [
    failures.length > 0 && PROMOTE,
    ending === 'exhausted'
      ? 'Every control that could be reached was tried.'
      : 'Not everything was tried: raise --max-steps or --duration.',
    explored.blocked.length > 0 &&
      `Left alone: ${explored.blocked
        .map(([name, danger]) => `"${name}" (${danger.replace('_', ' ')})`)
        .slice(0, 20)
        .join(', ')}.`,
    `Repeat this walk with --seed ${seed}.`,
  ].filter((line) => line !== false);
  return {
    schema: 'provewright.classification.v1',
    status,
    ...(status === 'aborted' && { aborted_because: whyNot }),
    ok: status === 'passed',
    counts: { ...counts, ...Object.fromEntries(byClass) } as Classification['counts'],
    failures,
    causes: failures.map((failure) => ({
      id: failure.cause_id,
      class: failure.class,
      reason: failure.reason,
      tests: 1,
    })),
    criteria: [],
    exploration: { device, seed, steps, screens, edges, next },
  };
}
