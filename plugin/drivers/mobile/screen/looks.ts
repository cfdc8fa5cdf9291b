// A screen in the terms of the element matcher, which the web shares.
import type { ElementLook, Survey } from '../../../match/survey';
import {
  ancestorsOf,
  holds,
  is,
  isControl,
  linesOf,
  namesOf,
  textOf,
  CONTROLS,
  DIALOGS,
  type Screen,
  type ScreenNode,
} from './node';

const LONGEST_TEXT = 80;
const MOST_ELEMENTS = 300;
const BARS = ['tablist', 'navigation', 'toolbar'];

export function surveyOf(screen: Screen, chosen?: ScreenNode): Survey {
  const isWorthListing = (node: ScreenNode) =>
    node.visible &&
    (isControl(node) ||
      is(node, [...DIALOGS, 'heading', 'status', 'alert']) ||
      ((node.lines.length > 0 || (idOf(node) !== undefined && linesOf(node).length <= 1)) &&
        !ancestorsOf(node).some((outer) => is(outer, CONTROLS) && !is(outer, ['row']))));
  const all = screen.nodes.filter((node) => node === chosen || isWorthListing(node));
  const from = Math.max(0, Math.min(all.indexOf(chosen!) - MOST_ELEMENTS / 2, all.length - MOST_ELEMENTS));
  const nodes = all.slice(from, from + MOST_ELEMENTS);
  const index = nodes.indexOf(chosen!);
  return {
    elements: nodes.map((node) => lookOf(node, screen)),
    chosen: index < 0 ? undefined : index,
    partial: nodes.length < all.length || undefined,
    title: screen.page?.title,
    path: screen.page && new URL(screen.page.url).pathname,
  };
}

export function lookOf(node: ScreenNode, screen: Screen): ElementLook {
  if (node.web?.look) return { ...node.web.look, place: node.place };
  const clip = (text: string | undefined) => text?.slice(0, LONGEST_TEXT) || undefined;
  const around = ancestorsOf(node);
  const row = around.find((outer) => is(outer, ['row']));
  const area = around.find((outer) => is(outer, [...DIALOGS, ...BARS]));
  const before = screen.nodes.slice(0, Math.max(0, screen.nodes.indexOf(node))).filter((other) => other.visible);
  const heading = before.findLast((other) => is(other, ['heading']));
  const { x, y, width, height } = node.box;
  const role = node.roles.find((one) => CONTROLS.includes(one)) ?? node.roles[0] ?? 'text';
  const own = linesOf(node);
  return {
    role,
    tag: node.tag.replace(/.*\./, ''),
    place: node.place,
    visible: node.visible,
    enabled: node.enabled,
    box: [x, y, width, height],
    name: role === 'text' && !node.tappable ? undefined : clip(namesOf(node)[0]),
    label: clip(own.length > 0 && node.value === undefined ? undefined : (node.label ?? node.caption)),
    placeholder: clip(node.placeholder),
    text: clip(textOf(node)),
    testId: idOf(node),
    type: node.attributes.password === 'true' || node.tag === 'SecureTextField' ? 'password' : undefined,
    clickable: (node.tappable && !is(node, CONTROLS)) || undefined,
    rowRole: row && 'row',
    row:
      row &&
      linesOf(row)
        .flatMap((line) => (own.includes(line) ? [] : (clip(line) ?? [])))
        .slice(0, 4),
    chrome: (area && is(area, ['tablist'])) || undefined,
    area: area?.roles[0],
    areaName: clip(area?.label),
    heading: heading && clip(textOf(heading)),
    near: clip(before.findLast((other) => other.lines.length > 0 && !holds(other, node))?.lines[0]),
    around: clip(
      around
        .slice(0, 3)
        .flatMap(({ testIds }) => testIds[0] ?? [])
        .join(' '),
    ),
  };
}

/** iOS gives the label as the id of an element that has none, and Android's description is both. */
function idOf({ testIds, attributes }: ScreenNode): string | undefined {
  return testIds.find((id) => id !== attributes.label && id !== attributes['content-desc']);
}
