// The page as a tree that goes through shadow roots. Like its neighbours, it is sent to the page as text, so the
// function can use nothing from outside itself.

export type Dom = ReturnType<typeof domTools>;

export function domTools() {
  /** The scope, and every shadow root below it. */
  function rootsIn(scope: Element | ShadowRoot): (Element | ShadowRoot)[] {
    const roots = [scope];
    if ('shadowRoot' in scope && scope.shadowRoot) roots.push(...rootsIn(scope.shadowRoot));
    const all = scope.querySelectorAll('*');
    for (let index = 0; index < all.length; index++) {
      const { shadowRoot } = all[index]!;
      if (shadowRoot) roots.push(...rootsIn(shadowRoot));
    }
    return roots;
  }

  function childrenOf(element: Element): Node[] {
    const children = element.localName === 'slot' ? (element as HTMLSlotElement).assignedNodes() : [];
    if (children.length > 0) return children;
    for (let child = (element.shadowRoot ?? element).firstChild; child; child = child.nextSibling) children.push(child);
    return children;
  }

  /** The nearest element that passes the test, from this one outwards. */
  function closest(from: Element | null | undefined, test: string | ((element: Element) => boolean)) {
    for (let element = from; element; element = parentOf(element)) {
      if (typeof test === 'string' ? element.matches(test) : test(element)) return element;
    }
    return undefined;
  }

  function parentOf(element: Element): Element | undefined {
    return element.assignedSlot ?? element.parentElement ?? (element.parentNode as ShadowRoot | null)?.host;
  }

  function contains(outer: Element, inner: Element): boolean {
    return closest(inner, (element) => element === outer) !== undefined;
  }

  /** As Playwright means it: a transparent element still takes clicks. */
  function isVisible(element: Element): boolean {
    if (getComputedStyle(element).display === 'contents') {
      return element.textContent!.trim() ? isVisible(parentOf(element)!) : [...element.children].some(isVisible);
    }
    const { width, height } = element.getBoundingClientRect();
    return width > 0 && height > 0 && element.checkVisibility({ visibilityProperty: true });
  }

  return { rootsIn, childrenOf, closest, parentOf, contains, isVisible };
}
