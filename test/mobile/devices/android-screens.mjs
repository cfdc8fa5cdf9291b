// The app as UiAutomator2's page source, in the shapes that Views, Compose, React Native and Flutter give it.
import { BODY, KEYBOARD, SCREEN } from './app.mjs';

export const PIXELS = 2;
const DIALOG = { x: 35, y: 330, width: 320, height: 160 };
const TITLE = { x: 15, y: 50, width: 200, height: 40 };

export function drawAndroid(app, toolkit) {
  let owner = app.inFront ? app.id : 'com.google.android.apps.nexuslauncher';
  if (app.overlay?.asks) owner = 'com.google.android.permissioncontroller';

  function node(kind, { x, y, width, height }, given = {}, children = [], item) {
    const tag = kind.includes('.') ? kind : `android.widget.${kind}`;
    const bounds = `[${x * PIXELS},${y * PIXELS}][${(x + width) * PIXELS},${(y + height) * PIXELS}]`;
    const off = 'checkable checked clickable focusable focused long-clickable password scrollable selected'.split(' ');
    const states = Object.fromEntries(off.map((name) => [name, false]));
    const attributes = {
      index: 0,
      package: owner,
      class: tag,
      text: '',
      ...states,
      enabled: !item?.disabled,
      ...given,
    };
    return { tag, attributes: { ...attributes, bounds, displayed: true }, children: children.filter(Boolean), item };
  }
  const [VIEW, GROUP] = ['android.view.View', 'android.view.ViewGroup'];
  const words = (text, box, more) =>
    toolkit === 'flutter'
      ? node(VIEW, box, { 'content-desc': text, ...more })
      : node('TextView', box, { text, ...more });
  const within = (box) => ({ ...box, x: box.x + 8, width: box.width / 2 });

  function draw(item) {
    const { box, button, field, toggle, row } = item;
    const id = { 'resource-id': item.id && (toolkit === 'views' ? `${app.id}:id/${item.id}` : item.id) };
    const taps = { ...id, clickable: true, focusable: true };
    if (item.drawn) return [];
    if (item.spinner) return [node('ProgressBar', box)];
    if (row) {
      const cells = row.flatMap(draw);
      if (toolkit === 'views')
        return [node('LinearLayout', box, { ...id, clickable: !!(item.go ?? item.held) }, cells, item)];
      // These leave out a box that only arranges its parts.
      if (toolkit !== 'flutter') return cells;
      const merged = row.flatMap(({ text }) => text ?? []).join('\n');
      return [
        node(VIEW, box, { 'content-desc': merged }, row.filter(({ text }) => text === undefined).flatMap(draw), item),
      ];
    }
    if (button !== undefined) {
      return [
        {
          views: () => node('Button', box, { ...taps, text: button.toUpperCase() }, [], item),
          compose: () => node(VIEW, box, taps, [words(button, within(box)), node('Button', box)], item),
          'react-native': () =>
            node(GROUP, box, { ...taps, 'content-desc': button }, [words(button, within(box))], item),
          flutter: () => node('Button', box, { ...taps, 'content-desc': button }, [], item),
        }[toolkit](),
      ];
    }
    if (field !== undefined) {
      const value = app.state[item.key] ?? '';
      const text = item.password ? '•'.repeat(value.length) : value;
      const own = { ...taps, text, password: !!item.password, focused: app.focus === item.key };
      const hinted = (hint) => ({ ...own, text: text || hint, hint, 'showing-hint': !text });
      const lower = { ...box, y: box.y + 15, height: box.height - 15 };
      return {
        views: () => [node('EditText', box, hinted(field), [], item)],
        compose: () => [node('EditText', box, own, [words(field, within(box))], item)],
        'react-native': () => [
          words(field, { ...box, height: 14 }),
          node('EditText', lower, hinted('Type here'), [], item),
        ],
        flutter: () => [node('EditText', box, { ...own, hint: field }, [], item)],
      }[toolkit]();
    }
    if (toggle !== undefined) {
      const state = { ...taps, checkable: true, checked: !!app.state[item.key] };
      const knob = { ...box, x: 320, width: 55 };
      return {
        views: () => [node('Switch', box, { ...state, text: toggle }, [], item)],
        compose: () => [words(toggle, within(box)), node(VIEW, knob, state, [], item)],
        'react-native': () => [
          words(toggle, within(box)),
          node('Switch', knob, { ...state, text: state.checked ? 'ON' : 'OFF' }, [], item),
        ],
        flutter: () => [node('Switch', box, { ...state, 'content-desc': toggle }, [], item)],
      }[toolkit]();
    }
    return [words(item.text ?? item.status, box, { ...id, 'live-region': item.status ? 1 : 0 })];
  }

  function content() {
    const { title, items, overflow } = app.layout();
    const bottom = app.keyboard ? KEYBOARD.y : BODY.y + BODY.height;
    const cut = (item) => {
      const y = Math.max(item.box.y, BODY.y);
      const box = { ...item.box, y, height: Math.min(item.box.y + item.box.height, bottom) - y };
      return { ...item, box, row: item.row?.map(cut) };
    };
    const shown = items.map(cut).filter(({ box }) => box.height > 0);
    const list = { views: 'ScrollView', compose: VIEW, 'react-native': 'ScrollView', flutter: VIEW }[toolkit];
    const body = node(list, BODY, { scrollable: overflow > 0 }, shown.flatMap(draw));
    const bar = { ...SCREEN, y: 40, height: 60 };
    if (toolkit === 'views')
      return [node(GROUP, bar, { 'resource-id': `${app.id}:id/toolbar` }, [title && words(title, TITLE)]), body];
    const host = { compose: 'androidx.compose.ui.platform.ComposeView', 'react-native': GROUP, flutter: 'FrameLayout' };
    return [
      node(host[toolkit], SCREEN, {}, [
        node(VIEW, SCREEN, {}, [title && words(title, TITLE, { heading: true }), body]),
      ]),
    ];
  }

  function dialog({ asks, dialog: { title, text } = {} }) {
    const ids = asks
      ? ['deny_button', 'allow_foreground_only_button'].map(
          (id) => `com.android.permissioncontroller:id/permission_${id}`,
        )
      : ['android:id/button2', 'android:id/button1'];
    const line = (id, said, y) =>
      said && node('TextView', { ...DIALOG, y, height: 30 }, { text: said, 'resource-id': id });
    return node('LinearLayout', DIALOG, { 'resource-id': asks ? undefined : `${app.id}:id/parentPanel` }, [
      line(`${app.id}:id/alertTitle`, title, 340),
      line('android:id/message', asks ? `Allow Tea shop to use the ${asks}?` : text, 380),
      ...app
        .overlayButtons()
        .map((item, index) =>
          node('Button', item.box, { text: item.button, clickable: true, 'resource-id': ids[index] }, [], item),
        ),
    ]);
  }

  const window = app.overlay
    ? node('FrameLayout', DIALOG, {}, [dialog(app.overlay)])
    : node('FrameLayout', SCREEN, {}, [
        node(
          'FrameLayout',
          SCREEN,
          { 'resource-id': 'android:id/content' },
          app.inFront ? content() : [node('TextView', TITLE, { text: 'Phone', clickable: true })],
        ),
      ]);
  const size = { width: SCREEN.width * PIXELS, height: SCREEN.height * PIXELS };
  return { tag: 'hierarchy', attributes: { index: 0, class: 'hierarchy', rotation: 0, ...size }, children: [window] };
}
