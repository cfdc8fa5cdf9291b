// Finds a step's verb, and checks its keys.
import type { z } from 'zod';
import { kit } from '../format/kit';
import { asTyped, isMap, isScalar, type Path, type Raw, type RawMap } from '../format/raw';
import { commonStepKeys, commonStepSchema } from '../format/scenario';
import type { Mistake, Source } from '../format/source';
import { closest } from '../format/suggest';
import { emptyValue, validate } from '../format/validate';
import type { StepDefinition } from '../steps/definition';
import { stepsByVerb } from '../steps/registry';

export interface ReadStep {
  definition: StepDefinition;
  raw: RawMap;
  /** Undefined where a key is wrong. */
  checked?: { args: Record<string, unknown>; common: z.output<typeof commonStepSchema> };
}

/** Words from other tools, and what they are called here. */
const OTHER_WORDS: Record<string, string> = {
  visit: 'goto',
  open: 'goto',
  navigate: 'goto',
  assert: 'expect',
  verify: 'expect',
  see: 'expect',
  expect_text: 'expect',
  input: 'fill',
  choose: 'select',
  include: 'run',
};

const schemas = new WeakMap<StepDefinition, z.ZodObject>();

export function stepSchema(definition: StepDefinition): z.ZodObject {
  const schema = schemas.get(definition) ?? kit.map({ ...definition.keys(kit), ...commonStepSchema.shape });
  schemas.set(definition, schema);
  return schema;
}

export function readStep(given: Raw, source: Source, path: Path): ReadStep | undefined {
  if (given === null) return void source.report(path, emptyValue(source, path));
  const raw: Raw = isScalar(given) ? { [asTyped(given)]: null } : given;
  if (!isMap(raw)) return void source.report(path, { code: 'invalid_value', message: 'expected a step, not a list' });

  const keys = Object.keys(raw);
  const [verb, second] = keys.filter((key) => stepsByVerb.has(key));
  if (verb === undefined) {
    const word = keys.find((key) => !isCommon(key)) ?? '';
    return void source.report([...path, word], { ...unknownVerb(word), atKey: true });
  }
  if (second !== undefined) {
    const fix = verb === 'request' ? `Indent \`${second}\` under \`request\`.` : 'Start the second with `- `.';
    const message = `a step has one verb, and this has \`${verb}\` and \`${second}\``;
    return void source.report([...path, second], { code: 'unknown_key', message, fix, atKey: true });
  }

  const definition = stepsByVerb.get(verb)!;
  const valid = validate(stepSchema(definition), raw, source, path);
  if (!valid) return { definition, raw };
  const pick = (common: boolean) =>
    Object.fromEntries(Object.entries(valid).filter(([key]) => isCommon(key) === common));
  const args = pick(false);
  const message = definition.mistake?.(args);
  if (message) source.report(path, { code: 'missing_key', message });
  return { definition, raw, checked: { args, common: pick(true) } };
}

function isCommon(key: string): boolean {
  return Object.hasOwn(commonStepKeys, key);
}

function unknownVerb(word: string): Mistake {
  const code = 'unknown_step';
  if (word === '') return { code, message: 'this step has no verb' };
  const owner = [...stepsByVerb.values()].find((definition) => Object.hasOwn(stepSchema(definition).shape, word));
  if (owner) {
    const fix = 'If it belongs to the step above, remove the dash before it.';
    return { code, message: `\`${word}\` is a key of \`${owner.verb}\`, not a step`, fix };
  }
  const [first = ''] = word.split(/[:：\s]/);
  const near = Object.hasOwn(OTHER_WORDS, word) ? OTHER_WORDS[word] : closest(word, stepsByVerb.keys());
  const fix =
    first !== word && stepsByVerb.has(first)
      ? `Write a colon and a space after \`${first}\`.`
      : /^(wait|sleep|pause)/.test(word) && near === undefined
        ? 'Steps wait by themselves; `expect` what should appear.'
        : near
          ? `Did you mean \`${near}\`?`
          : 'A step of your own needs `defineStep`, in the config or in the `testFrom` module.';
  return { code, message: `unknown step \`${word}\``, fix };
}
