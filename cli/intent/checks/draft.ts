// What a draft of stage 1 may hold, beyond being a valid scenario file. Pure.
import { valueAt, type RawMap } from '../../../plugin/format/raw';
import { isOpen } from '../questions';
import { sidesTaken, type Intent } from './grounding';
import { citedBy, nameOf, omit, partsOf, textOf, type Part } from './parts';

export const DRAFT_KEYS = ['id', 'title', 'tags', 'ac', 'derived', 'confirm', 'use', 'steps', 'exec', 'manual'];

export function draftMistakes(scenario: RawMap, intent: Intent): string[] {
  const name = nameOf(scenario);
  const strange = Object.keys(omit(scenario, DRAFT_KEYS));
  return [
    ...(/^[\p{L}\p{N}][\p{L}\p{N}\p{M}_-]{0,79}$/u.test(textOf(scenario.id) ?? '')
      ? []
      : [`${name}: give it an \`id\` of at most 80 letters, digits and dashes`]),
    ...strange.map((key) => `${name}: \`${key}\` cannot be used here; the keys are ${DRAFT_KEYS.join(', ')}`),
    ...(citedBy(scenario).length > 0
      ? []
      : [`${name}: it has no expectation with an \`ac\`, so it checks no criterion`]),
    ...(valueAt(scenario, ['use', 'baseURL']) ? [`${name}: \`baseURL\` is the config's to set`] : []),
    ...partsOf(scenario).flatMap((part) => {
      const mistake = partMistake(part) ?? leavesProduct(part);
      return mistake ? `${nameOf(scenario, part)}: ${mistake}` : [];
    }),
    ...sidesTaken(scenario, intent),
  ];
}

/** The criteria that need a scenario, and have none. One with an open question may wait for its answer. */
export function criteriaLeftOut(scenarios: RawMap[], { criteria, questions }: Intent): string[] {
  const settled = new Set([
    ...scenarios.flatMap(citedBy),
    ...questions.filter(isOpen).map(({ criterion }) => criterion),
  ]);
  return criteria.map(({ id }) => id).filter((id) => !settled.has(id));
}

/** A page that the scenario brings along, or another site's, proves nothing of the product. */
export function leavesProduct({ verb, raw }: Part): string | undefined {
  const url = textOf(verb === 'goto' ? raw.goto : valueAt(raw, ['request', 'url']));
  const isOwn = url === undefined || /^(\$\{vars\.|(?![a-z][a-z\d+.-]*:|[\s/\\]{2}|\s|\$))/i.test(url);
  return isOwn ? undefined : `give a path of the product's, such as /cart, and not \`${url}\``;
}

function partMistake({ verb, raw }: Part): string | undefined {
  if (verb === 'run' || verb === 'if_visible') return `\`${verb}\` needs knowledge of the product; write the steps out`;
  return raw.screenshot === undefined ? undefined : 'a screenshot comes from the product, and not from a criterion';
}
