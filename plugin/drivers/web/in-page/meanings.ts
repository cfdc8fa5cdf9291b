// What a person means by a bare string: it depends on what the step does with the element.
import type { Purpose } from '../by-meaning';
import type { Dom } from './dom';
import type { Names } from './names';
import type { Phrases } from './phrases';
import type { ShownText } from './shown-text';

export type Meanings = ReturnType<typeof meaningTools>;

export function meaningTools(dom: Dom, { spellings }: ShownText, phrases: Phrases, { search }: Names) {
  const { closest, contains, isVisible } = dom;
  const roles = (names: string) => names.replace(/\w+/g, '[role~=$&]').replaceAll(' ', ',');
  const TICKS = `input[type=checkbox], input[type=radio], ${roles('checkbox radio switch menuitemcheckbox menuitemradio')}`;
  const FIELDS = `input:not([type=checkbox], [type=radio], [type=submit], [type=reset], [type=button], [type=image]),
    textarea, select, [contenteditable]:not([contenteditable=false]),
    ${roles('textbox searchbox combobox spinbutton slider')}`;
  const LISTS = `select, input[list], [aria-haspopup=listbox], ${roles('combobox listbox')}`;
  const CONTROLS = `${FIELDS}, input, button, a[href], summary, ${TICKS}, ${roles('button link tab menuitem option treeitem')}`;
  const LABELLED = '[aria-label], [aria-labelledby], output, meter, progress';
  const BOXES = `dialog, form, fieldset, section, article, aside, nav, details, figure, li, tr,
    ${roles('dialog alertdialog form region group tabpanel listitem row')}`;
  const CONTROL_COMES_WITHIN = 1000;
  const firstAsked = new Map<number, number>();

  /** `ticket` is the same each time that one step asks. */
  function meant(scope: Element, words: string, purpose: Purpose, ticket: number): Element[] {
    if (purpose === 'phrase') return phrases.isShown(scope, words) ? [scope] : [];
    const { named, holders, mayShow, wanted, labels } = search(scope, words);
    const face = (control: Element) => faceOf(control, labels.get(control) ?? []);
    const visible = (css: string) => innermost(named(css, (element) => isVisible(face(element)))).map(face);
    const controls = () => visible(CONTROLS);
    const phrase = () => (mayShow() ? phrases.showing(scope, words, { what: 'seen' }) : []);
    const reads = (what: 'seen' | 'all') => (element: Element) =>
      spellings(element, { what, enough: words.length }).includes(wanted);
    const text = () => innermost([...(scope.localName === 'html' ? [] : [scope]), ...holders()].filter(reads('seen')));
    // Some text is transparent until it is pointed at, or scrolled to.
    const fadedText = () => innermost(holders().filter(reads('all'))).filter(isVisible);
    const pictured = () => visible(`${LABELLED}, [alt], [title], svg`);
    const clickable = () => firstOf(text, pictured).filter((element) => takesClicks(element, ticket));

    switch (purpose) {
      case 'click':
        return firstOf(controls, clickable);
      case 'point':
        return firstOf(controls, text, pictured, fadedText);
      case 'enter':
        return firstOf(() => visible(FIELDS));
      case 'tick':
        return firstOf(() => visible(TICKS));
      case 'select':
        return firstOf(
          () => visible(LISTS),
          () => visible(`${FIELDS}, button`),
        );
      case 'upload':
        return firstOf(() => named('input[type=file]', () => true), controls, clickable);
      case 'read':
        return firstOf(controls, () => visible(LABELLED), text, phrase);
      case 'anything':
        return [...new Set([...phrase(), ...controls()])];
      case 'container':
        return firstOf(
          () => named(`${BOXES}, table, ${LABELLED}`, (box) => isVisible(box) && !box.matches(`${CONTROLS}, img, svg`)),
          () => [...new Set(text().flatMap((title) => closest(title, BOXES) ?? []))],
        );
      case 'part':
        return [...text(), ...named(`${CONTROLS}, ${LABELLED}, [alt]`, () => true)];
      case 'frame':
        return [...scope.querySelectorAll('iframe, frame')]
          .filter((frame) => frame.id === words || frame.getAttribute('name') === words)
          .concat(named('iframe, frame', () => true));
    }
  }

  /** The first kind of which there is any. What lies behind a modal dialog counts only where nothing else does. */
  function firstOf(...kinds: (() => Element[])[]): Element[] {
    for (const kind of kinds) {
      const found = kind();
      const inReach = found.length > 1 ? found.filter(isInReach) : found;
      if (found.length > 0) return inReach.length > 0 ? inReach : found;
    }
    return [];
  }

  function isInReach(element: Element): boolean {
    const modals = [...document.querySelectorAll('dialog:modal, [aria-modal=true]')].filter(isVisible);
    if (closest(element, '[inert], [aria-hidden=true]')) return false;
    return modals.length === 0 || modals.some((modal) => contains(modal, element));
  }

  // A link inside a menu item of the same name is one control to a person.
  function innermost(found: Element[]): Element[] {
    const around = new Set<Element>();
    for (const element of found) closest(dom.parentOf(element), (outer) => !around.add(outer));
    return found.filter((element) => !around.has(element));
  }

  /** A styled checkbox hides its input, and shows only the label. */
  function faceOf(control: Element, labels?: Element[]): Element {
    if (!control.matches('input[type=checkbox], input[type=radio]')) return control;
    const { width, right } = control.getBoundingClientRect();
    const { zIndex, pointerEvents, clip, visibility } = getComputedStyle(control);
    const isOutOfSight = width <= 2 || right + scrollX <= 0 || clip !== 'auto' || visibility !== 'visible';
    if (!isOutOfSight && !(Number(zIndex) < 0) && pointerEvents !== 'none') return control;
    return [...(labels ?? (control as HTMLInputElement).labels!)].find(isVisible) ?? control;
  }

  // Plain text may have a click handler that nothing betrays, so it counts once no real control has come.
  function takesClicks(element: Element, ticket: number): boolean {
    if (getComputedStyle(element).cursor === 'pointer' || closest(element, 'a, button, label, summary')) return true;
    if (element.matches('[onclick], [tabindex="0"]')) return true;
    if (closest(element, 'h1, h2, h3, h4, h5, h6, [role=heading], legend, caption')) return false;
    if (element.matches(`${BOXES}, table`) && !element.matches('li, [role=listitem]')) return false;
    if (!firstAsked.has(ticket)) firstAsked.set(ticket, performance.now());
    return performance.now() - firstAsked.get(ticket)! > CONTROL_COMES_WITHIN;
  }

  return { meant, faceOf };
}
