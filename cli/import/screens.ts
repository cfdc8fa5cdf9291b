// Converts qamesh.scenario.v1 and .v2, in which each screen is a test of its own.
import type { z } from 'zod';
import { relativePath } from '../../plugin/files';
import { kit } from '../../plugin/format/kit';
import { escapePattern } from '../../plugin/format/pattern';
import type { Source } from '../../plugin/format/source';
import { FINDERS, ROLES } from '../../plugin/format/target';
import { validate } from '../../plugin/format/validate';
import type { Converted, Surroundings } from './converted';
import { asLiteral, type Step } from './recording';
import { looksSecret } from './secrets';
import { toRaw, writeYaml } from './write-yaml';

export const SCREENS = ['qamesh.scenario.v1', 'qamesh.scenario.v2'];

const { map, text, filledText, oneOf } = kit;
const prose = text.nullable().optional();

const role = kit.scalar('a role', {}, (typed, refuse) =>
  ROLES.includes(typed.toLowerCase()) ? typed.toLowerCase() : refuse(`\`${typed}\` is not an ARIA role`),
);
const targetKeys = map({
  role,
  name: text,
  exact: kit.boolean,
  label: filledText,
  placeholder: filledText,
  text: filledText,
  test_id: filledText,
}).partial().shape;
const findersIn = (keys: object) => FINDERS.filter((key) => key in keys).length;
const ONE_FINDER = 'a target has exactly one of: role, label, placeholder, text, test_id';
const withTarget = <Shape extends z.ZodRawShape>(shape: Shape, fewest = 1) =>
  map({ ...targetKeys, ...shape })
    .refine((keys) => findersIn(keys) >= fewest && findersIn(keys) <= 1, ONE_FINDER)
    .refine((keys) => !('name' in keys) || 'role' in keys, '`name` goes with `role`');

const verbs = {
  expect_title: filledText,
  expect_url: filledText,
  expect_text: filledText,
  expect_role: map({ role, name: targetKeys.name, exact: targetKeys.exact }),
  expect_count: map({ role, name: targetKeys.name, count: kit.count }),
  click: withTarget({}),
  check: withTarget({}),
  fill: withTarget({ value: text.optional(), value_env: kit.envName.optional() }).refine(
    (keys) => !('value' in keys && 'value_env' in keys),
    'give `value` or `value_env`, not both',
  ),
  press: withTarget({ key: filledText }, 0),
  select: withTarget({ option: text }),
  wait_url: filledText,
};
const stepSchema = map({ ...verbs, ac: filledText, by: oneOf(['human', 'agent']), confirm: oneOf(['required']) })
  .partial()
  .refine(
    (step) => Object.keys(step).filter((key) => key in verbs).length === 1,
    `a step has exactly one of: ${Object.keys(verbs).join(', ')}`,
  );

const documentSchema = map({
  schema_version: oneOf(SCREENS),
  id: filledText,
  title: prose,
  journey: prose,
  origin: prose.refine((url) => !url || URL.canParse('/', url), 'this is not a URL'),
  intent_source: oneOf(['acceptance', 'recording', 'baseline']).optional(),
  spec: prose,
  recording_ref: prose,
  acceptance_refs: kit.z.array(filledText).nullable().optional(),
  screens: kit.z
    .array(map({ id: filledText, path: filledText, steps: kit.z.array(stepSchema).min(1, 'the screen has no steps') }))
    .min(1, 'the list of screens is empty')
    .refine((screens) => new Set(screens.map(({ id }) => id)).size === screens.length, 'two screens share an id'),
});

export type Screens = z.output<typeof documentSchema>;

export function readScreens(source: Source): Screens | undefined {
  return source.value === undefined ? undefined : validate(documentSchema, source.value, source, []);
}

