// Describes one element, inside the page. Roles and names are close to ARIA's; a proposed target is checked for real.
import type { ElementLook } from '../../match/survey';
import type { textReader } from './survey-text';

/** Sent to the page as text, so it can use nothing outside itself. One reader serves one survey. */
export function lookReader(
  { clip, parentOf, pieces, textOf, labelOf, labelsOf, nearOf }: ReturnType<typeof textReader>,
  page: Document,
): (element: Element) => ElementLook {
  const table = (pairs: string) => new Map(pairs.split(/\s+/).map((pair) => pair.split(':') as [string, string]));
  const TAG_ROLES = table(`button:button summary:button textarea:textbox select:combobox option:option img:img
    h1:heading h2:heading h3:heading h4:heading h5:heading h6:heading table:table tr:row td:cell th:columnheader
    ul:list ol:list li:listitem dialog:dialog form:form nav:navigation main:main header:banner footer:contentinfo
    aside:complementary article:article fieldset:group output:status progress:progressbar p:paragraph iframe:iframe`);
  const INPUT_ROLES = table(`checkbox:checkbox radio:radio range:slider number:spinbutton search:searchbox
    submit:button button:button reset:button image:button file:button`);
  const NAMED_BY_TEXT =
    /^(button|link|heading|tab|menuitem\w*|option|treeitem|\w*cell|\w+header|checkbox|radio|switch)$/;
  const AREA =
    /^((alert)?dialog|form|search|navigation|menu|menubar|tablist|banner|contentinfo|region|group|tabpanel)$/;
  const TITLED_AREA = /dialog|form|region|group|tabpanel/;
  const HOOK = /^(aria-controls|formaction|data-(bs-)?(action|command|target|toggle|widget))$/;
  const TEST_ATTRIBUTES = ['data-testid', 'data-test-id', 'data-test', 'data-cy', 'data-qa', 'data-pw'];
  const HEADING = 'h1, h2, h3, h4, h5, h6, [role=heading], legend';
  const { scrollX, scrollY } = page.defaultView!;
  const positions = new Map<Element, string>();
  let headings: Element[] | undefined;

  // A form's `children` may be its field of that name.
  const childrenOf = (parent: ParentNode) =>
    [...parent.childNodes].filter((node): node is Element => node.nodeType === Node.ELEMENT_NODE);

  function remembered<T>(read: (element: Element) => T): (element: Element) => T {
    const known = new Map<Element, T>();
    return (element) => (known.has(element) ? known : known.set(element, read(element))).get(element)!;
  }

  const roleOf = remembered((element): string => {
    const given = clip(element.getAttribute('role'))?.split(' ')[0];
    if (given && given !== 'none' && given !== 'presentation') return given;
    if (element.localName === 'input') return INPUT_ROLES.get((element as HTMLInputElement).type) ?? 'textbox';
    if (element.localName === 'a' && element.hasAttribute('href')) return 'link';
    if (element.matches('[contenteditable]:not([contenteditable=false])')) return 'textbox';
    if (element.matches('tbody th:not([scope=col]):has(~ td), th[scope=row]')) return 'rowheader';
    return TAG_ROLES.get(element.localName) ?? 'text';
  });

  // The header of a dialog or an article belongs to that, and not to the site.
  const isChrome = remembered((box): boolean => {
    if (/dialog$/.test(roleOf(box))) return false;
    const isFrame =
      /^(banner|contentinfo)$/.test(roleOf(box)) &&
      !box.closest('main, section, article, form, dialog, [role$=dialog]');
    const isMenu =
      /^(navigation|menubar)$/.test(roleOf(box)) || (box.localName === 'aside' && /sidebar|nav/.test(box.className));
    const parent = parentOf(box);
    return isFrame || isMenu || (parent !== undefined && isChrome(parent));
  });

  const placeOf = remembered((element): string => {
    const parent = parentOf(element);
    if (!parent) return '0';
    if (!positions.has(element)) {
      let index = 0;
      const mark = element.parentElement ? '' : 's';
      for (const sibling of childrenOf(element.parentNode!)) positions.set(sibling, `${mark}${index++}`);
    }
    return `${placeOf(parent)}.${positions.get(element)}`;
  });

  const ancestorsOf = remembered((element): Element[] => {
    const parent = parentOf(element);
    return !parent || parent === page.body ? [] : [parent, ...ancestorsOf(parent)].slice(0, 25);
  });

  // A card is a box among others that are built like it.
  const rowRoleOf = remembered((element): string | undefined => {
    const role = roleOf(element);
    if (/^(row|listitem|article)$/.test(role)) return role;
    const shape = (box: Element) => [box, ...childrenOf(box)].map((one) => one.localName + one.classList[0]).join();
    const isTwin = (other: Element | null) =>
      other?.childElementCount === element.childElementCount && shape(other) === shape(element);
    const { childElementCount: size } = element;
    if (size < 2 || size > 12 || role !== 'text') return undefined;
    return isTwin(element.previousElementSibling) || isTwin(element.nextElementSibling) ? 'card' : undefined;
  });

  // The entries of a menu are not data.
  const isInMenu = remembered((box) => {
    const marks = `${box.getAttribute('class')} ${box.parentElement?.getAttribute('class')} ${box.parentElement?.id}`;
    const isMarked =
      /\b(nav|navbar|(dropdown|side|sidebar|treeview|main|user)-menu|dropdown|tabs|pagination|breadcrumbs?|filters)\b/.test(
        marks,
      );
    return isMarked || box.closest('nav, [role=navigation], [role=menu], [role=tablist]') !== null;
  });

  function rowOf(element: Element): Pick<ElementLook, 'row' | 'rowRole' | 'rowClass'> {
    const labels = labelsOf(element);
    const skip = (one: Element) =>
      one === element || labels.includes(one) || one.matches('button, ul, ol, [role=menu]');
    let rowRole: string | undefined;
    for (const box of [element, ...ancestorsOf(element).slice(0, 8)]) {
      if (roleOf(box) === 'navigation') return {};
      const role = rowRoleOf(box);
      if (!role || isInMenu(box)) continue;
      const row = box === element ? [] : pieces(box, skip).slice(0, 4);
      if (row.length > 0)
        return {
          rowRole: role,
          row,
          rowClass: role === 'card' ? /^[a-z][\w-]*$/i.exec(box.classList[0] ?? '')?.[0] : undefined,
        };
      if (role !== 'card') rowRole ??= role;
    }
    return { rowRole };
  }

  function columnOf(element: Element): string | undefined {
    const cell = element.closest('td');
    const header = cell?.closest('table')?.rows[0]?.cells[cell.cellIndex];
    return header?.localName === 'th' ? textOf(header) : undefined;
  }

  function headingOver(element: Element): string | undefined {
    headings ??= [...page.querySelectorAll(HEADING)].slice(0, 200).filter((heading) => heading.checkVisibility());
    const isBefore = (heading: Element) =>
      heading.compareDocumentPosition(element) === Node.DOCUMENT_POSITION_FOLLOWING;
    return textOf(headings.findLast(isBefore));
  }

  function iconOf(element: Element): string | undefined {
    const icons = [...element.querySelectorAll('i, svg, use, img, [class*=icon]')].slice(0, 3);
    const file = (icon: Element) =>
      /[\w-]{1,40}(?=(\.\w+)?$)/.exec(
        (icon.getAttribute('src') ?? icon.getAttribute('href') ?? '').split('?')[0]!.slice(-60),
      )?.[0];
    return clip(
      icons.flatMap((icon) => [icon.getAttribute('class'), icon.getAttribute('data-icon'), file(icon)]).join(' '),
    );
  }

  return (element) => {
    const attribute = (name: string) => clip(element.getAttribute(name));
    const role = roleOf(element);
    const tag = element.localName;
    const { type, value } = element as HTMLInputElement;
    const { x, y, width, height } = element.getBoundingClientRect();
    const visible = width > 0 && height > 0 && element.checkVisibility({ visibilityProperty: true });
    const text = tag === 'input' && /^(submit|button|reset)$/.test(type) ? clip(value) : textOf(element);
    const label = labelOf(element);
    const placeholder = attribute('placeholder');
    const title = attribute('title');
    const isNamedByText = NAMED_BY_TEXT.test(role);
    const content = isNamedByText
      ? (text ?? clip(element.querySelector('img[alt], [aria-label]')?.ariaLabel ?? element.querySelector('img')?.alt))
      : undefined;
    const testAttribute = TEST_ATTRIBUTES.find((name) => element.hasAttribute(name));
    const ancestors = ancestorsOf(element);
    const area =
      ancestors.find((box) => /dialog$/.test(roleOf(box))) ?? ancestors.find((box) => AREA.test(roleOf(box)));
    const clickable =
      !isNamedByText &&
      !placeholder &&
      visible &&
      (tag === 'a' || element.hasAttribute('onclick') || getComputedStyle(element).cursor === 'pointer');
    return {
      role,
      tag,
      place: placeOf(element),
      visible,
      enabled: !element.matches(':disabled, [aria-disabled=true]'),
      box: visible
        ? [Math.round(x + scrollX), Math.round(y + scrollY), Math.round(width), Math.round(height)]
        : undefined,
      name: label ?? attribute('alt') ?? content ?? title ?? placeholder,
      label,
      placeholder,
      text,
      title,
      id: attribute('id'),
      testId: testAttribute && attribute(testAttribute),
      testAttribute: testAttribute === 'data-testid' ? undefined : testAttribute,
      type: tag === 'input' || tag === 'button' ? type : undefined,
      field: attribute('name'),
      href: clip(element.getAttribute('href')?.replace(/\?[^#]*|#.*=.*/g, '')),
      hook: clip(
        element
          .getAttributeNames()
          .filter((name) => HOOK.test(name))
          .map(attribute)
          .join(' '),
      ),
      classes: attribute('class'),
      icon: isNamedByText || clickable ? iconOf(element) : undefined,
      clickable: clickable || undefined,
      ...rowOf(element),
      column: columnOf(element),
      chrome: isChrome(element) || undefined,
      area: area && roleOf(area),
      areaName:
        area && (labelOf(area) ?? (TITLED_AREA.test(roleOf(area)) ? textOf(area.querySelector(HEADING)) : undefined)),
      heading: headingOver(element),
      near: nearOf(element),
      around: clip(
        ancestors
          .slice(0, 3)
          .map((box) => `${box.getAttribute('id') ?? ''} ${box.getAttribute('class') ?? ''}`)
          .join(' '),
      ),
    };
  };
}
