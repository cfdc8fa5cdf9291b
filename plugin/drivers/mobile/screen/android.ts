// UiAutomator2's page source, as Views, Compose, React Native, Flutter and webviews fill it.
import { inferStructure, inReadingOrder } from './infer';
import {
  ancestorsOf,
  areaOf,
  descendantsOf,
  is,
  linesIn,
  screenOf,
  tidy,
  FIELDS,
  type Screen,
  type ScreenNode,
} from './node';
import { parseXml, type XmlElement } from './xml';

const ROLES_BY_CLASS: [RegExp, string[]][] = [
  [/SearchAutoComplete$/, ['searchbox', 'textbox']],
  [/AutoCompleteTextView$/, ['textbox', 'combobox']],
  [/EditText$/, ['textbox']],
  [/RadioButton$/, ['radio']],
  [/CheckBox$/, ['checkbox']],
  [/CheckedTextView$/, ['checkbox', 'radio', 'option']],
  [/(Switch(Compat|Material)?|ToggleButton)$/, ['switch', 'checkbox']],
  [/Button$/, ['button']],
  [/Spinner$/, ['combobox']],
  [/(SeekBar|RatingBar|Slider)$/, ['slider']],
  [/ProgressBar$/, ['progressbar']],
  [/Toast$/, ['status', 'alert']],
  [/[$.]Tab$/, ['tab']],
  [/(TabWidget|TabLayout)$/, ['tablist']],
  [/(RecyclerView|ListView|GridView)$/, ['list']],
  [/RadioGroup$/, ['radiogroup']],
  [/Toolbar$/, ['toolbar']],
  [/ImageView$|\.Image$/, ['img']],
];
const ROLES_BY_ID: [RegExp, string[]][] = [
  [/^snackbar_text$/, ['status', 'alert']],
  [/^textinput_error$/, ['alert']],
  [/^(alertTitle|collapsing_toolbar)$/, ['heading']],
  [/^(parentPanel|design_bottom_sheet)$/, ['dialog', 'alertdialog']],
  [/^(action_bar|toolbar)$/, ['toolbar']],
  [/^search_src_text$/, ['searchbox']],
];
/** Flutter and Material say where a tab stands as part of its name. */
const TAB_POSITION = /(^|[\n,] ?)Tab \d+ of \d+/;
/** What Flutter calls its nodes. It has no `text`: all that it shows is in the description. */
const DRAWN_BY_FLUTTER = /\.(View|Button|CheckBox|RadioButton|Switch|ImageView|(Horizontal)?ScrollView|EditText)$/;
/** Flutter puts a dialog or a sheet inside the barrier that closes it. */
const BARRIER = /^(Dismiss|Scrim|닫기|关闭|閉じる)$/;
const ALLOWS = ['foreground_only_button', 'button', 'all_button', 'always_button', 'one_time_button'];

export function readAndroid(xml: string): Screen {
  const hierarchy = parseXml(xml);
  const root = toNode(hierarchy);
  const [window] = root.children;
  const { width, height } = hierarchy.attributes;
  const reach = (side: 'x' | 'y', size: 'width' | 'height') =>
    Math.max(0, ...root.children.map(({ box }) => box[side] + box[size]));
  // The size that the server gives may leave out the system's bars.
  const [right, bottom] = [reach('x', 'width'), reach('y', 'height')];
  root.box = { x: 0, y: 0, width: Math.max(Number(width ?? 0), right), height: Math.max(Number(height ?? 0), bottom) };
  const screen = { ...screenOf(root), app: window?.attributes.package };

  // A dialog or a menu is a window of its own, and the source then holds nothing else.
  const floats = window && window.box.y > 0 && window.box.x > 0 && areaOf(window.box) < 0.9 * areaOf(root.box);
  if (floats && !screen.nodes.some((node) => is(node, ['dialog']))) window.roles = ['dialog', 'alertdialog'];
  for (const node of screen.nodes) settleTaps(node, root);
  const drawn = drawnByFlutter(screen);
  for (const node of screen.nodes) fitIn(node, drawn.has(node));
  for (const node of screen.nodes) markTabs(node);
  inferStructure(screen);
  // The keyboard is another window too, so all that is known is that it may be up.
  const isTyping = screen.nodes.some((node) => node.focused && is(node, FIELDS));
  const lower = { ...root.box, y: root.box.height / 2, height: root.box.height / 2 };
  return { ...screen, keyboard: isTyping ? lower : undefined, question: questionOn(screen) };
}

