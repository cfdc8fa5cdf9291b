// Reads qamesh.recording.v1: one JSON object a line, written by whoever drove the browser.
import { z } from 'zod';
import { escapePattern } from '../../plugin/format/pattern';
import { NoStep, noStep, type Recording, type Step } from './recording';

export const RECORDING = 'qamesh.recording.v1';

const MOST_BRACKETS = 200;

const text = z.union([z.string(), z.number().transform(String)], { error: 'it must be text' });
const words = text.pipe(z.string().min(1, 'it is empty'));
const target = z.union([z.string(), z.record(z.string(), z.unknown())], { error: 'it must be a target' });
const common = z.looseObject({
  by: z.enum(['human', 'agent'], { error: 'it must be "human" or "agent"' }),
  ac: z.string().nullish(),
});

function kind<Shape extends z.ZodRawShape>(shape: Shape, toStep: (event: z.output<z.ZodObject<Shape>>) => Step) {
  return (event: unknown) => toStep(read(z.strictObject(shape), event));
}

const KINDS = new Map<string, (event: unknown) => Step>([
  ['action goto', kind({ url: words }, ({ url }) => ({ goto: url }))],
  ['action click', kind({ target }, (event) => ({ click: event.target }))],
  ['action check', kind({ target }, (event) => ({ check: event.target }))],
  [
    'action fill',
    kind({ target, value: text.optional(), value_env: words.optional() }, ({ target: fill, ...value }) => ({
      fill,
      ...value,
    })),
  ],
  [
    'action press',
    kind({ key: words, target: target.optional() }, (event) => ({ press: event.key, in: event.target })),
  ],
  ['action select', kind({ target, option: text }, (event) => ({ select: event.target, option: event.option }))],
  ['expect text', kind({ value: words }, ({ value }) => ({ expect: value }))],
  ['expect title', kind({ value: words }, ({ value }) => ({ expect_title: { matches: escapePattern(value) } }))],
  ['expect url', kind({ url: words }, ({ url }) => ({ expect_url: url }))],
  // It says that there is such an element, and there may be several.
  [
    'expect role',
    kind({ target: z.record(z.string(), z.unknown()) }, (event) => ({
      expect: { ...event.target, nth: event.target.nth ?? 0 },
    })),
  ],
]);

export function readJsonLines(content: string): Recording {
  const recording: Recording = { tests: [{ steps: [] }], unconverted: [], notes: [] };
  for (const [index, line] of content.split('\n').entries()) {
    try {
      const step = line.trim() ? stepOf(line) : undefined;
      if (step) recording.tests[0]!.steps.push({ line: index + 1, step });
    } catch (error) {
      if (!(error instanceof NoStep)) throw error;
      recording.unconverted.push({ line: index + 1, message: error.message });
    }
  }
  return recording;
}

function stepOf(line: string): Step | undefined {
  const { schema_version: version = RECORDING, ...event } = objectIn(line);
  if (version !== RECORDING) noStep(`\`schema_version\` must be ${RECORDING}`);
  if (Object.keys(event).length === 0) return undefined;
  const { by, ac, action, expect, ...keys } = read(common, event);
  if ((action === undefined) === (expect === undefined)) noStep('an event has one of `action` and `expect`');
  const [family, name] = action === undefined ? ['expect', expect] : ['action', action];
  const known = [...KINDS.keys()].flatMap((key) => (key.startsWith(family) ? key.split(' ')[1] : []));
  const convert = KINDS.get(`${family} ${String(name)}`) ?? noStep(`\`${family}\` is one of: ${known.join(', ')}`);
  const needsPerson = family === 'expect' && by === 'agent' && !ac?.trim();
  return { ...convert(keys), ac: ac?.trim() || undefined, by, confirm: needsPerson ? 'required' : undefined };
}

function objectIn(line: string): Record<string, unknown> {
  if (line.replace(/"(?:[^"\\]|\\.)*"|[^[{]/g, '').length > MOST_BRACKETS) noStep('it is nested too deeply');
  let value: unknown;
  try {
    value = JSON.parse(line);
  } catch {
    // The parser's own message would quote the line, which may hold a password.
  }
  const isObject = typeof value === 'object' && value !== null && !Array.isArray(value);
  return isObject ? (value as Record<string, unknown>) : noStep('each line must be one whole JSON object');
}

function read<T>(schema: z.ZodType<T>, event: unknown): T {
  const { data, error } = schema.safeParse(event);
  const [issue] = error?.issues ?? [];
  if (!issue) return data!;
  if (issue.code === 'unrecognized_keys') noStep(`this kind of event has no \`${issue.keys[0]}\``);
  const key = String(issue.path[0]);
  return noStep(key in (event as object) ? `\`${key}\` is wrong: ${issue.message}` : `\`${key}\` is missing`);
}
