// The loop's account of itself, as report.json and report.md.
import path from 'node:path';
import { redactAll } from '../../plugin/evidence/redact';
import { readCache, writeIfChanged } from '../../plugin/files';
import type { Failure } from '../../reporter/classification-schema';
import { plural } from '../../reporter/render/shared';
import { promptRedactor } from '../agents';
import { firstFailure, type Cause } from './causes';
import { BRANCH_PREFIX } from './checkout';
import { standingOf, stopReason, type Means } from './decide';
import { renderLoopMarkdown } from './report-markdown';
import { LOOP_SCHEMA, loopReportSchema, type Attempt, type CauseReport, type LoopReport } from './report-schema';
import type { Round } from './round';
import type { WorkingCopy } from './working-copy';

interface Ending extends Pick<LoopReport, 'lane' | 'agent'> {
  round: Round;
  means: Means;
  startedAt: number;
}

export function writeReport({ round, means, startedAt, lane, agent }: Ending): LoopReport {
  const { ledger, bench, iteration, notes, secrets } = round;
  const { copy } = bench;
  const { status, aborted_because, counts } = ledger.verdict.classification;
  const left = ledger.open();
  const redact = promptRedactor(secrets);
  const causes = ledger.causes.all.map((cause) =>
    describeCause(cause, left.includes(cause) ? standingOf(cause, means) : undefined, redact),
  );
  const calls = [...new Set(ledger.causes.all.flatMap(({ attempts }) => attempts))].filter(({ by }) => by !== 'heal');
  const costs = calls.flatMap(({ cost_usd }) => cost_usd ?? []);
  const gap = left.map((cause) => standingOf(cause, means)).find((standing) => 'gap' in standing);
  const isComplete = status !== 'aborted';
  const report: LoopReport = {
    schema: LOOP_SCHEMA,
    stop_reason: stopReason(left, means, { isComplete, hasFlaky: ledger.quarantined.size > 0 }),
    branch: copy.published ? copy.branch : null,
    summary: summarize(causes, ledger.quarantined.size, left.length === 0 ? aborted_because : undefined),
    run_id: copy.runId,
    base: copy.checkout.head,
    resumed_from: copy.resumedFrom ?? null,
    lane,
    agent,
    ...(gap && 'gap' in gap && { setup_gap: gap.gap }),
    iterations: iteration,
    agent_calls: calls.length,
    cost_usd: costs.length > 0 ? Number(costs.reduce((sum, cost) => sum + cost).toFixed(6)) : null,
    duration_ms: Date.now() - startedAt,
    counts,
    causes,
    quarantined: [...ledger.quarantined.values()].map((one) =>
      redactAll({ ...describeTest(one), reason: one.reason, suspect: one.suspect }, redact),
    ),
    commits: commitsOf(copy),
    notes: [...new Set(notes)].map(redact),
    report: path.join(copy.runDir, 'report.md'),
  };
  writeIfChanged(path.join(copy.runDir, 'report.json'), `${JSON.stringify(report, null, 2)}\n`);
  writeIfChanged(report.report, renderLoopMarkdown(report));
  return report;
}

/** What the resumed run tried in vain for the same tests. */
export function earlierAttempts({ resumedFrom, runDir }: WorkingCopy, cause: Cause): Attempt[] {
  const file = resumedFrom && path.join(runDir, '..', resumedFrom.slice(BRANCH_PREFIX.length), 'report.json');
  const titles = [...cause.failures.values()].map(({ title }) => title);
  return (loopReportSchema.safeParse(file && readCache(file)).data?.causes ?? [])
    .filter((old) => old.class === cause.class && old.tests.some(({ title }) => titles.includes(title)))
    .flatMap(({ attempts }) => attempts.filter(({ outcome }) => outcome !== 'committed' && outcome !== 'held'));
}

/** `standing` is left out for a cause that no test fails at any more. */
function describeCause(
  cause: Cause,
  standing: Pick<CauseReport, 'status' | 'note'> | undefined,
  redact: (text: string) => string,
): CauseReport {
  const { rule, reason } = firstFailure(cause);
  const waits = cause.attempts.at(-1)?.outcome === 'held';
  const { status, note } =
    standing ??
    (waits
      ? { status: 'open' as const, note: 'its fix is not on the branch, since its tests then fail at another fault' }
      : { status: 'fixed' as const, note: null });
  return {
    id: cause.id,
    class: cause.class,
    rule,
    reason: redact(reason),
    status,
    note: note && redact(note),
    tests: redactAll([...cause.failures.values()].map(describeTest), redact),
    attempts: cause.attempts.map(({ detail, said, diff, refusals, ...rest }) => ({
      ...rest,
      ...redactAll({ detail, said, refusals, diff }, redact),
    })),
  };
}

function describeTest({ title, project, file, line, rerun }: Failure) {
  return { title, project, file, line, rerun };
}

function commitsOf(copy: WorkingCopy): LoopReport['commits'] {
  const log = copy.published
    ? copy.git('log', '--reverse', '--format=%H %s', `${copy.checkout.head}..${copy.published}`)
    : '';
  return [...log.matchAll(/^(\w+) (.*)$/gm)].map(([, sha, subject]) => ({ sha: sha!, subject: subject! }));
}

function summarize(causes: CauseReport[], flaky: number, aborted: string | undefined): string {
  const fixed = causes.filter(({ status }) => status === 'fixed').length;
  const work =
    causes.length > 0 ? `${fixed} of ${plural(causes.length, 'cause')} fixed` : aborted ? undefined : 'nothing to fix';
  return [work, flaky > 0 && `${plural(flaky, 'flaky test')} quarantined`, aborted].filter(Boolean).join('; ');
}
