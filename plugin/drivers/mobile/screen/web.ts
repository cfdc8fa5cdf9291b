// A page in a phone's browser or in a webview, read in one script call into the same tree as a native screen.
import type { ElementLook } from '../../../match/survey';
import { lookReader } from '../../web/survey-look';
import { textReader } from '../../web/survey-text';
import { linesIn, screenOf, tidy, type Screen, type ScreenNode } from './node';

interface PageElement {
  parent: number;
  look?: ElementLook;
  tag: string;
  box: [number, number, number, number];
  visible: boolean;
  ownText: string;
  text: string;
  value?: string;
  checked?: boolean;
  focused: boolean;
  selectors: string[];
  attributes: Record<string, string>;
}

export interface PageRead {
  page: NonNullable<Screen['page']>;
  elements: PageElement[];
  badSelector?: string;
  /** Uncaught since the last read. */
  errors: string[];
  /** Requests since the last read that got a 4xx or 5xx, where the browser tells. */
  refused: { url: string; status: number; by: string }[];
}

/** Takes the CSS selectors that the step's target holds. */
export const READ_PAGE = `return (${readPage})((${lookReader})((${textReader})(), document), arguments[0]);`;
/** Takes an element's number in the last read. Gives the element and its centre, or what covers it. */
export const REACH_ELEMENT = `return (${reachElement})(arguments[0]);`;

export function readWeb({ page, elements }: PageRead): Screen {
  const nodes = elements.map(({ look, box: [x, y, width, height], selectors, ...element }, index): ScreenNode => {
    const role = element.tag === 'option' ? 'option' : (look?.role ?? 'text');
    return {
      roles: role === 'text' ? [] : role === 'searchbox' || role === 'spinbutton' ? [role, 'textbox'] : [role],
      tag: element.tag,
      lines: linesIn(element.ownText),
      text: tidy(element.text),
      label: tidy(look?.label ?? element.attributes.alt ?? (element.text ? '' : (look?.name ?? ''))) || undefined,
      placeholder: look?.placeholder,
      value: element.value ?? undefined,
      testIds: element.attributes['data-testid'] ? [element.attributes['data-testid']] : [],
      box: { x, y, width, height },
      visible: element.visible,
      enabled: look?.enabled ?? true,
      checked: element.checked ?? undefined,
      focused: element.focused,
      tappable: look?.clickable ?? undefined,
      attributes: element.attributes,
      children: [],
      place: '',
      // WebDriver turns what is undefined into null.
      web: {
        look: look ? JSON.parse(JSON.stringify(look, (_, part: unknown) => part ?? undefined)) : undefined,
        selectors,
        index,
      },
    };
  });
  for (const [index, { parent }] of elements.entries()) nodes[parent]?.children.push(nodes[index]!);
  return { ...screenOf(nodes[0]!), page };
}

// These two run in the page.
function readPage(lookOf: (element: Element) => ElementLook, selectors: string[]): PageRead {
  const MOST_ELEMENTS = 5000;
  const UNREAD = /^(head|script|style|noscript|template)$/;
  const kept = ((window as unknown as Record<symbol, { elements: Element[]; errors: string[]; requests: number }>)[
    Symbol.for('provewright')
  ] ??= (() => {
    const errors: string[] = [];
    addEventListener('error', ({ error, message }) => errors.push(String(error ?? message)));
    addEventListener('unhandledrejection', ({ reason }) => errors.push(String(reason)));
    return { elements: [], errors, requests: 0 };
  })());
  // Safari has had this only since 17.4.
  Element.prototype.checkVisibility ??= function (this: Element) {
    return this.getClientRects().length > 0 && getComputedStyle(this).visibility === 'visible';
  };
  const badSelector = selectors.find((selector) => {
    try {
      return !document.createElement('p').matches(selector) && false;
    } catch {
      return true;
    }
  });
  const elements: PageElement[] = [];
  kept.elements = [];

  function visit(element: Element, parent: number): void {
    if (UNREAD.test(element.localName) || elements.length >= MOST_ELEMENTS) return;
    const { x, y, width, height } = element.getBoundingClientRect();
    const field = element as HTMLInputElement;
    const isButton = element.matches('input[type=submit], input[type=button], input[type=reset]');
    const isField = element.matches('input, textarea, select') && !isButton;
    const isDrawn = element.checkVisibility({ visibilityProperty: true, opacityProperty: !isField });
    const texts = [...element.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE);
    const ownText = isButton ? field.value : isField ? '' : texts.map((node) => node.nodeValue).join(' ');
    const isPlain = /^(div|span|html|body)$/.test(element.localName) && element.attributes.length === 0;
    const shown = isField || !isDrawn ? '' : ((element as HTMLElement).innerText ?? '');
    const ticked = element.getAttribute('aria-checked');
    const index = kept.elements.push(element) - 1;
    elements.push({
      parent,
      tag: element.localName,
      look: isPlain && !ownText.trim() ? undefined : lookOf(element),
      box: parent < 0 ? [0, 0, innerWidth, innerHeight] : [x, y, width, height],
      visible: parent < 0 || (isDrawn && width > 0 && height > 0),
      ownText: ownText.replace(/\s+/g, ' '),
      text: isButton ? field.value : shown.slice(0, parent < 0 ? 200_000 : 2000),
      value: isField ? field.value : (element as HTMLElement).isContentEditable ? shown : undefined,
      checked: /^(checkbox|radio)$/.test(field.type) ? field.checked : ticked === null ? undefined : ticked === 'true',
      focused: element === document.activeElement,
      selectors: badSelector ? [] : selectors.filter((selector) => element.matches(selector)),
      attributes: Object.fromEntries([...element.attributes].map(({ name, value }) => [name, value.slice(0, 2000)])),
    });
    if (element.localName === 'svg') return;
    for (const child of [...(element.shadowRoot?.childNodes ?? []), ...element.childNodes])
      if (child instanceof Element) visit(child, index);
  }

  visit(document.documentElement, -1);
  const [load] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  const page = { url: document.URL, title: document.title, status: load?.responseStatus };
  const requests = (performance.getEntriesByType('resource') as PerformanceResourceTiming[]).slice(kept.requests);
  kept.requests += requests.length;
  const refused = requests
    .filter(({ responseStatus }) => responseStatus >= 400)
    .map(({ name, responseStatus, initiatorType }) => ({ url: name, status: responseStatus, by: initiatorType }));
  return { page, elements, badSelector, refused, errors: kept.errors.splice(0).slice(0, 20) };
}

function reachElement(index: number) {
  const kept = (window as unknown as Record<symbol, { elements: Element[] }>)[Symbol.for('provewright')];
  const element = kept?.elements[index];
  if (!element?.isConnected) return null;
  element.scrollIntoView({ block: 'center', inline: 'center', behavior: 'instant' });
  const { x, y, width, height } = element.getBoundingClientRect();
  const point = { x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
  const hit = (element.getRootNode() as Document).elementFromPoint(point.x, point.y);
  const isFree = !hit || !width || element.contains(hit) || hit.closest('label')?.control === element;
  return { element, point, cover: isFree ? null : kept!.elements.indexOf(hit) };
}
