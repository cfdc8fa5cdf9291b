// XCUITest's page source, as UIKit, SwiftUI, React Native, Flutter and webviews fill it.
import { inferStructure, inReadingOrder } from './infer';
import {
  areaOf,
  descendantsOf,
  is,
  isControl,
  linesIn,
  overlapOf,
  screenOf,
  textOf,
  tidy,
  type Screen,
  type ScreenNode,
} from './node';
import { parseXml, type XmlElement } from './xml';

const ROLES: Record<string, string[]> = {
  Button: ['button'],
  Link: ['link'],
  TextField: ['textbox'],
  SecureTextField: ['textbox'],
  TextView: ['textbox'],
  SearchField: ['searchbox', 'textbox'],
  Switch: ['switch', 'checkbox'],
  Toggle: ['switch', 'checkbox'],
  CheckBox: ['checkbox'],
  RadioButton: ['radio'],
  Slider: ['slider'],
  PickerWheel: ['combobox'],
  PopUpButton: ['combobox', 'button'],
  MenuItem: ['menuitem'],
  Tab: ['tab'],
  Image: ['img'],
  Cell: ['listitem', 'row', 'cell'],
  Table: ['list', 'table'],
  CollectionView: ['list'],
  TabBar: ['tablist'],
  SegmentedControl: ['tablist', 'radiogroup'],
  NavigationBar: ['navigation', 'toolbar'],
  Toolbar: ['toolbar'],
  Alert: ['alertdialog', 'dialog'],
  Sheet: ['dialog'],
  ActivityIndicator: ['progressbar'],
  ProgressIndicator: ['progressbar'],
};
/** The label of these is what they show. That of a bar, a picture or a box only describes it. */
const SHOWS_ITS_LABEL = /^(StaticText|Button|Link|Other|Cell|Switch|Toggle|CheckBox|RadioButton|MenuItem|Tab)$/;
/** "Vertical scroll bar, 3 pages", in any language. */
const SCROLL_BAR = /^\D+[,、，]\D*(\d+)\D*$/;
/** React Native spells out the roles that UIKit has no trait for. */
const SPELT_OUT = /^(checkbox|radio)(?: button)?(?:, (checked|unchecked|mixed))?/;
const THICKEST_BAR = 36;
/** Where a switch is in its row, from the right. */
const KNOB = { from: 65, width: 45 };
const TAB_POSITION = /(\nTab \d+ of \d+|, tab, \d+ of \d+)$/;
const ASKS_PERMISSION = /^Allow [“"]|^[“"].+[”"] (Would Like|Wants) to/i;

export function readIos(xml: string): Screen {
  const top = parseXml(xml);
  const found: { keyboard?: ScreenNode } = {};
  const root = toNode(top.name === 'AppiumAUT' ? (top.children[0] ?? top) : top, found);
  const screen = { ...screenOf(root), app: root.attributes.bundleId };
  for (const node of screen.nodes) fitIn(node, root);
  inferStructure(screen);
  return { ...screen, keyboard: found.keyboard?.box, question: questionOn(screen) };
}

function toNode({ name, attributes, children: inside }: XmlElement, found: { keyboard?: ScreenNode }): ScreenNode {
  const tag = (attributes.type ?? name).replace('XCUIElementType', '');
  const { label: given = '', value = '', placeholderValue, traits = '' } = attributes;
  const label = given.replace(TAB_POSITION, '');
  const spelt = /Other|Button/.test(tag) ? SPELT_OUT.exec(value) : null;
  const roles = [
    ...(label === given ? [] : ['tab']),
    ...(spelt ? [spelt[1]!] : []),
    ...(/Header/.test(traits) ? ['heading'] : []),
    ...(/Link/.test(traits) && tag !== 'Link' ? ['link'] : []),
    ...(ROLES[tag] ?? (/Button/.test(traits) ? ['button'] : [])),
  ];
  const takesValue = roles.some((role) => /textbox|combobox|slider/.test(role));
  const [x, y, width, height] = ['x', 'y', 'width', 'height'].map((key) => Number(attributes[key] ?? 0));
  const all = inReadingOrder(inside.map((child) => toNode(child, found)));
  const upright = all.find((child) => isScrollBar(child) && child.box.height > child.box.width);
  const pages = SCROLL_BAR.exec(upright?.label ?? '')?.[1];
  const keyboard = all.find((child) => child.tag === 'Keyboard' && child.visible);
  if (keyboard) found.keyboard = keyboard;
  const node: ScreenNode = {
    roles,
    tag,
    lines: [],
    label: tidy(tag === 'NavigationBar' ? label || (attributes.name ?? '') : label) || undefined,
    placeholder: placeholderValue ? tidy(placeholderValue) : undefined,
    // An empty field gives its placeholder as its value.
    value: takesValue ? (value === placeholderValue ? '' : value) : undefined,
    testIds: attributes.name ? [attributes.name] : [],
    box: { x: x!, y: y!, width: width!, height: height! },
    visible: attributes.visible !== 'false' && width! > 0 && height! > 0,
    enabled: attributes.enabled !== 'false',
    focused: attributes.focused === undefined ? undefined : attributes.focused === 'true',
    tappable: tag === 'Cell',
    scrolls: /^(ScrollView|Table|CollectionView)$/.test(tag) && pages !== '1',
    attributes,
    children: all.filter((child) => !/^(Keyboard|StatusBar)$/.test(child.tag) && !isScrollBar(child)),
    place: '',
  };
  const isOn = spelt?.[2] ? spelt[2] === 'checked' : value === '1' || /Selected/.test(traits);
  // A button that stands for a choice says so only by its state.
  if (is(node, ['checkbox', 'radio', 'button'])) node.checked = isOn;
  if (tag === 'Button' && (value === '0' || /ToggleButton/.test(traits))) roles.push('checkbox', 'switch');
  readText(node, label, value);

  // SwiftUI's Toggle is a row around a nameless switch, and only that takes the tap.
  const knob = tag === 'Switch' ? descendantsOf(node).find((inner) => inner.tag === 'Switch') : undefined;
  if (knob) Object.assign(knob, { roles: [], lines: [], testIds: [], label: undefined });
  const atEnd = { ...node.box, x: x! + width! - KNOB.from, width: KNOB.width };
  node.knob =
    knob?.box ?? (tag === 'Switch' && /ToggleButton/.test(traits) && width! > 4 * KNOB.width ? atEnd : undefined);
  return node;
}

/** React Native gives the box around a list the label of its bar too. */
function isScrollBar({ tag, label = '', attributes: { value = '' }, box }: ScreenNode): boolean {
  const isThin = Math.min(box.width, box.height) <= THICKEST_BAR;
  return (
    tag === 'Other' && isThin && SCROLL_BAR.test(label) && (/^%?\d+\s?%?$/.test(value) || / scroll bar, /.test(label))
  );
}

function readText(node: ScreenNode, label: string, value: string): void {
  const { tag, attributes } = node;
  // Nothing says whether such a box takes taps, and a React Native touchable is one.
  const isMerged = tag === 'Image' && label.includes('\n');
  const isOne = (tag === 'Other' || isMerged) && attributes.accessible === 'true';
  if (isOne && node.label && node.roles.length === 0) node.tappable = true;
  // React Native's boxes, cells and buttons repeat the texts inside them.
  if (descendantsOf(node).some(({ lines }) => lines.length > 0)) {
    if (tag === 'Other' && attributes.accessible !== 'true' && attributes.name === attributes.label) {
      const inner = descendantsOf(node).flatMap(({ label: part, lines }) => [part ?? '', ...lines]);
      if (inner.some((part) => part && node.label?.startsWith(part)))
        Object.assign(node, { label: undefined, testIds: [] });
    }
    return;
  }
  const isBox = tag === 'Other' && node.children.length > 0 && attributes.accessible !== 'true';
  if ((SHOWS_ITS_LABEL.test(tag) && !isBox) || isMerged) node.lines = linesIn(label);
  // A label may name what the value shows: "Total", "12.50".
  if (/^(StaticText|Cell)$/.test(tag) && tidy(value) !== tidy(label)) {
    node.lines.push(...linesIn(value));
    if (value) node.value = tidy(value);
  }
  // Nothing says either whether a text view can be edited. One that cannot has its text as its label.
  if (tag === 'TextView' && (label === value || /StaticText/.test(attributes.traits ?? '')) && !node.placeholder)
    node.lines = linesIn(value);
}

function fitIn(node: ScreenNode, root: ScreenNode): void {
  const { parent, roles } = node;
  if (!parent) return;
  if (areaOf(overlapOf(node.box, root.box)) === 0) node.visible = false;
  if (
    is(parent, ['navigation']) &&
    (node.tag === 'StaticText' || (node.tag === 'Other' && node.label === parent.label))
  ) {
    roles.push('heading');
    node.tappable = false;
  }
  // UIKit gives a cell's switch the label of the cell's text.
  if (node.tag === 'Switch' && parent.children.some(({ tag, label }) => tag === 'StaticText' && label === node.label))
    node.lines = [];
  const bar = [parent, parent.parent].find((outer) => outer && is(outer, ['tablist']));
  if (bar && node.tag === 'Button') roles.unshift('tab', ...(is(bar, ['radiogroup']) ? ['radio'] : []));
  if (node.tappable && !descendantsOf(node).some((inner) => inner.enabled && isControl(inner))) roles.push('button');
  if (node.tag === 'Alert' || node.tag === 'Sheet') node.visible ||= descendantsOf(node).some(({ visible }) => visible);
}

function questionOn({ nodes, app }: Screen): Screen['question'] {
  const alert = nodes.find((node) => node.tag === 'Alert' && node.visible);
  if (!alert || !(app === 'com.apple.springboard' || ASKS_PERMISSION.test(alert.label ?? textOf(alert)))) return;
  const buttons = descendantsOf(alert).filter((node) => node.tag === 'Button' && !/^Precise/.test(node.label ?? ''));
  const named = (...names: RegExp[]) =>
    names.flatMap((name) => buttons.filter(({ label = '' }) => name.test(label)))[0];
  // In other languages: of two buttons the first says no, and of more the last does.
  const deny = named(/^(Don.t Allow|Ask App Not|Cancel)/) ?? buttons.at(buttons.length > 2 ? -1 : 0);
  const accept = named(/While Using/, /^Allow (Full )?Access/, /^(Allow|OK|Continue|Open)$/) ?? buttons[1];
  return accept && { about: 'permission', accept, deny };
}
