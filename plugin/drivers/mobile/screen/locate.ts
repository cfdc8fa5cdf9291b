// What a target means on a screen. It follows the web's rules, with what phones draw differently.
import { isMatch, phrasePattern, type Match } from '../../../format/pattern';
import { hasFinder, targetOn, type Platform, type Target, type TargetMap } from '../../../format/target';
import type { Purpose } from '../../web/by-meaning';
import {
  ancestorsOf,
  centreOf,
  descendantsOf,
  holds,
  innermost,
  is,
  isControl,
  linesOf,
  namesOf,
  textOf,
  tidy,
  DIALOGS,
  FIELDS,
  LISTS,
  TICKS,
  type Screen,
  type ScreenNode,
} from './node';

export interface Query {
  target: Target;
  purpose: Purpose;
  platform: Platform;
  /** Plain text may be tapped once no control of that name has come. */
  patient?: boolean;
}

const BOXES = [...DIALOGS, 'row', 'listitem', 'list', 'form', 'region', 'group', 'table', 'article', 'tabpanel'];

/** The visible matches, in reading order. */
export function locate(screen: Screen, query: Query, scope = [screen.root]): ScreenNode[] {
  const target = targetOn(query.platform, query.target);
  const inner = (part: Target, purpose: Purpose, within: ScreenNode[]) =>
    locate(screen, { ...query, target: part, purpose }, within);
  if (typeof target === 'string') return meant(shownIn(scope), target, query, screen);
  if (!hasFinder(target)) return [];

  const containers = target.within === undefined ? scope : inner(target.within, 'container', scope);
  const { has_text, has, column, nth } = target;
  const keeps = (node: ScreenNode) =>
    (has_text === undefined || hasText(node, has_text)) &&
    (has === undefined || inner(has, 'part', [node]).length > 0) &&
    (column === undefined || fits(column, node.web?.look?.column, true));
  let found = find(shownIn(containers), target).filter(keeps);
  const isRow = !screen.page && /^(row|listitem)$/.test(target.role ?? '');
  if (isRow) found = innermost(found);
  if (isRow && found.length === 0 && has_text !== undefined) found = linesWith(has_text, containers).filter(keeps);
  if (target.test_id !== undefined) found = innermost(found);
  return nth === undefined ? found : [found.at(nth) ?? []].flat();
}

export function showsPhrase(text: string, phrase: string, flags = ''): boolean {
  return new RegExp(phrasePattern(tidy(phrase) || phrase, '\\s+'), `u${flags}`).test(text);
}

/** The CSS selectors in a target, which only a web page can answer. */
export function selectorsIn(given: Target | undefined, platform: Platform): string[] {
  const target = given && targetOn(platform, given);
  if (typeof target !== 'object') return [];
  return [
    ...(target.css ? [target.css] : []),
    ...[target.within, target.has].flatMap((part) => selectorsIn(part, platform)),
  ];
}

function shownIn(scope: ScreenNode[]): ScreenNode[] {
  const nodes = [...new Set(scope.flatMap((node) => descendantsOf(node)))].filter(({ visible }) => visible);
  // XCUITest lists some elements twice over.
  const printOf = ({ tag, box, label, place, attributes }: ScreenNode) =>
    label && attributes.type?.startsWith('XCUI') ? JSON.stringify([tag, box, label, attributes.name]) : place;
  const last = new Map(nodes.map((node) => [printOf(node), node]));
  return nodes.filter((node) => last.get(printOf(node)) === node);
}

