// What each `intent_source` allows a step to be, and where an assertion may wait to be confirmed.
import { CANDIDATE } from '../files';
import type { Path } from '../format/raw';
import type { Scenario } from '../format/scenario';
import type { Source } from '../format/source';
import type { StepDefinition } from '../steps/definition';

export function intentMistake(
  intent: Scenario['intent_source'],
  { kind, verb }: StepDefinition,
  args: Record<string, unknown>,
  ac: string | undefined,
): string | undefined {
  if (intent === 'acceptance' && kind === 'expect' && ac === undefined) {
    return 'with `intent_source: acceptance`, every expectation names its criterion with `ac`';
  }
  if (intent === 'baseline' && kind !== 'expect' && verb !== 'goto' && verb !== 'open_link') {
    return `a baseline holds \`goto\` and expectations only, not \`${verb}\``;
  }
  const onlyFindsElement = verb === 'expect' && Object.keys(args).length === 1 && typeof args.expect !== 'string';
  if (intent === 'inferred' && kind === 'expect' && !onlyFindsElement)
    return 'an inferred scenario holds no expected values';
  return undefined;
}

export function checkUnconfirmed(what: 'step' | 'case', source: Source, path: Path): void {
  if (CANDIDATE.test(source.file)) return;
  const fix = 'Check its expected value, then remove `confirm`.';
  source.report([...path, 'confirm'], { code: 'not_allowed', message: `this ${what} has not been confirmed`, fix });
}
