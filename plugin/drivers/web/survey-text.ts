// Reads the words in and around an element, inside the page, and never what was typed into a field.

/** Sent to the page as text, so it can use nothing outside itself. One reader serves one survey. */
export function textReader() {
  const MAX_LENGTH = 80;
  const MAX_NODES = 150;
  const UNREAD = /^(script|style|noscript|template|select|textarea|svg)$/;
  const INLINE = /^(b|i|em|strong|span|mark|u|small|sub|sup|code|abbr|slot)$/;
  const texts = new Map<Element, string>();

  function clip(text: string | null | undefined): string | undefined {
    return text ? text.slice(0, 1000).replace(/\s+/g, ' ').trim().slice(0, MAX_LENGTH) || undefined : undefined;
  }

  function parentOf(element: Element): Element | undefined {
    return element.parentElement ?? (element.parentNode as ShadowRoot | null)?.host;
  }

  /** The runs of text under `root`, without the elements that `skip` names. */
  function pieces(root: Element, skip?: (element: Element) => boolean): string[] {
    const found = [''];
    const shown = root.checkVisibility();
    let nodes = 0;
    let length = 0;
    function visit(element: Element) {
      if (UNREAD.test(element.localName) || (element as HTMLElement).isContentEditable) return;
      const assigned = element.localName === 'slot' ? (element as HTMLSlotElement).assignedNodes() : [];
      for (const node of assigned.length > 0 ? assigned : (element.shadowRoot ?? element).childNodes) {
        if (++nodes > MAX_NODES || length > 2 * MAX_LENGTH) return;
        if (node.nodeType === Node.TEXT_NODE) {
          const words = node.nodeValue!.slice(0, 1000);
          found[found.length - 1] += words;
          length += words.trim().length;
        } else if (node.nodeType === Node.ELEMENT_NODE) {
          const child = node as Element;
          if (shown && !child.checkVisibility() && getComputedStyle(child).display !== 'contents') continue;
          // Two spans side by side are two things; a span inside a sentence is part of it.
          const apart = !INLINE.test(child.localName) || child.previousSibling?.nodeType === Node.ELEMENT_NODE;
          if (apart) found.push('');
          if (!skip?.(child)) visit(child);
          if (!INLINE.test(child.localName)) found.push('');
        }
      }
    }
    visit(root);
    return found.flatMap((piece) => clip(piece) ?? []);
  }

  function textOf(element: Element | null | undefined): string | undefined {
    if (!element) return undefined;
    if (!texts.has(element)) texts.set(element, clip(pieces(element).join(' ')) ?? '');
    return texts.get(element) || undefined;
  }

  function labelsOf(element: Element): Element[] {
    return element.localName === 'form' ? [] : [...((element as HTMLInputElement).labels ?? [])];
  }

  function labelOf(element: Element): string | undefined {
    const root = element.getRootNode() as Document;
    const ids = element.getAttribute('aria-labelledby')?.split(/\s+/) ?? [];
    const join = (labels: (Element | null)[]) => clip(labels.map(textOf).join(' '));
    return (
      join(ids.map((id) => root.getElementById?.(id))) ??
      clip(element.getAttribute('aria-label')) ??
      join(labelsOf(element))
    );
  }

  /** The text just before the element, or else just after it. */
  function nearOf(element: Element): string | undefined {
    const say = (node: Node) =>
      node.nodeType === Node.ELEMENT_NODE
        ? textOf(node as Element)
        : node.nodeType === Node.TEXT_NODE && node.nodeValue;
    let from: Element | undefined = element;
    for (let depth = 0; from && depth < 3; depth++, from = parentOf(from)) {
      if (from.parentElement?.isContentEditable) continue;
      for (const side of ['previousSibling', 'nextSibling'] as const) {
        for (let node = from[side], steps = 0; node && steps < 4; node = node[side], steps++) {
          const text = clip(say(node) || '');
          if (text) return text.slice(0, MAX_LENGTH / 2);
        }
      }
    }
    return undefined;
  }

  return { clip, parentOf, pieces, textOf, labelOf, labelsOf, nearOf };
}
