// Finds a phrase as whole words and numbers: "Total 1" is not in "Total 10" or "Total 1.50".
import type { Dom } from './dom';
import type { Reading, ShownText } from './shown-text';

export type Phrases = ReturnType<typeof phraseTools>;

export function phraseTools(
  { closest, contains, parentOf }: Dom,
  { JOINED, GAP, BREAK, read, tidy }: ShownText,
  wordPart: string,
) {
  const CONTEXT = 24;

  /** The smallest element around each place where the phrase stands. */
  function showing(root: Element, phrase: string, reading: Reading, flags = ''): Element[] {
    const { text, pieces, restyled } = read(root, reading);
    const pattern = patternFor(phrase, `[${JOINED}${GAP}]*`, `[\\s${JOINED}${GAP}${BREAK}]+`, `g${flags}`);
    const found = new Set<Element>();
    let first = 0;
    for (let match; (match = pattern.exec(text)); pattern.lastIndex = match.index + 1) {
      const end = match.index + match[0].length;
      if (
        !isWhole(text.slice(Math.max(0, match.index - CONTEXT), match.index), match[0], text.slice(end, end + CONTEXT))
      )
        continue;
      while (pieces[first + 1] && pieces[first + 1]!.start <= match.index) first++;
      let last = first;
      while (pieces[last + 1] && pieces[last + 1]!.start < end) last++;
      found.add(closest(pieces[first]!.element, (element) => contains(element, pieces[last]!.element))!);
    }
    const tryStyled = found.size === 0 && restyled && !reading.asStyled;
    return tryStyled ? showing(root, phrase, { ...reading, asStyled: true }, flags) : [...found];
  }

  /** Reading styles is what costs, so the likeliest block is read before the whole page is. */
  function isShown(root: Element, phrase: string): boolean {
    const loosely = patternFor(phrase, '', '\\s*', '');
    let likely = root.querySelector(':scope > body') ?? root;
    for (let child = likely.firstElementChild; child;) {
      if (child.localName !== 'script' && loosely.test(child.textContent!)) child = (likely = child).firstElementChild;
      else child = child.nextElementSibling;
    }
    const block = closest(likely, startsLine) ?? root;
    return [...new Set([block, root])].some((scope) => showing(scope, phrase, { what: 'seen' }).length > 0);
  }

  /** Case does not count, nor whether the text is hidden, as in Playwright's `hasText`. */
  function holds(element: Element, phrase: string): boolean {
    const plain = element.textContent!.normalize('NFC');
    if (plain && !patternFor(phrase, '', '[^]*?', 'i').test(tidy(plain)) && !hasMoreText(element)) return false;
    return showing(element, phrase, { what: 'all' }, 'i').length > 0;
  }

  function hasMoreText(element: Element): boolean {
    const parts = [element, ...element.querySelectorAll('*')];
    return parts.some((part) => part.shadowRoot || part.matches('slot, input[type=submit], input[type=button]'));
  }

  function startsLine(element: Element): boolean {
    const around = getComputedStyle(parentOf(element) ?? element).display;
    return !/^(inline|contents|table-cell)/.test(getComputedStyle(element).display) && !/flex|grid/.test(around);
  }

  function patternFor(phrase: string, between: string, space: string, flags: string): RegExp {
    const escape = (char: string) => char.replace(/[.*+?^${}()|[\]\\]/, '\\$&');
    const words = tidy(phrase).split(' ');
    return new RegExp(words.map((word) => Array.from(word, escape).join(between)).join(space) || '(?!)', flags);
  }

  function isWhole(textBefore: string, match: string, textAfter: string): boolean {
    const [before, after] = [textBefore.replaceAll(JOINED, ''), textAfter.replaceAll(JOINED, '')];
    const [first, last] = [match[0]!, match.at(-1)!];
    if (isWordPart(first) && isWordPart(before.at(-1))) return false;
    if (isWordPart(last) && isWordPart(after[0])) return false;
    // Decimals, thousands, times, dates and signs belong to the number.
    if (/\d/.test(first) && /\d[.,:'’\u202f]$|(?<![\da-z])[-−]$/i.test(before)) return false;
    const rest = after.replaceAll(BREAK, GAP).replace(new RegExp(`^${GAP}+(?=[.,]\\d)`), '');
    return !(/\d/.test(last) && /^([-.,:'’]\d|[\u00a0\u202f]\d{3}(?!\d))/.test(rest));
  }

  // Unicode classes are slow to compile, and each page would compile them anew.
  function isWordPart(char = ''): boolean {
    return char <= '~' ? /[a-z\d]/i.test(char) : new RegExp(wordPart, 'u').test(char);
  }

  return { showing, isShown, holds };
}
