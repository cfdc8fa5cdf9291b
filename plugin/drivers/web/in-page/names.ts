// What an element is called: its accessible name, its labels, its placeholder and its caption.
import type { Dom } from './dom';
import type { ShownText } from './shown-text';

export type Names = ReturnType<typeof nameTools>;

export function nameTools({ childrenOf, rootsIn }: Dom, { clean, restyle, spellings, tidy }: ShownText) {
  const FIELD = 'input, textarea, select';
  const CAPTIONED = `button, a, summary, [role=button], [role=link], [role=tab], [role^=menuitem], [role=option],
    [role=treeitem], [role=checkbox], [role=radio], [role=switch]`;
  const TITLED_BY = ':is(fieldset > legend, table > caption, figure > figcaption, details > summary, svg > title)';

  /** One search of the scope. It keeps what it learns, so it serves one query. */
  function search(scope: Element, words: string) {
    const roots = rootsIn(scope);
    const select = (css: string) => roots.flatMap((root) => [...root.querySelectorAll(css)]);
    const wanted = tidy(words) || words;
    // A style may supply a label's colon or asterisk.
    const parts = wanted
      .toLowerCase()
      .replace(/(?<=.)[ :*]+$/, '')
      .split(' ');
    const plain = tidy(words) ? clean : String;
    // Each element's own `labels` would walk the whole page again.
    const labels = new Map<Element | null, Element[]>();
    for (const root of [scope.getRootNode() as Document, ...roots.slice(1)]) {
      for (const label of root.querySelectorAll('label'))
        labels.set(label.control, [...(labels.get(label.control) ?? []), label]);
    }

    // Styles cost, so they are read only where the bare text has every word, or where a style may supply the name.
    function mayBeCalled(element: Element): boolean {
      const isPlain = /^(a|button)$/.test(element.localName) && !element.firstElementChild && !labels.has(element);
      const rough =
        isPlain && !element.matches('[aria-label], [aria-labelledby], [title]')
          ? element.textContent!
          : namesOf(element, labels.get(element), false).join(' ');
      return rough.trim() ? hasEveryWord(rough) : element.matches(CAPTIONED);
    }

    function hasEveryWord(text: string): boolean {
      const rough = plain(text).toLowerCase();
      return parts.every((part) => rough.includes(part));
    }

    /** The elements whose markup has every word: the only ones whose text is worth reading. */
    function holders(parents: (Element | ShadowRoot)[] = roots): Element[] {
      const found = parents
        .flatMap(({ children }) => [...children])
        .filter((child) => hasEveryWord(child.textContent!));
      return found.length > 0 ? [...found, ...holders(found)] : [];
    }

    /** False where the scope cannot show the words, whatever its styles. */
    function mayShow(): boolean {
      const captions = select('input, textarea, option').flatMap((field) =>
        ['value', 'placeholder', 'label'].map((name) => field.getAttribute(name)),
      );
      return (
        select('iframe').length > 0 || hasEveryWord([...roots.map((root) => root.textContent), ...captions].join(' '))
      );
    }

    /** Those with exactly that name; else those that add a colon, or a required field's asterisk. */
    function named(css: string, accept: (element: Element) => boolean): Element[] {
      const candidates = select(css)
        .filter((element) => mayBeCalled(element) && accept(element))
        .map((element) => ({ element, names: namesOf(element, labels.get(element), true) }));
      const called = (spell: (name: string) => string) =>
        candidates.filter(({ names }) => names.some((name) => spell(name) === wanted)).map(({ element }) => element);
      const exact = called((name) => tidy(name) || name.trim());
      return exact.length > 0 ? exact : called((name) => tidy(name).replace(/^\* ?|[ :：*]+$/g, ''));
    }

    return { named, holders, mayShow, wanted, labels };
  }

  function namesOf(element: Element, labels: Element[] = [], styled: boolean): string[] {
    const textsOf = (source: Element) => [
      contentOf(source, element, styled),
      ...(styled ? spellings(source, { what: 'seen' }).slice(0, 1) : []),
    ];
    const attribute = (name: string) => element.getAttribute(name) ?? '';
    const root = element.getRootNode() as Document;
    const referred =
      attribute('aria-labelledby')
        .match(/\S+/g)
        ?.flatMap((id) => root.getElementById(id) ?? []) ?? [];
    const heading = element.firstElementChild?.matches(TITLED_BY) ? [element.firstElementChild] : [];
    const names = [
      attribute('aria-label'),
      attribute('alt'),
      referred.map((source) => source.getAttribute('aria-label') ?? contentOf(source, element, styled)).join(' '),
      ...[...labels, ...heading, ...(element.matches(CAPTIONED) ? [element] : [])].flatMap(textsOf),
      buttonValue(element as HTMLInputElement),
    ].filter((name) => name.trim());
    const hints = [attribute('placeholder'), attribute('aria-placeholder'), names.some(tidy) ? '' : attribute('title')];
    const all = [...names, ...hints.filter(Boolean)];
    if (!styled) return all;
    const transform = getComputedStyle(labels[0] ?? element).textTransform;
    return [...all, ...names.map((name) => restyle(name, transform))];
  }

  function buttonValue({ localName, type, value }: HTMLInputElement): string {
    if (localName !== 'input' || !/^(submit|reset|button|image)$/.test(type)) return '';
    return value || { submit: 'Submit', reset: 'Reset' }[type] || '';
  }

  /** A name from content. A field inside its own label adds nothing. */
  function contentOf(element: Element, owner: Element, styled: boolean): string {
    const inner = childrenOf(element).map((node) => {
      if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeType === Node.TEXT_NODE ? node.nodeValue : '';
      const child = node as Element;
      if (child === owner || child.matches(`${FIELD}, script, style`)) return '';
      const given = child.getAttribute('aria-label') ?? child.getAttribute('alt');
      if (!styled)
        return ` ${given ?? ''} ${child.getAttribute('title') ?? ''}`.trim() + contentOf(child, owner, false);
      const { display, visibility } = getComputedStyle(child);
      const isHidden = child.localName !== 'title' && (display === 'none' || visibility !== 'visible');
      if (isHidden || child.getAttribute('aria-hidden') === 'true') return '';
      const name = given ?? (contentOf(child, owner, true) || child.getAttribute('title') || '');
      return /^(inline|contents)$/.test(display) && child.localName !== 'br' ? name : ` ${name} `;
    });
    if (!styled) return inner.join('');
    const drawn = (pseudo: string) => /"([^"]*)"$/.exec(getComputedStyle(element, pseudo).content)?.[1] ?? '';
    return drawn('::before') + inner.join('') + drawn('::after');
  }

  return { search };
}
