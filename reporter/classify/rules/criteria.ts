// What a scenario's criteria add to the evidence.
import { describeLook, withoutIcons } from '../../../plugin/match/survey';
import type { Case } from '../case';
import type { Rule } from '../rule';
import { wordsIn } from './target';

/** A wrong value from a scenario that is behind its criterion must not send the product back to the old behaviour. */
export const criterionChanged: Rule = {
  name: 'criterion-changed',
  judge({ scenario, attempt, message }) {
    const { stale = [], criteria = [] } = scenario ?? {};
    const checked = attempt.failure?.step?.ac ?? '';
    if (stale.length === 0 || (criteria.includes(checked) && !stale.includes(checked))) return undefined;
    const changed = `${stale.includes(checked) ? checked : stale.join(', ')} changed after this scenario was promoted`;
    const reason = `${message || 'it failed'}, but ${changed}; a person has to say whether the scenario is still right`;
    return { class: 'unknown', confidence: 'medium', reason, cause: `${scenario!.spec} ${changed}` };
  },
};

export const quotedNameChanged: Rule = {
  name: 'quoted-name-changed',
  judge(failed) {
    const { target, moved, evidence } = failed;
    const counterpart = evidence.target?.counterpart;
    const others = moved ? [moved.element] : counterpart?.verdict === 'unsure' ? counterpart.candidates : [];
    if (!failed.is('absent') || target === undefined || others.length === 0) return undefined;
    // A target such as a test id has no words, but the last green run knew the control's name.
    const quote = quoteOf(wordsIn(target) ?? evidence.target?.before?.name, failed);
    if (!quote || others.some(({ name, text }) => [name, text].some((shown) => plain(shown) === plain(quote.name))))
      return undefined;
    const now = moved ? `it is now ${describeLook({ ...moved.element, row: undefined })}` : 'no control has that name';
    return {
      class: 'product_defect',
      confidence: moved ? 'high' : 'medium',
      reason: `${quote.id} names ${JSON.stringify(quote.name)}, and ${now}`,
      cause: failed.control,
    };
  },
};

function quoteOf(words: string | undefined, { scenario }: Case): { id: string; name: string } | undefined {
  return Object.entries(scenario?.quoted ?? {})
    .flatMap(([id, names]) => names.map((name) => ({ id, name })))
    .find(({ name }) => plain(name) !== '' && plain(name) === plain(words));
}

/** American usage puts a sentence's comma inside the quotes, and forms put a colon or a star after a label. */
function plain(name = ''): string {
  return withoutIcons(name)
    .toLowerCase()
    .replace(/[\s.,:：*]+$/, '');
}
