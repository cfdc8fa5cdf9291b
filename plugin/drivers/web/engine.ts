// A selector engine for what Playwright's own cannot say. It runs in the page, apart from the page's scripts.
import { selectors } from '@playwright/test';

export type Query =
  | { find: 'root' }
  | { find: 'content' }
  | { find: 'phrase'; pattern: string }
  | { find: 'clickable'; ticket: number }
  | { find: 'column'; pattern: string; flags: string };

const ENGINE = 'provewright';
let registered: Promise<void> | undefined;

export function registerEngine(): Promise<void> {
  return (registered ??= selectors.register(ENGINE, createEngine, { contentScript: true }));
}

export function query(what: Query): string {
  return `${ENGINE}=${encodeURIComponent(JSON.stringify(what)).replaceAll("'", '%27')}`;
}

// Sent to the page as text, so it can use nothing outside itself.
function createEngine() {
  const SEAM = '\u0001';
  const CONTROL_COMES_WITHIN = 1000;
  const firstAsked = new Map<number, number>();

  interface Piece {
    start: number;
    element: Element;
  }

  /** The text that a person can see, and the element that each part of it is in. */
  function shownText(root: Element, asStyled: boolean) {
    let text = '';
    let restyled = false;
    const pieces: Piece[] = [];

    function add(words: string, element: Element, style: CSSStyleDeclaration) {
      let part = words.replace(/[\u200b\u00ad]/g, '').normalize('NFC');
      restyled ||= style.textTransform !== 'none';
      if (asStyled && style.textTransform === 'uppercase') part = part.toUpperCase();
      if (asStyled && style.textTransform === 'lowercase') part = part.toLowerCase();
      if (asStyled && style.textTransform === 'capitalize')
        part = part.replace(/(?<!\S)\p{L}/gu, (c) => c.toUpperCase());
      pieces.push({ start: text.length, element });
      text += part;
    }

    function visit(element: Element, host?: Element) {
      const style = element.ownerDocument.defaultView!.getComputedStyle(element);
      const hasBox = style.display !== 'contents';
      if (hasBox && !element.checkVisibility()) return;
      const shown = style.visibility === 'visible' && !isCollapsed(element, style);
      if (!shown && style.visibility === 'visible') return;
      const edge = /^(inline|contents)$/.test(style.display) && element.localName !== 'br' ? SEAM : ' ';
      text += edge;
      const caption = captionOf(element);
      const framed = (element as HTMLIFrameElement).contentDocument?.body;
      if (caption !== undefined) {
        if (shown) add(caption, host ?? element, style);
      } else if (element.localName === 'iframe') {
        if (shown && framed) visit(framed, host ?? element);
      } else {
        const folded = element.localName === 'details' && !(element as HTMLDetailsElement).open;
        for (const child of childrenOf(element)) {
          if (child.nodeType === Node.ELEMENT_NODE) visit(child as Element, host);
          else if (child.nodeType === Node.TEXT_NODE && shown && !folded) add(child.nodeValue!, host ?? element, style);
        }
      }
      text += edge;
    }

    visit(root);
    return { text, pieces, restyled };
  }

  function isCollapsed(element: Element, style: CSSStyleDeclaration): boolean {
    if (style.overflow === 'visible' || style.display === 'contents' || element.localName === 'body') return false;
    const { width, height } = element.getBoundingClientRect();
    return width === 0 || height === 0;
  }

  // What a person typed into a field is left out: expecting it back would prove nothing.
  function captionOf(element: Element): string | undefined {
    const field = element as HTMLInputElement;
    if (element.localName === 'select') {
      return Array.from((element as HTMLSelectElement).selectedOptions, (option) => option.label).join(' ');
    }
    if (element.localName !== 'input' && element.localName !== 'textarea') return undefined;
    if (/^(submit|button|reset)$/.test(field.type)) return field.value;
    return field.value ? '' : field.placeholder;
  }

  function childrenOf(element: Element): Iterable<Node> {
    const assigned = element.localName === 'slot' ? (element as HTMLSlotElement).assignedNodes() : [];
    return assigned.length > 0 ? assigned : (element.shadowRoot ?? element).childNodes;
  }

  function showing(root: Element, pattern: string, asStyled = false): Element[] {
    const { text, pieces, restyled } = shownText(root, asStyled);
    const found = new Set<Element>();
    let first = 0;
    for (const match of text.matchAll(new RegExp(pattern, 'gu'))) {
      while (pieces[first + 1] && pieces[first + 1]!.start <= match.index) first++;
      let last = first;
      while (pieces[last + 1] && pieces[last + 1]!.start < match.index + match[0].length) last++;
      let element = pieces[first]!.element;
      while (!element.contains(pieces[last]!.element) && element.parentElement) element = element.parentElement;
      found.add(element);
    }
    return found.size === 0 && restyled && !asStyled ? showing(root, pattern, true) : [...found];
  }

  function hasContent(root: Element): boolean {
    const drawn = root.querySelectorAll('img, svg, canvas, video, iframe, input, textarea, select, button');
    return [...drawn].some((element) => element.checkVisibility()) || /[^\s\p{Cc}]/u.test(shownText(root, false).text);
  }

  // Plain text may have a click handler that nothing betrays, so it counts once no real control has come.
  function isClickable(element: Element, ticket: number): boolean {
    const handlesClicks = 'a, button, label, summary, [onclick], [tabindex]:not([tabindex="-1"])';
    if (getComputedStyle(element).cursor === 'pointer' || element.closest(handlesClicks)) return true;
    if (element.closest('h1, h2, h3, h4, h5, h6, [role=heading], legend, caption')) return false;
    if (!firstAsked.has(ticket)) firstAsked.set(ticket, performance.now());
    return performance.now() - firstAsked.get(ticket)! > CONTROL_COMES_WITHIN;
  }

  /** Each cell of the table with the first and last column that it covers. */
  function columnsOf(table: Element): Map<Element, [number, number]> {
    const columns = new Map<Element, [number, number]>();
    const takenUntilRow: number[] = [];
    const rows = [...table.querySelectorAll('tr, [role=row]')].filter((row) => tableOf(row) === table);
    for (const [rowIndex, row] of rows.entries()) {
      let column = 0;
      for (const cell of row.querySelectorAll('td, th, [role$=cell], [role$=header]')) {
        if (cell.closest('tr, [role=row]') !== row) continue;
        const number = (name: string) => Number(cell.getAttribute(name) ?? cell.getAttribute(`aria-${name}`)) || 0;
        while ((takenUntilRow[column] ?? 0) > rowIndex) column++;
        if (number('colindex')) column = number('colindex') - 1;
        const width = Math.min(number('colspan') || 1, 1000);
        columns.set(cell, [column, column + width - 1]);
        for (const end = column + width; column < end; column++) takenUntilRow[column] = rowIndex + number('rowspan');
      }
    }
    return columns;
  }

  function tableOf(element: Element): Element | null {
    return element.closest('table, [role=table], [role=grid], [role=treegrid]');
  }

  // One layout serves all the cells of a query, which runs without a pause.
  let layouts: Map<Element, ReturnType<typeof columnsOf>> | undefined;

  function isInColumn(element: Element, header: RegExp): boolean {
    const cell = element.closest('td, th, [role$=cell], [role$=header]');
    const table = cell && tableOf(cell);
    if (!cell || !table) return false;
    if (!layouts) queueMicrotask(() => (layouts = undefined));
    layouts ??= new Map();
    const columns = layouts.get(table) ?? columnsOf(table);
    layouts.set(table, columns);
    const [start, end] = columns.get(cell) ?? [];
    const headers = table.querySelectorAll('thead th, thead td, tr:first-child > th, [scope=col], [role=columnheader]');
    return [...headers].some((candidate) => {
      const [from, to] = columns.get(candidate) ?? [];
      return candidate !== cell && from! <= end! && start! <= to! && header.test(candidate.textContent!);
    });
  }

  function queryAll(scope: Element | Document, body: string): Element[] {
    const what = JSON.parse(decodeURIComponent(body)) as Query;
    const element = scope.nodeType === Node.DOCUMENT_NODE ? (scope as Document).documentElement : (scope as Element);
    if (!element) return [];
    const only = (holds: boolean) => (holds ? [element] : []);
    switch (what.find) {
      case 'root':
        return [element.ownerDocument.documentElement];
      case 'content':
        return only(hasContent(element));
      case 'phrase':
        return showing(element, what.pattern);
      case 'clickable':
        return only(isClickable(element, what.ticket));
      case 'column':
        return only(isInColumn(element, new RegExp(what.pattern, what.flags)));
    }
  }

  return { queryAll, query: (scope: Element, body: string) => queryAll(scope, body)[0] ?? null };
}