/** `origin` is where it ran; `usual` is the one that `baseURL` stands for. */
export function convertScreens(
  read: Screens,
  { origin, usual, from }: { origin?: URL; usual?: string; from: string },
  { folder, id = read.id, specOf }: Surroundings,
): Converted {
  const prefix = origin?.pathname.replace(/\/$/, '') ?? '';
  const url = (written: string) => (written.startsWith('/') ? prefix + written : written);
  const recorded = read.intent_source === 'recording';
  const scenarios = read.screens.map((screen) => ({
    id: read.screens.length === 1 ? id : `${id}-${screen.id}`,
    title: screen.id,
    steps: [{ goto: url(screen.path) }, ...screen.steps.map((step) => convertStep(step, url))],
  }));
  const steps = read.screens.flatMap((screen) => screen.steps);
  const isCheck = (step: object) => Object.keys(step).some((key) => key.startsWith('expect_'));

  const spec = read.spec ? specOf(read.spec) : undefined;
  const fitsIntent = {
    acceptance: spec !== undefined && steps.filter(isCheck).every(({ ac }) => ac),
    baseline: steps.every(isCheck),
    recording: recorded,
  };
  const intent = read.intent_source && fitsIntent[read.intent_source] ? read.intent_source : undefined;
  const isElsewhere = origin !== undefined && origin.origin !== usual;
  const notes = [
    read.spec && !spec && `there is no specs/${read.spec}/acceptance.md, so \`spec\` is left out`,
    read.intent_source &&
      !intent &&
      `it is not what \`intent_source: ${read.intent_source}\` asks for, so that is left out`,
    steps.some(({ fill }) => fill?.value && looksSecret(JSON.stringify({ ...fill, value: undefined }))) &&
      'a password stands in it as `value`, as it did there; if it is a real one, write `value_env`',
    origin && !isElsewhere && `URLs are relative to ${origin.origin}, which \`use.baseURL\` stands for`,
  ].filter((note): note is string => !!note);
  const document = {
    title: read.title || id,
    tags: read.journey ? [asTag(read.journey)] : undefined,
    intent_source: intent,
    spec: spec && relativePath(folder, spec),
    acceptance_refs: read.acceptance_refs?.length ? read.acceptance_refs : undefined,
    use: isElsewhere ? { baseURL: origin.origin } : undefined,
    scenarios,
  };
  const heading = [
    `Imported from ${from}`,
    ...(read.recording_ref ? [`Recorded in ${read.recording_ref}`] : []),
    ...notes.map((note) => `Note: ${note}`),
  ];
  const unconfirmed = steps.filter(({ confirm }) => confirm).length;
  // The title of a group is read as it stands.
  const written = writeYaml(
    toRaw({ ...asLiteral(document), title: document.title }),
    heading,
    scenarios.map(() => []),
  );
  return { text: written, scenarios: scenarios.length, notes, problems: [], unconfirmed, isCandidate: unconfirmed > 0 };
}

export function asTag(name: string): string {
  return name.replace(/[\s@]+/g, '-');
}

function convertStep({ ac, by, confirm, ...step }: z.output<typeof stepSchema>, url: (path: string) => string): Step {
  return { ...convertVerb(step, url), ac, by, confirm };
}

function convertVerb(step: z.output<typeof stepSchema>, url: (path: string) => string): Step {
  const first = ({ name, ...keys }: { name?: string; role?: string }) => ({ ...keys, name: name || undefined, nth: 0 });
  if (step.expect_title) return { expect_title: { matches: escapePattern(step.expect_title) } };
  if (step.expect_url) return { expect_url: url(step.expect_url) };
  if (step.wait_url) return { wait_url: url(step.wait_url) };
  if (step.expect_text) return { expect: { css: 'body' }, contains: step.expect_text };
  if (step.expect_role) return { expect: first(step.expect_role) };
  if (step.expect_count) {
    const { role: counted, name, count } = step.expect_count;
    return { expect: { role: counted, name: name || undefined }, count };
  }
  if (step.fill) {
    const { value = '', value_env, ...target } = step.fill;
    return { fill: first(target), ...(value_env ? { value_env } : { value }) };
  }
  if (step.press) {
    const { key, ...target } = step.press;
    return { press: key, in: findersIn(target) > 0 ? first(target) : undefined };
  }
  if (step.select) {
    const { option, ...target } = step.select;
    return { select: first(target), option };
  }
  return step.click ? { click: first(step.click) } : { check: first(step.check!) };
}