function find(nodes: ScreenNode[], target: TargetMap): ScreenNode[] {
  const by = (match: Match, read: (node: ScreenNode) => (string | undefined)[]) =>
    nodes.filter((node) => read(node).some((text) => fits(match, text, target.exact, node)));
  const { role, name, label, placeholder, text, alt, title, test_id, css } = target;
  if (role !== undefined) {
    const all = (name === undefined ? nodes : by(name, allNamesOf)).filter((node) => node.roles.includes(role));
    // A row that takes taps is no second button beside the one inside it.
    return role === 'button' && name !== undefined ? innermost(all) : all;
  }
  if (label !== undefined) {
    // On iOS all text is a label; a field is what is meant.
    const labelled = by(label, (node) => [node.label, node.caption, node.web ? undefined : node.placeholder]);
    const ticks = by(label, (node) => (is(node, TICKS) ? allNamesOf(node) : []));
    const all = nodes.filter((node) => labelled.includes(node) || ticks.includes(node));
    return firstOf(
      () => all.filter((node) => is(node, [...FIELDS, ...TICKS, ...LISTS, 'slider'])),
      () => innermost(all),
    );
  }
  if (placeholder !== undefined) return by(placeholder, (node) => [node.placeholder]);
  if (text !== undefined) return innermost(by(text, (node) => [textOf(node), ...node.lines]));
  if (alt !== undefined) return by(alt, (node) => (is(node, ['img', 'button']) ? [node.label] : []));
  if (title !== undefined) return by(title, ({ attributes }) => [attributes.title, attributes['tooltip-text']]);
  if (test_id !== undefined) return nodes.filter(({ testIds }) => testIds.some((id) => isMatch(test_id, id)));
  return nodes.filter((node) => (css === undefined ? is(node, ['cell']) : node.web?.selectors.includes(css)));
}

function meant(nodes: ScreenNode[], words: string, { purpose, patient }: Query, screen: Screen): ScreenNode[] {
  const wanted = tidy(words);
  const says = (node: ScreenNode, text: string) =>
    text === wanted || text.replace(/\s*[*:：]$/, '') === wanted || isShouted(node, text, wanted);
  const named = (test: (node: ScreenNode) => boolean, read = namesOf) =>
    innermost(nodes.filter((node) => test(node) && read(node).some((text) => says(node, text))));
  const ofKind = (test: (node: ScreenNode) => boolean) =>
    firstOf(
      () => named(test, ownNamesOf),
      () => named(test),
      () => named(test, allNamesOf),
    );
  const controls = () => named(isControl);
  const partOfControl = () => named(isControl, allNamesOf);
  const text = () => named(Boolean, (node) => [textOf(node), ...node.lines]);
  const labelled = () => named(Boolean, ({ label }) => (label ? [label] : []));
  const phrase = () => innermost(nodes.filter((node) => showsPhrase(textOf(node), wanted)));
  const isHeading = (node: ScreenNode) => [node, ...ancestorsOf(node)].some((one) => is(one, ['heading']));
  const oneOf = (...kinds: (() => ScreenNode[])[]) => inReach(firstOf(...kinds), screen);

  switch (purpose) {
    case 'click':
      return oneOf(
        () => named((node) => isControl(node) && !is(node, FIELDS), ownNamesOf),
        // The row that holds a text comes before the switch that only stands beside it.
        () => named(isControl, (node) => allNamesOf({ ...node, caption: undefined })),
        controls,
        () => (patient ? firstOf(text, labelled).filter((node) => !isHeading(node)) : []),
      );
    case 'enter':
      // Before `placeholderValue`, WebDriverAgent gave an empty field's placeholder only as its value.
      return oneOf(
        () => ofKind((node) => is(node, FIELDS)),
        () =>
          named(
            (node) => is(node, FIELDS) && !node.web && !node.placeholder,
            ({ value = '' }) => [value],
          ),
      );
    case 'tick':
      return oneOf(
        () => ofKind((node) => is(node, TICKS)),
        () => ofKind((node) => node.checked !== undefined),
      );
    case 'select':
      return oneOf(
        () => ofKind((node) => is(node, LISTS)),
        () => ofKind(isControl),
        () => named(isControl, ({ label = '' }) => label.split(', ').slice(0, 1)),
      );
    case 'phrase':
    case 'anything': {
      const whole = textOf(screen.root);
      // A page's text leaves out what is in shadow roots.
      const isShown = showsPhrase(whole, wanted) || phrase().some((node) => node.web && !whole.includes(textOf(node)));
      const shouted = () => named(isControl, linesOf);
      return firstOf(() => (isShown ? phrase().slice(0, 1) : []), purpose === 'phrase' ? shouted : controls).slice(
        0,
        1,
      );
    }
    case 'container':
      return oneOf(
        () =>
          named(
            (node) => !isControl(node) && node.children.length > 0,
            ({ label }) => (label ? [label] : []),
          ),
        () => [...new Set(text().flatMap((title) => ancestorsOf(title).find((box) => is(box, BOXES)) ?? []))],
        () => linesWith(wanted, [screen.root]),
      );
    case 'part':
      return firstOf(text, controls, labelled);
    default:
      return oneOf(controls, text, labelled, purpose === 'read' ? phrase : partOfControl);
  }
}

