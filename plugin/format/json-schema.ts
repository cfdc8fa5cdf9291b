// The format as JSON Schema, so that an editor completes and checks the YAML.
import { z } from 'zod';
import { stepSchema } from '../compile/read-step';
import { PLAYWRIGHT_OPTIONS } from '../compile/use-options';
import { builtInSteps } from '../steps/registry';
import { kit } from './kit';
import { BODIES, commonStepKeys, flowSchema, listKeys, scenarioSchema } from './scenario';

type JsonSchema = z.core.JSONSchema.BaseSchema;

const HOLE = String.raw`\$\{[^{}]+\}`;
const QUOTED: Record<string, string> = {
  integer: String.raw`-?\d+`,
  number: String.raw`-?\d+(\.\d+)?`,
  boolean: '[Tt]rue|TRUE|[Ff]alse|FALSE',
};

export function scenarioJsonSchema(): JsonSchema {
  const scenario = scenarioSchema.meta({ id: 'scenario', oneOf: BODIES.map((body) => ({ required: [body] })) });
  const list = kit
    .map({ ...listKeys, scenarios: z.array(scenario).min(1) })
    .partial()
    .meta({ id: 'list' });
  const choice = { if: { required: ['scenarios'] }, then: ref('list'), else: ref('scenario') };
  return document('Provewright scenario', z.tuple([scenario, list]), choice);
}

export function flowJsonSchema(): JsonSchema {
  return document('Provewright flow', flowSchema.meta({ id: 'flow' }), { allOf: [ref('flow')] });
}

function document(title: string, parts: z.ZodType, root: object): JsonSchema {
  const steps = builtInSteps.map((step) =>
    stepSchema(step).meta({ id: `${step.verb}_step`, description: step.summary }),
  );
  const { $schema, definitions = {} } = z.toJSONSchema(z.tuple([parts, ...steps]), {
    target: 'draft-7',
    io: 'input',
    unrepresentable: 'any',
    override: ({ jsonSchema }) => {
      // zod writes the empty tuple as `items: []`, which is not a valid schema.
      if (Array.isArray(jsonSchema.items) && jsonSchema.items.length === 0) jsonSchema.items = false;
      widen(jsonSchema);
      const use = jsonSchema.properties?.use;
      if (typeof use === 'object') use.properties = Object.fromEntries(PLAYWRIGHT_OPTIONS.map((name) => [name, {}]));
    },
  }) as JsonSchema & { definitions?: Record<string, unknown> };

  return { $schema, title, type: 'object', ...root, definitions: { ...definitions, step: anyStep() } };
}

/** The verb picks the keys, so that an editor names the wrong key and not thirty steps that do not fit. */
function anyStep() {
  const verbs = builtInSteps.map(({ verb }) => verb);
  const takesNothing = builtInSteps.filter((step) => stepSchema(step).safeParse({ [step.verb]: null }).success);
  // Any other verb may be a project's own, from defineStep, unless it is plainly a slip for one of ours.
  const slips = verbs.map((verb) => ({ verb, words: slipsOf(verb).filter((slip) => !verbs.includes(slip)) }));
  const anyOfThese = (words: string[]) => `^(${words.join('|')})$`;
  const ownVerb = {
    pattern: '^[^\\s:]+$',
    not: { pattern: anyOfThese([...verbs, ...slips.flatMap(({ words }) => words)]) },
  };
  const ownStep = {
    not: { propertyNames: { enum: [...Object.keys(commonStepKeys), 'as'] } },
    errorMessage: 'This step has no verb.',
    patternProperties: Object.fromEntries(
      slips.map(({ verb, words }) => [anyOfThese(words), { not: {}, errorMessage: `Did you mean \`${verb}\`?` }]),
    ),
  };
  return {
    if: { type: 'string' },
    then: { anyOf: [{ enum: takesNothing.map(({ verb }) => verb) }, ownVerb] },
    else: {
      type: 'object',
      properties: Object.fromEntries(builtInSteps.map(({ verb, summary }) => [verb, { description: summary }])),
      allOf: verbs.map((verb) => ({ if: { required: [verb] }, then: ref(`${verb}_step`) })),
      ...ownStep,
    },
  };
}

/** Misspellings that are hardly ever a word: a letter dropped, doubled or swapped, a capital, another separator. */
function slipsOf(verb: string): string[] {
  const typos = Array.from(verb).flatMap((letter, at) => {
    const [before, after] = [verb.slice(0, at), verb.slice(at + 1)];
    const doubled = before + letter + letter + after;
    return at === 0 ? [doubled] : [doubled, before + after, before + after.slice(0, 1) + letter + after.slice(1)];
  });
  const camelCase = verb.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
  const capital = verb[0]!.toUpperCase() + verb.slice(1);
  return [...new Set([...typos, camelCase, capital, verb.replaceAll('_', '-')])];
}

/** The compiler reads scalars from their characters, and fills in examples and parameters before it checks. */
function widen(schema: JsonSchema): void {
  const [form, hole] = (schema.anyOf ?? []) as (JsonSchema | undefined)[];
  if (form && hole?.type === 'string' && hole.pattern?.includes('\\$\\{')) {
    const quoted = QUOTED[String(form.type)];
    schema.anyOf = [form, { type: 'string', pattern: quoted ? `${HOLE}|^(${quoted})$` : HOLE }];
  } else if ((schema.type === 'object' || schema.type === 'array') && !('id' in schema)) {
    Object.assign(schema, { type: [schema.type, 'string'], pattern: `^${HOLE}$` });
  }
}

function ref(name: string) {
  return { $ref: `#/definitions/${name}` };
}