function toNode({ name, attributes, children: inside }: XmlElement): ScreenNode {
  const tag = attributes.class || name;
  const on = (key: string) => attributes[key] === 'true';
  const [left = 0, top = 0, right = 0, bottom = 0] = (attributes.bounds?.match(/-?\d+/g) ?? []).map(Number);
  const id = attributes['resource-id'] ?? '';
  const shortId = id.replace(/^[\w.]+:id\//, '');
  const described = attributes['content-desc'] ?? '';
  const description = described.replace(TAB_POSITION, '');
  const { text = '', hint = '' } = attributes;
  const roles = [
    ...(description === described ? [] : ['tab']),
    ...(ROLES_BY_ID.find(([pattern]) => pattern.test(shortId))?.[1] ?? []),
    ...(ROLES_BY_CLASS.find(([pattern]) => pattern.test(tag))?.[1] ?? []),
    ...(on('is-collection') && tag === 'android.view.View' ? ['list'] : []),
    ...(on('heading') ? ['heading'] : []),
    ...({ 1: ['status'], 2: ['alert'] }[attributes['live-region'] ?? ''] ?? []),
  ];
  const isField = roles.includes('textbox');
  // An empty field gives its hint as its text.
  const isEmpty = on('showing-hint') || (attributes['showing-hint'] === undefined && text === hint);
  const node: ScreenNode = {
    roles,
    tag,
    // A webview's text is the title of its page.
    lines: isField || /WebView$/.test(tag) || /^(ON|OFF)$/i.test(on('checkable') ? text : '') ? [] : linesIn(text),
    label: tidy(description) || tidy(attributes['pane-title'] ?? attributes['tooltip-text'] ?? '') || undefined,
    placeholder: (isField && tidy(hint || (isEmpty ? text : ''))) || undefined,
    value: isField ? (isEmpty ? '' : text) : undefined,
    testIds: [shortId, id, described].filter(Boolean),
    box: { x: left, y: top, width: right - left, height: bottom - top },
    visible: attributes.displayed !== 'false' && (/Toast$|^hierarchy$/.test(tag) || (right > left && bottom > top)),
    enabled: attributes.enabled !== 'false',
    checked: on('checkable') ? on('checked') : undefined,
    focused: on('focused'),
    tappable: on('clickable') && !on('scrollable') && !/(Web|List|Grid|Recycler)View$/.test(tag),
    scrolls: on('scrollable') && !/Horizontal|Pager|Spinner|Picker|EditText/.test(tag),
    attributes,
    children: name === 'hierarchy' ? inside.map(toNode) : inReadingOrder(inside.map(toNode)),
    place: '',
  };
  if (attributes.error) node.lines.push(tidy(attributes.error));
  // Flutter's hint has the label and then the placeholder.
  if (isField && hint.includes('\n')) node.label ??= linesIn(hint)[0];
  if (shortId === 'collapsing_toolbar') node.lines = linesIn(description);
  takeRoleFromMarker(node);
  return node;
}

/** Compose puts a control's role on an empty child that covers it. */
function takeRoleFromMarker(node: ScreenNode): void {
  const marker = node.children.find(
    (child) =>
      is(child, ['button', 'checkbox', 'radio', 'combobox']) &&
      !child.tappable &&
      child.checked === undefined &&
      child.lines.length + child.children.length + child.testIds.length === 0,
  );
  const acts = node.tappable || node.checked !== undefined || !node.enabled;
  if (!marker || !acts || node.tag !== 'android.view.View') return;
  node.roles.unshift(...marker.roles);
  node.children = node.children.filter((child) => child !== marker);
}

function isText({ tag, lines }: ScreenNode): boolean {
  return /TextView$/.test(tag) && lines.length > 0;
}

/** Being `clickable` does not make a control, and a control that is disabled may no longer be it. */
function settleTaps(node: ScreenNode, root: ScreenNode): void {
  const { box, parent, children } = node;
  if (children.length === 0 || !/(View|ViewGroup|Layout)$/.test(node.tag)) return;
  if (!node.enabled && parent?.enabled && box.height < root.box.height / 6) node.tappable ||= children.some(isText);
  // A screen takes taps to put the keyboard away, or to keep them from the one below.
  if (!node.tappable || areaOf(box) < 0.7 * areaOf(root.box)) return;
  if (BARRIER.test(node.label ?? ''))
    Object.assign(node, { roles: ['dialog', 'alertdialog'], label: undefined, tappable: false });
  else if (descendantsOf(node).some(({ tappable }) => tappable)) node.tappable = false;
}

/** A screen with no TextView; or, in a screen of Views, a whole part that has none. */
function drawnByFlutter({ nodes, root }: Screen): Set<ScreenNode> {
  const fits = (node: ScreenNode) => DRAWN_BY_FLUTTER.test(node.tag);
  if (!nodes.some(isText)) return new Set(nodes.filter(fits));
  const isTop = (node: ScreenNode) =>
    node.tag === 'android.view.View' && /FrameLayout$/.test((node.parent ?? root).tag);
  // What a native view inside it holds, such as an advert, is no part of it.
  const partOf = (node: ScreenNode): ScreenNode[] => [node, ...(fits(node) ? node.children.flatMap(partOf) : [])];
  const parts = nodes.filter(isTop).map(partOf);
  return new Set(parts.flatMap((part) => (part.some(isText) ? [] : part.filter(fits))));
}

/** No class says "tab". Tabs are controls side by side, of which one is selected, and that one may take no tap. */
function markTabs({ children }: ScreenNode): void {
  const [selected, another] = children.filter(({ attributes }) => attributes.selected === 'true');
  if (!selected || another) return;
  const isBeside = ({ box, checked }: ScreenNode) =>
    checked === undefined && box.y === selected.box.y && box.height === selected.box.height;
  const tabs = children.filter((node) => isBeside(node) && (node.tappable || node === selected));
  if (tabs.length < 2) return;
  for (const tab of tabs) tab.roles = [...new Set(['tab', ...tab.roles, 'button'])];
}

/** What only its surroundings tell of a node. */
function fitIn(node: ScreenNode, isDrawn: boolean): void {
  const { parent, roles, attributes } = node;
  if (!parent) return;
  const description = (attributes['content-desc'] ?? '').replace(TAB_POSITION, '');
  if (node.label && node.lines.length === 0 && node.value === undefined) {
    // A picture's description is no text, unless a row's text was merged into it.
    const isMerged = description.includes('\n') && ![...parent.children, ...descendantsOf(node)].some(isText);
    if (isMerged || (isDrawn && (node.tappable || !is(node, ['img'])))) node.lines = linesIn(description);
  }
  if (is(node, FIELDS)) {
    // Compose draws a field's label or its placeholder inside it, beside its icons.
    const inside = descendantsOf(node);
    const drawn = inside.find(isText)?.lines[0];
    node.label ??= drawn ?? inside.find(({ label }) => label)?.label;
    node.placeholder ??= drawn;
  }
  if (is(node, ['combobox'])) node.value ??= descendantsOf(node).find(isText)?.lines[0];
  if (node.checked !== undefined && !is(node, ['checkbox', 'radio'])) roles.push('checkbox', 'switch');
  const isPartOfTab = ({ testIds }: ScreenNode) => /^navigation_bar_item/.test(testIds[0] ?? '');
  const isInBar = node.children.some(isPartOfTab) && !isPartOfTab(node);
  if (isInBar || (is(parent, ['tablist']) && node.children.length + node.lines.length > 0)) roles.unshift('tab');
  if (is(parent, ['toolbar']) && !node.tappable && parent.children.find(isText) === node) roles.push('heading');
  // The children of a list of Compose's or Flutter's may be the parts of its rows.
  if (is(parent, ['list']) && parent.tag !== 'android.view.View') roles.push('listitem', 'row');
  if (/ListView$/.test(parent.tag) && ancestorsOf(parent).some((outer) => is(outer, ['dialog'])))
    roles.push('menuitem', 'option');
  if (node.tappable && !is(node, ['textbox', 'checkbox', 'radio', 'combobox', 'slider', 'button'])) {
    // A picture that takes taps is a button first.
    roles[is(node, ['img']) ? 'unshift' : 'push']('button');
    if (isText(node) || ancestorsOf(node).some(({ tag }) => /WebView$/.test(tag))) roles.push('link');
  }
}

function questionOn({ nodes, app = '' }: Screen): Screen['question'] {
  const byId = (id: string) => nodes.find(({ testIds }) => testIds[0] === id);
  if (/permissioncontroller$|packageinstaller$/.test(app)) {
    const accept = ALLOWS.map((ending) => byId(`permission_allow_${ending}`)).find(Boolean);
    const deny = byId('permission_deny_button') ?? byId('permission_deny_and_dont_ask_again_button');
    return accept && { about: 'permission', accept, deny };
  }
  // A busy emulator often says this of its own programs.
  const isNotOurs = /System UI|Launcher|Process system/i.test(byId('alertTitle')?.lines[0] ?? '');
  return isNotOurs && byId('aerr_wait') ? { about: 'system', accept: byId('aerr_wait') } : undefined;
}