/** Without what only stands beside it. */
function ownNamesOf(node: ScreenNode): string[] {
  return namesOf({ ...node, caption: undefined });
}

/** A phone merges a row's texts into one control; a person names it by any of them. */
function allNamesOf(node: ScreenNode): string[] {
  if (node.web || !(isControl(node) || is(node, ['row']))) return namesOf(node);
  const parts = descendantsOf(node).flatMap(({ label }) => label ?? []);
  return [...namesOf(node), ...linesOf(node), ...parts, ...(node.label?.split(', ') ?? [])];
}

/** Android gives a button's text as its theme has styled it. */
function isShouted(node: ScreenNode | undefined, text: string, wanted: string): boolean {
  return !!node && !node.web && /\./.test(node.tag) && isControl(node) && text === wanted.toUpperCase();
}

function fits(match: Match, text: string | undefined, exact?: boolean, node?: ScreenNode): boolean {
  if (text === undefined) return false;
  if (typeof match !== 'string') return isMatch(match, text);
  const wanted = tidy(match);
  return exact ? text === wanted || isShouted(node, text, wanted) : text.toLowerCase().includes(wanted.toLowerCase());
}

function hasText(node: ScreenNode, match: Match): boolean {
  if (typeof match === 'string') return showsPhrase(textOf(node), match, 'i');
  return [textOf(node), ...linesOf(node)].some((text) => isMatch(match, text));
}

/** Compose, Flutter and React Native leave out boxes that only arrange things. A row is then what shares a line. */
function linesWith(match: Match, scope: ScreenNode[]): ScreenNode[] {
  const nodes = shownIn(scope).filter((node) => node.lines.length > 0 || isControl(node));
  return innermost(nodes.filter((node) => hasText(node, match))).map((text) => {
    const { y, height } = text.box;
    const sharesLine = ({ box }: ScreenNode) =>
      box.height < 4 * height && Math.abs(centreOf(box).y - y - height / 2) < Math.max(box.height, height) / 2;
    const members = nodes.filter(sharesLine);
    const children = members.filter((node) => !members.some((other) => holds(other, node)));
    const [left, right] = [
      Math.min(...members.map(({ box }) => box.x)),
      Math.max(...members.map(({ box }) => box.x + box.width)),
    ];
    return {
      ...text,
      roles: ['row', 'listitem'],
      lines: [],
      children,
      box: { x: left, y, width: right - left, height },
    };
  });
}

function firstOf(...kinds: (() => ScreenNode[])[]): ScreenNode[] {
  for (const kind of kinds) {
    const found = kind();
    if (found.length > 0) return found;
  }
  return [];
}

/** What lies behind a dialog counts only where nothing in it does. */
function inReach(found: ScreenNode[], { nodes }: Screen): ScreenNode[] {
  const dialogs = nodes.filter((node) => node.visible && is(node, DIALOGS));
  const inFront = found.filter((node) => dialogs.some((dialog) => holds(dialog, node)));
  return inFront.length > 0 ? inFront : found;
}
