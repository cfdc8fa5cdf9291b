// The selector engine behind a survey: it picks the elements, and answers with a detached element that holds the JSON.
import type { Survey } from '../../match/survey';
import type { lookReader } from './survey-look';
import type { textReader } from './survey-text';

export type SurveyRequest = { of: 'page' | 'everything' | 'surroundings'; limit: number } | { of: 'element' };

/** Sent to the page as text, so it can use nothing outside itself. */
export function createSurveyEngine(readLooks: typeof lookReader, readTexts: typeof textReader) {
  const CONTROL = `a, button, input:not([type=hidden]), select, textarea, summary, [contenteditable], [onclick],
    [role=button], [role=link], [role=tab], [role^=menuitem], [role=option], [role=checkbox], [role=radio],
    [role=switch], [role=combobox], [role=textbox], [role=searchbox], [role=slider], [role=spinbutton]`;
  const LANDMARK = `h1, h2, h3, h4, h5, h6, th, dialog, form, table, iframe, output, progress, img[alt], [role],
    [aria-label], [data-testid], [data-test-id], [data-test], [data-cy], [data-qa]`;
  const BOX = 'ul, ol, li, tr, article, nav, main, :is(div, section, span, p):is([id], [class])';
  const BOX_RANK = 30;
  const UNREAD = /^(head|script|style|noscript|template|option|optgroup)$/;
  const MAX_VISITED = 2000;
  const OPAQUE = /^(svg|select|textarea)$/;

  interface Found {
    element: Element;
    /** Lower ranks are kept first when there are too many. */
    rank: number;
  }

  function collect(roots: Element[], withBoxes: boolean, chosen?: Element): Found[] {
    const found: Found[] = [];
    function visit(element: Element, inControl: boolean) {
      if (UNREAD.test(element.localName) && element !== chosen) return;
      const isControl = element.matches(CONTROL);
      if (element === chosen) found.push({ element, rank: 0 });
      else if (isControl) found.push({ element, rank: 1 });
      else if (element.matches(LANDMARK)) found.push({ element, rank: 2 });
      else if (!inControl && hasOwnText(element)) found.push({ element, rank: 3 });
      else if (withBoxes && !inControl && element.matches(BOX)) found.push({ element, rank: BOX_RANK });
      if (OPAQUE.test(element.localName) || element.hasAttribute('contenteditable')) return;
      const within = inControl || isControl || /^h\d$/.test(element.localName);
      for (const parent of [element.shadowRoot, element]) {
        for (let child = parent?.firstElementChild; child; child = child.nextElementSibling) visit(child, within);
      }
    }
    for (const root of roots) visit(root, false);
    if (chosen && !found.some(({ rank }) => rank === 0)) found.push({ element: chosen, rank: 0 });
    return found;
  }

  /** On a huge page a step pays only for the part around its element. */
  function surroundingsOf(chosen: Element): Element[] {
    const sizeOf = (element: Element) => element.getElementsByTagName('*').length + 1;
    const parentOf = (element: Element) => element.parentElement ?? (element.parentNode as ShadowRoot).host;
    let part = chosen;
    while (parentOf(part) && sizeOf(parentOf(part)) <= MAX_VISITED) part = parentOf(part);
    const parts = [part];
    for (const side of ['previousElementSibling', 'nextElementSibling'] as const) {
      let size = 0;
      for (let next = part[side]; next; next = next[side]) {
        size += sizeOf(next);
        if (size > MAX_VISITED / 4) break;
        parts[side === 'nextElementSibling' ? 'push' : 'unshift'](next);
      }
    }
    return parts;
  }

  function hasOwnText(element: Element): boolean {
    for (let child = element.firstChild; child; child = child.nextSibling) {
      if (child.nodeType === Node.TEXT_NODE && /\S/.test(child.nodeValue!)) return true;
    }
    return false;
  }

  // The elements that could be mistaken for the chosen one are its neighbours, so they stay.
  function trim(found: Found[], limit: number): Found[] {
    if (found.length <= limit) return found;
    const centre = found.findIndex(({ rank }) => rank === 0);
    const costs = found.map(({ rank }, index) => (Math.abs(index - centre) + 1) * rank ** 2);
    const cheapest = [...found.keys()].sort((a, b) => costs[a]! - costs[b]!).slice(0, limit);
    return cheapest.sort((a, b) => a - b).map((index) => found[index]!);
  }

  function survey(page: Document, limit: number, withBoxes: boolean, chosen?: Element): Survey {
    const roots = chosen ? surroundingsOf(chosen) : [page.documentElement];
    const all = collect(roots, withBoxes, chosen);
    const kept = trim(all, limit);
    const count = (list: Found[]) => list.filter(({ rank }) => rank < BOX_RANK).length;
    return {
      elements: kept.map(({ element }) => readerOf(page)(element)),
      chosen: chosen && kept.findIndex(({ rank }) => rank === 0),
      partial: count(all) > count(kept) || roots[0] !== page.documentElement || undefined,
      title: page.title.slice(0, 80),
      path: (page.location.pathname + (/^#!?\/[^?]*/.exec(page.location.hash)?.[0] ?? '')).slice(0, 120),
    };
  }

  // One reader serves all the elements of a query, which runs without a pause.
  let reader: ReturnType<typeof lookReader> | undefined;

  function readerOf(page: Document) {
    if (!reader) queueMicrotask(() => (reader = undefined));
    return (reader ??= readLooks(readTexts(), page));
  }

  function queryAll(scope: Element | Document, body: string): Element[] {
    const request = JSON.parse(decodeURIComponent(body)) as SurveyRequest;
    const page = scope.ownerDocument ?? (scope as Document);
    if (!page.documentElement) return [];
    const answer = page.createElement('data');
    answer.textContent = JSON.stringify(
      request.of === 'element'
        ? readerOf(page)(scope as Element)
        : survey(
            page,
            request.limit,
            request.of === 'everything',
            request.of === 'surroundings' ? (scope as Element) : undefined,
          ),
    );
    return [answer];
  }

  return { queryAll, query: (scope: Element, body: string) => queryAll(scope, body)[0] ?? null };
}
