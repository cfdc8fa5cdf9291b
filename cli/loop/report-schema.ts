// The loop report: what `provewright loop --json` prints, and report.json.
import { z } from 'zod';
import { CLASSES } from '../../plugin/classes';

export const LOOP_SCHEMA = 'provewright.loop.v1';

export const EXIT_CODES = {
  passed: 0,
  passed_with_flaky: 0,
  max_iterations: 1,
  no_progress: 1,
  guard_rejected: 1,
  agent_failed: 1,
  needs_review: 1,
  blocked_environment: 2,
} as const;

const count = z.int().min(0);
const cost = z.number().nullable().describe('In US dollars; null where no agent reported one');
const test = z.object({
  title: z.string(),
  project: z.string().nullable(),
  file: z.string().nullable().describe('Of the failing step, relative to the config'),
  line: z.int().nullable(),
  rerun: z.string(),
});

const attempt = z.object({
  iteration: z.int(),
  by: z.string().describe('`heal`, or the name of the agent'),
  outcome: z.enum([
    'committed',
    'held',
    'refused',
    'no_change',
    'did_not_fix',
    'broke_others',
    'cannot_fix',
    'agent_failed',
  ]),
  detail: z.string(),
  said: z.string().nullable().describe("The agent's last message"),
  refusals: z.array(z.object({ rule: z.string(), file: z.string(), line: z.int().optional(), reason: z.string() })),
  diff: z.string(),
  commit: z.string().nullable(),
  cost_usd: cost,
});

const cause = z.object({
  id: z.string(),
  class: z.enum(CLASSES),
  rule: z.string(),
  reason: z.string(),
  status: z.enum(['fixed', 'open', 'needs_review', 'blocked']),
  note: z.string().nullable().describe('Why it is left, and what a person can do'),
  tests: z.array(test),
  attempts: z.array(attempt),
});

export const loopReportSchema = z.object({
  schema: z.literal(LOOP_SCHEMA),
  stop_reason: z.enum(Object.keys(EXIT_CODES) as (keyof typeof EXIT_CODES)[]),
  branch: z.string().nullable().describe('Null where nothing was committed'),
  summary: z.string(),
  run_id: z.string(),
  base: z.string().describe('The commit that was checked out'),
  resumed_from: z.string().nullable(),
  lane: z.string().nullable(),
  agent: z.string().nullable(),
  setup_gap: z.object({ code: z.string(), message: z.string(), fix: z.string().optional() }).optional(),
  iterations: count,
  agent_calls: count,
  cost_usd: cost,
  duration_ms: count,
  counts: z
    .record(z.string(), count)
    .describe("Of the whole suite's run on the last commit, as in classification.json"),
  causes: z.array(cause),
  quarantined: z.array(test.extend({ reason: z.string(), suspect: z.enum(CLASSES).nullable() })),
  commits: z.array(z.object({ sha: z.string(), subject: z.string() })),
  notes: z.array(z.string()),
  report: z.string().describe('The path of report.md'),
});

export type LoopReport = z.output<typeof loopReportSchema>;
export type StopReason = LoopReport['stop_reason'];
export type CauseReport = z.output<typeof cause>;
export type Attempt = z.output<typeof attempt>;

export function loopReportJsonSchema() {
  return { ...z.toJSONSchema(loopReportSchema, { target: 'draft-7', io: 'input' }), title: 'Provewright loop report' };
}
