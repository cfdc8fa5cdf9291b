// classification.json. The reporter imports only the types, so a run does not load zod for it.
import { z } from 'zod';
import { CLASSES } from '../plugin/classes';

const failureClass = z.enum(CLASSES);
const count = z.int().min(0);
const place = z.object({ file: z.string(), line: z.int() });
const criterionStatus = z.enum(['passed', 'failed', 'not_run', 'manual', 'stale', 'uncovered']);

const step = z
  .object({
    index: z.int().nullable().describe('Its position in its own list, counted from 1'),
    kind: z.enum(['goto', 'action', 'expect', 'data', 'custom', 'exec']),
    ac: z.string().nullable(),
    title: z.string(),
    phase: z.enum(['sign_in', 'before', 'steps', 'after']).optional(),
    callers: z.array(place).optional().describe('The steps that hold this one, nearest first'),
  })
  .nullable();

const failure = z.object({
  title: z.string(),
  project: z.string().nullable(),
  scenario_id: z.string().nullable(),
  file: z.string().nullable().describe('Of the failing step, relative to the config'),
  line: z.int().nullable(),
  step,
  blamed: place.extend({ step }).optional().describe('The earlier step that went wrong, where there is one'),
  class: failureClass,
  confidence: z.enum(['high', 'medium', 'low']),
  rule: z.string(),
  reason: z.string(),
  expected: z.string().nullable(),
  received: z.string().nullable(),
  evidence: z.array(
    z.object({ kind: z.string(), detail: z.string(), step: z.int().optional(), third_party: z.boolean().optional() }),
  ),
  cause_id: z.string(),
  suspect: failureClass.nullable().describe('On flaky: the class that the failed attempt pointed to'),
  heal: z.object({ target: z.unknown(), score: z.number() }).nullable(),
  rerun: z.string(),
});

const exploration = z
  .object({
    device: z.string(),
    seed: z.int().optional(),
    steps: count,
    screens: z.array(z.object({ title: z.string(), path: z.string(), depth: count, findings: count })),
    edges: z.array(z.object({ from: count, to: count, label: z.string() })).describe('By position in `screens`'),
    next: z.array(z.string()).describe('What to do next'),
  })
  .describe('In the report of `provewright explore` and `plan --run`');

export const classificationSchema = z.object({
  schema: z.literal('provewright.classification.v1'),
  status: z.enum(['passed', 'passed_with_flaky', 'failed', 'aborted']),
  aborted_because: z.string().optional(),
  ok: z.boolean().describe('Whether the run passes, given failOn'),
  counts: z.record(z.enum(['passed', 'skipped', 'manual', 'partial', 'not_run', ...CLASSES]), count),
  failures: z.array(failure),
  causes: z.array(z.object({ id: z.string(), class: failureClass, reason: z.string(), tests: count })),
  exploration: exploration.optional(),
  warnings: z
    .array(
      z.object({
        message: z.string(),
        tests: z.array(z.object({ title: z.string(), project: z.string().nullable() })),
      }),
    )
    .optional()
    .describe('What a person should know of tests that may have passed'),
  criteria: z.array(
    z.object({
      spec: z.string(),
      id: z.string(),
      status: criterionStatus,
      text: z.string().nullable().describe('Null, like `line`, where the spec could not be read'),
      line: z.int().nullable(),
      scenarios: z.array(place.extend({ id: z.string(), status: criterionStatus })),
    }),
  ),
});

export type Classification = z.output<typeof classificationSchema>;
export type Exploration = z.output<typeof exploration>;
export type Failure = z.output<typeof failure>;

export function classificationJsonSchema() {
  // As input, objects are open: later versions may add fields.
  return {
    ...z.toJSONSchema(classificationSchema, { target: 'draft-7', io: 'input' }),
    title: 'Provewright classification',
  };
}
