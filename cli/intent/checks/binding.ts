// Stage 2 may say where things are. This refuses whatever else it did to a draft. Pure.
import { isMap, type Raw, type RawMap } from '../../../plugin/format/raw';
import { caseChanges } from './binding-cases';
import { stepChanges } from './binding-steps';
import { statedFor, type Intent } from './grounding';
import { citedBy, expectationsOf, expectedBy, nameOf, omit, textOf } from './parts';
import { differs, show } from './same';
import { valuesOf } from './values';

/** Who runs a scenario, and after what. */
const SETTING = ['as', 'actors', 'before', 'after', 'timeout', 'lock'];

export function bindingMistakes(drafts: RawMap[], bound: RawMap[], intent: Intent): string[] {
  const find = (list: RawMap[], { id }: RawMap) => list.find((one) => textOf(one.id) === textOf(id));
  return [
    ...bound.filter((one) => !find(drafts, one) || find(bound, one) !== one).map((one) => `${nameOf(one)} was added`),
    ...drafts.flatMap((draft) => {
      const now = find(bound, draft);
      return now ? changesTo(draft, now, intent) : `${nameOf(draft)} was removed; keep it, even if it is going to fail`;
    }),
  ];
}

function changesTo(draft: RawMap, bound: RawMap, intent: Intent): string[] {
  const frozen = (scenario: RawMap): RawMap => ({
    ...omit(scenario, SETTING),
    ...Object.fromEntries(['steps', 'exec'].filter((body) => body in scenario).map((body) => [body, body])),
  });
  const changed = changedKeys(frozen(draft), frozen(bound)).map((change) => `${nameOf(draft)}: ${change}`);
  if (changed.length > 0 || draft.manual) return changed;

  const [before, after] = [expectationsOf(draft), expectationsOf(bound)];
  if (before.length !== after.length) {
    return [`${nameOf(draft)}: it had ${before.length} expectations, and now has ${after.length}`];
  }
  const altered = before.flatMap((part, index) => {
    const now = after[index]!;
    const about = (one: typeof part): RawMap => ({
      ...expectedBy(one),
      ...(one.kind !== 'action' && { verb: one.verb }),
      ac: one.ac ?? null,
    });
    return changedKeys(about(part), about(now)).map((change) => `${nameOf(draft, now)}: ${change}`);
  });
  if (altered.length > 0) return altered;

  const cited = citedBy(draft);
  const context = {
    stated: statedFor(draft, intent),
    quoted: intent.criteria.filter(({ id }) => cited.includes(id)).flatMap(({ quoted }) => quoted),
    expected: before.flatMap(valuesOf).flatMap(({ text, isNumber }) => (isNumber ? [] : text)),
  };
  return isMap(draft.exec) ? caseChanges(draft, bound, context) : stepChanges(draft, bound, context);
}

function changedKeys(before: RawMap, after: RawMap): string[] {
  const told = (value: Raw | undefined) => (value === undefined ? 'not there' : show(value));
  return [...new Set([...Object.keys(before), ...Object.keys(after)])]
    .filter((key) => differs({ [key]: before[key] }, { [key]: after[key] }))
    .map((key) => `\`${key}\` was ${told(before[key])}, and is now ${told(after[key])}`);
}
