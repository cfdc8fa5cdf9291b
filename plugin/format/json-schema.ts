// The format as JSON Schema, so that an editor completes and checks the YAML.
import { z } from 'zod';
import { stepSchema } from '../compile/read-step';
import { PLAYWRIGHT_OPTIONS } from '../compile/use-options';
import { builtInSteps } from '../steps/registry';
import { kit } from './kit';
import { BODIES, flowSchema, listKeys, scenarioSchema } from './scenario';

type JsonSchema = z.core.JSONSchema.BaseSchema;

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
      const use = jsonSchema.properties?.use;
      if (typeof use === 'object') use.properties = Object.fromEntries(PLAYWRIGHT_OPTIONS.map((name) => [name, {}]));
    },
  }) as JsonSchema & { definitions?: Record<string, unknown> };

  const takesNothing = builtInSteps.filter((step) => stepSchema(step).safeParse({ [step.verb]: null }).success);
  // The verb picks the keys, so that an editor names the wrong key and not thirty steps that do not fit. A project's
  // own verbs are not known here: `provewright check` judges those.
  const step = {
    if: { type: 'string' },
    then: { anyOf: [{ enum: takesNothing.map(({ verb }) => verb) }] },
    else: {
      type: 'object',
      properties: Object.fromEntries(builtInSteps.map(({ verb, summary }) => [verb, { description: summary }])),
      allOf: builtInSteps.map(({ verb }) => ({ if: { required: [verb] }, then: ref(`${verb}_step`) })),
      anyOf: builtInSteps.map(({ verb }) => ({ required: [verb] })),
    },
  };
  return { $schema, title, type: 'object', ...root, definitions: { ...definitions, step } };
}

function ref(name: string) {
  return { $ref: `#/definitions/${name}` };
}
