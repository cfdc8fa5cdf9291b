// A project's own steps.
import type { Handles } from '../drivers/driver';
import { NAME } from '../format/holes';
import { step, type StepDefinition } from './definition';
import { builtInSteps, stepsByVerb } from './registry';
import { parseArguments, type ArgumentSchema } from './step-arguments';
import { StepError } from './step-error';

export interface CustomStep<Args, Fixtures> {
  /** What a failure here suggests: `action` drift, `expect` a product defect. */
  kind?: 'goto' | 'action' | 'expect' | 'data' | 'custom';
  /** A zod schema, or any other Standard Schema, for the verb's value. */
  args?: ArgumentSchema<Args>;
  /** Fixtures of the `testFrom` test to pass to `run`. */
  fixtures?: readonly (keyof Fixtures & string)[];
  /** A scenario keeps the returned value with the sibling key `as`. */
  run(context: Handles & { args: Args } & Fixtures): unknown;
}

const KINDS = ['goto', 'action', 'expect', 'data', 'custom'];
const STEP_KEYS = ['note', 'actor', 'ac', 'timeout', 'by', 'derived', 'confirm', 'as'];

export function defineStep<Args = undefined, Fixtures = Record<string, unknown>>(
  verb: string,
  custom: CustomStep<Args, Fixtures>,
): void {
  const { kind = 'custom', args: schema, fixtures = [] } = custom;
  const refuse = (why: string) => new Error(`defineStep(${JSON.stringify(verb)}): ${why}`);
  const taken = [...builtInSteps.map((builtIn) => builtIn.verb), ...STEP_KEYS];
  if (!NAME.test(verb)) throw refuse('a name holds letters, digits, _ and -');
  if (taken.includes(verb)) throw refuse('the format uses this name already');
  if (!KINDS.includes(kind)) throw refuse(`\`kind\` is one of ${KINDS.join(', ')}`);
  if (typeof custom.run !== 'function') throw refuse('`run` must be a function');
  if (schema && !schema['~standard']) throw refuse('`args` must be a zod schema, such as z.object({...})');
  if (!fixtures.every((name) => /^[a-z_]\w*$/i.test(name))) throw refuse('`fixtures` lists names of fixtures');

  const definition: StepDefinition = step({
    verb,
    kind,
    fixtures,
    summary: "A step of this project's",
    keys: (s) => ({
      ...({
        [verb]: schema ? s.raw.transform((raw, context) => parseArguments(schema, raw, context, s)) : s.json,
      } as object),
      as: s.name.optional(),
    }),
    captures: (args) => (args.as ? [args.as] : []),
    run: async (given, { driver, capture, fixtures: values }) => {
      const value = (given as Record<string, unknown>)[verb] ?? undefined;
      const checked = schema ? await schema['~standard'].validate(value) : { value };
      if ('issues' in checked && checked.issues) {
        throw new StepError('invalid', `wrong arguments: ${checked.issues.map((issue) => issue.message).join('; ')}`);
      }
      const args = (checked as { value: Args }).value;
      const result = await driver.custom((handles) => custom.run({ ...(values as Fixtures), ...handles, args }));
      if (given.as) capture(given.as, result);
    },
  });
  stepsByVerb.set(verb, definition);
}
