// An expectation has one more clue than an action: the text that it expects.
import type { Target } from '../format/target';
import type { Decision } from './decide';
import { wasAnother } from './identity';
import { isInside, type Survey } from './survey';
import { plain } from './words';

export interface ExpectedText {
  text: string;
  /** The whole text, and not a part of it. */
  whole: boolean;
}

/** Settles what `decision` left open, where just one element shows the text and it can be no coincidence. */
export function settleByValue(
  decision: Decision,
  { text, whole }: ExpectedText,
  { target, now, before }: { target: Target; now: Survey; before?: Survey },
): Decision {
  // A target that names a row or words of its own asks for more than the text.
  const onlyMarkup =
    typeof target === 'object' &&
    !(target.name ?? target.text ?? target.has_text ?? target.has ?? target.within ?? target.nth);
  if (!onlyMarkup || (decision.verdict !== 'unsure' && decision.verdict !== 'gone')) return decision;
  const showing = ({ elements }: Survey) => {
    const all = elements.filter(
      (look) =>
        look.visible && (whole ? plain(look.text ?? '') === plain(text) : plain(look.text ?? '').includes(plain(text))),
    );
    return all.filter((look) => !all.some((other) => isInside(other, look)));
  };
  const [element, another] = showing(now);
  // Where the page showed the text twice, the one that is left is the other one.
  if (!element || another || now.partial || (before && (showing(before).length > 1 || wasAnother(element, before))))
    return decision;
  const wasCandidate =
    decision.verdict === 'unsure' && decision.candidates.some(({ place }) => place === element.place);
  // A bare number or a single word, such as a price or a name, stands in many places.
  const isSentence = whole && /\p{L}/u.test(text) && /\S\s+\S/.test(text) && element.row === undefined;
  return wasCandidate || isSentence
    ? { verdict: 'moved', element, score: 0.6, why: 'it alone shows the expected text' }
    : decision;
}
