// The text that an element shows, and where each part of it comes from.
import type { Dom } from './dom';

export type ShownText = ReturnType<typeof shownTextTools>;

export interface Reading {
  /**
   * `seen` is all that a person sees, with placeholders and the frames of this origin. `own` is an element's text
   * without its hidden parts, and `all` with them.
   */
  what: 'seen' | 'own' | 'all';
  /** Apply `text-transform`. */
  asStyled?: boolean;
  /** Stop after about this many characters that are not spaces. */
  enough?: number;
}

export function shownTextTools({ childrenOf, contains, parentOf }: Dom) {
  /** Marks for the edges of elements: one that leaves no room, one that may, and one that parts lines or cells. */
  const [JOINED, GAP, BREAK] = ['\x01', '\x02', '\x03'];
  const NEVER_TEXT = new Set(['script', 'style', 'noscript', 'template']);

  function read(root: Element, { what, asStyled, enough = Infinity }: Reading) {
    let text = '';
    let restyled = false;
    const pieces: { start: number; element: Element }[] = [];

    function add(words: string, element: Element, style: CSSStyleDeclaration) {
      if (!words.trim()) return void (text += words && ' ');
      const transform = style.textTransform;
      restyled ||= transform !== 'none';
      pieces.push({ start: text.length, element });
      text += asStyled ? restyle(clean(words), transform) : clean(words);
      enough -= words.trim().length;
    }

    function visit(element: Element, outerClipper?: Element, frame?: Element) {
      const tag = element.localName;
      if (enough < 0 || NEVER_TEXT.has(tag)) return;
      const style = getComputedStyle(element);
      if (what !== 'all' && hides(element, style)) return;
      const clipper = what === 'all' ? undefined : clipperOf(element, style, outerClipper, what);
      const shows = what === 'all' || (!clipper && style.visibility === 'visible');
      const edge = tag === 'br' ? BREAK : edgeOf(tag, style);
      const caption = captionOf(element as HTMLInputElement, what);
      text += edge;
      if (caption !== undefined) add(shows ? caption : '', frame ?? element, style);
      else if (tag === 'iframe') {
        const body = (element as HTMLIFrameElement).contentDocument?.body;
        if (body && what === 'seen' && shows) visit(body, undefined, frame ?? element);
      } else {
        for (const child of childrenOf(element)) {
          if (what !== 'all' && isFoldedAway(child, element)) continue;
          if (child.nodeType === Node.ELEMENT_NODE) visit(child as Element, clipper, frame);
          else if (child.nodeType === Node.TEXT_NODE && shows) add(child.nodeValue!, frame ?? element, style);
        }
      }
      text += edge;
    }

    const around = surroundingsOf(root, what);
    if (!around.hidden) visit(root, around.clipper);
    return { text, pieces, restyled };
  }

  /** The ways in which a person might write the element's text; the plainest comes first. */
  function spellings(root: Element, reading: Reading): string[] {
    const { text, restyled } = read(root, reading);
    const texts = restyled ? [text, read(root, { ...reading, asStyled: true }).text] : [text];
    return texts.flatMap((marked) => {
      const joined = marked.replaceAll(JOINED, '');
      const spelled = (gap: string, lineBreak: string) =>
        tidy(joined.replaceAll(GAP, gap).replaceAll(BREAK, lineBreak));
      return [spelled('', ' '), spelled(' ', ' '), spelled('', '')];
    });
  }

  /** What lies around the element: something that hides it, or perhaps a box without room that clips it. */
  function surroundingsOf(element: Element, what: Reading['what']): { hidden?: true; clipper?: Element } {
    const parent = parentOf(element);
    if (!parent || what === 'all') return {};
    const outer = surroundingsOf(parent, what);
    const style = getComputedStyle(parent);
    if (outer.hidden || hides(parent, style) || isFoldedAway(element, parent)) return { hidden: true };
    return { clipper: clipperOf(parent, style, outer.clipper, what) };
  }

  // What is fading in counts as there.
  function hides(element: Element, style: CSSStyleDeclaration): boolean {
    if (style.display === 'none' || element.getAttribute('hidden') === 'until-found') return true;
    return style.opacity === '0' && !element.getAnimations().some(({ playState }) => playState === 'running');
  }

  function clipperOf(element: Element, style: CSSStyleDeclaration, outer: Element | undefined, what: Reading['what']) {
    if (outer) {
      const anchor = (element as HTMLElement).offsetParent;
      const escapes = /fixed|absolute/.test(style.position) && !(anchor && contains(outer, anchor));
      if (!escapes) return outer;
    }
    if (style.overflow === 'visible' || /^(inline|contents)$/.test(style.display)) return undefined;
    if (element.localName === 'body' || element.localName === 'html') return undefined;
    // Text for screen readers is clipped to one pixel.
    const { width, height } = element.getBoundingClientRect();
    return Math.min(width, height) <= (what === 'seen' ? 1 : 0) ? element : undefined;
  }

  function isFoldedAway(child: Node, parent: Element | undefined): boolean {
    return parent?.localName === 'details' && !parent.hasAttribute('open') && child.nodeName !== 'SUMMARY';
  }

  function edgeOf(tag: string, style: CSSStyleDeclaration): string {
    const { display } = style;
    if (display === 'contents') return JOINED;
    if (display !== 'inline') return display.startsWith('inline') ? GAP : BREAK;
    const standsApart =
      /^(a|label|img|svg)$/.test(tag) || style.marginInline !== '0px' || style.paddingInline !== '0px';
    return standsApart ? GAP : JOINED;
  }

  // What a person typed into a field is left out: expecting it back would prove nothing.
  function captionOf(field: HTMLInputElement, what: Reading['what']): string | undefined {
    if (field.localName === 'input' && /^(submit|button|reset)$/.test(field.type)) return field.value;
    if (what !== 'seen') return undefined;
    if (field.localName === 'input' || field.localName === 'textarea') return field.value ? '' : field.placeholder;
    if (field.localName !== 'select' || field.size > 1 || field.multiple) return undefined;
    return field.querySelector<HTMLOptionElement>('option:checked')?.label ?? '';
  }

  function restyle(words: string, transform: string): string {
    if (transform === 'uppercase') return words.toUpperCase();
    if (transform === 'capitalize') return words.replace(/(?<!\S)\S/g, (char) => char.toUpperCase());
    return transform === 'lowercase' ? words.toLowerCase() : words;
  }

  /** Without soft hyphens, marks of direction and the characters of icon fonts, and with accents composed. */
  function clean(words: string): string {
    if (!/[^\s -~]/.test(words)) return words;
    return words.replace(/[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ue000-\uf8ff]/g, '').normalize('NFC');
  }

  function tidy(words: string): string {
    return clean(words).replace(/\s+/g, ' ').trim();
  }

  return { JOINED, GAP, BREAK, read, spellings, clean, restyle, tidy };
}
