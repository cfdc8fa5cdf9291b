// What a person sees on a native screen, and its tree does not say: which text names a field, and what is a row.
import {
  centreOf,
  descendantsOf,
  is,
  isControl,
  ancestorsOf,
  namesOf,
  FIELDS,
  LISTS,
  TICKS,
  type Screen,
  type ScreenNode,
} from './node';

export function inferStructure(screen: Screen): void {
  const texts = screen.nodes.filter(
    (node) => node.visible && node.lines.length > 0 && !is(node, [...FIELDS, ...TICKS, 'heading', 'status', 'alert']),
  );
  const fields = screen.nodes.filter((node) => node.visible && is(node, [...FIELDS, ...LISTS]));
  for (const field of fields) field.caption = (besideOf(field, texts, true) ?? above(field, texts, fields))?.lines[0];
  for (const tick of screen.nodes.filter((node) => is(node, TICKS) && namesOf(node).length === 0)) {
    // Compose and Flutter may draw the switch over the whole row, and its text beside it in the tree.
    const inRow = ancestorsOf(tick).find((outer) => outer.box.height <= 4 * tick.box.height && namesOf(outer)[0]);
    tick.caption = besideOf(tick, texts, false)?.lines[0] ?? (inRow && namesOf(inRow)[0]);
  }
  for (const parent of screen.nodes) markRows(parent, screen);
  // The text of a disabled button calls itself enabled.
  for (const control of screen.nodes.filter((node) => !node.enabled && isControl(node))) {
    for (const part of descendantsOf(control)) if (!isControl(part)) part.enabled = false;
  }
}

/** A source lists rows as they are drawn, or as they were reused, and that need not be from the top down. */
export function inReadingOrder(siblings: ScreenNode[]): ScreenNode[] {
  const columnOf = ({ tag, box }: ScreenNode) => `${tag} ${box.x} ${box.width}`;
  const columns = new Map<string, ScreenNode[]>(siblings.map((node) => [columnOf(node), []]));
  for (const node of siblings.toSorted((a, b) => a.box.y - b.box.y)) columns.get(columnOf(node))!.push(node);
  return siblings.map((node) => columns.get(columnOf(node))!.shift()!);
}

/** The nearest text on its line; of two above each other, the upper. */
function besideOf(node: ScreenNode, texts: ScreenNode[], onlyBefore: boolean): ScreenNode | undefined {
  const { x, y, width, height } = node.box;
  const gap = ({ box }: ScreenNode) => Math.max(0, box.x - x - width, x - box.x - box.width);
  const onLine = texts.filter(({ box }) => box.y < y + height && box.y + box.height > y && box.height < 3 * height);
  const side = onLine.filter((text) => (onlyBefore ? centreOf(text.box).x < x && !isControl(text) : true));
  const nearest = side.toSorted((a, b) => gap(a) - gap(b))[0];
  return side.filter(({ box }) => box.x === nearest!.box.x).toSorted((a, b) => a.box.y - b.box.y)[0];
}

function above(field: ScreenNode, texts: ScreenNode[], fields: ScreenNode[]): ScreenNode | undefined {
  const { x, y, width, height } = field.box;
  const bottom = ({ box }: ScreenNode) => box.y + box.height;
  const [nearest] = [...texts, ...fields]
    .filter((node) => bottom(node) <= y + height / 4 && node.box.x < x + width && node.box.x + node.box.width > x)
    .sort((a, b) => bottom(b) - bottom(a));
  if (!nearest || fields.includes(nearest) || [nearest, ...ancestorsOf(nearest).slice(0, 1)].some(isControl)) return;
  return y - bottom(nearest) < Math.min(height, 3 * nearest.box.height) ? nearest : undefined;
}

/** Outside a list, rows are boxes above each other that are built alike. */
function markRows({ children, box }: ScreenNode, { root }: Screen): void {
  const shapeOf = ({ tag, children: inner }: ScreenNode) => `${tag} ${inner.map((child) => child.tag).join()}`;
  const candidates = children.filter(
    (node) =>
      node.children.length + node.lines.length > 1 &&
      !is(node, [...FIELDS, 'row']) &&
      node.box.width > 0.6 * Math.max(box.width, root.box.width / 2) &&
      node.box.height < root.box.height / 3,
  );
  const shapes = candidates.map(shapeOf);
  for (const [index, node] of candidates.entries()) {
    if (candidates.some((other, at) => shapes[at] === shapes[index] && other.box.y !== node.box.y))
      node.roles.push('row', 'listitem');
  }
}
