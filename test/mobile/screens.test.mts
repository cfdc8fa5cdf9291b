// What targets mean on page sources, written after those that each toolkit really gives.
import { PNG } from 'pngjs';
import { describe, expect, test } from 'vitest';
import { built } from '../format/compile.mts';
import { pictureOf } from './devices/app.mjs';

const { readAndroid } = built('drivers/mobile/screen/android');
const { readIos } = built('drivers/mobile/screen/ios');
const { locate } = built('drivers/mobile/screen/locate');
const { mismatchOf } = built('drivers/mobile/checks');
const { findPicture, paintedOver } = built('drivers/mobile/screen/picture');
const { targetState } = built('evidence/inspect-phone');
const { titleOf } = built('drivers/mobile/navigation');
const { surveyOf } = built('drivers/mobile/screen/looks');

/** `at` is the top of a line that is 100 high, or a whole box. */
const box = (at) => (Array.isArray(at) ? at : [0, at, 1000, 100]);
function a(kind, at, attributes = '', ...inner) {
  const [x, y, width, height] = box(at);
  const name = kind.includes('.') ? kind : `android.${/^View/.test(kind) ? 'view' : 'widget'}.${kind}`;
  return `<${name} class="${name}" package="shop" ${attributes} bounds="[${x},${y}][${x + width},${y + height}]" displayed="true">${inner.join('')}</${name}>`;
}
function i(kind, at, attributes = '', ...inner) {
  const [x, y, width, height] = box(at);
  const name = `XCUIElementType${kind}`;
  return `<${name} type="${name}" ${attributes} enabled="true" visible="true" x="${x}" y="${y}" width="${width}" height="${height}">${inner.join('')}</${name}>`;
}
const WHOLE = [0, 0, 1000, 2000];
const android = (...inner) =>
  readAndroid(
    `<?xml version='1.0'?><hierarchy width="1000" height="2000">${a('FrameLayout', WHOLE, '', ...inner)}</hierarchy>`,
  );
const ios = (...inner) =>
  readIos(
    `<AppiumAUT>${i('Application', WHOLE, 'name="Shop" label="Shop"', i('Window', WHOLE, '', ...inner))}</AppiumAUT>`,
  );
const said = (text) => `name="${text}" label="${text}"`;
const TAPS = 'clickable="true"';

const find = (screen, target, purpose = 'click', patient = false) =>
  locate(screen, { target, purpose, platform: 'android', patient });
/** The tops of what is found. */
const tops = (...args: [any, any, string?, boolean?]) => find(...args).map((node) => node.box.y);

describe('Android', () => {
  test('Views: styled capitals, hints, rows that take taps, bars and toasts', () => {
    const row = (top, name) =>
      a(
        'LinearLayout',
        top,
        TAPS,
        a('TextView', [0, top, 400, 50], `text="${name}"`),
        a('TextView', [0, top + 50, 400, 50], 'text="In stock"'),
        a('ImageButton', [900, top, 100, 100], `content-desc="Remove" ${TAPS}`),
      );
    const screen = android(
      a('ViewGroup', 0, 'resource-id="shop:id/toolbar"', a('TextView', 0, 'text="Sign in"')),
      a('EditText', 100, 'text="Email" hint="Email" showing-hint="true" resource-id="shop:id/email"'),
      a('EditText', 200, 'text="Ada &amp; &#128512;" hint="Name *" showing-hint="false"'),
      a('Button', 300, `text="SIGN IN" ${TAPS}`),
      a('androidx.recyclerview.widget.RecyclerView', [0, 400, 1000, 300], '', row(400, 'INV-1'), row(500, 'INV-10')),
      a(
        'FrameLayout',
        [0, 1900, 300, 100],
        `content-desc="Home" ${TAPS}`,
        a('ImageView', [0, 1900, 50, 50], 'resource-id="shop:id/navigation_bar_item_icon_view"'),
      ),
      '<android.widget.Toast class="android.widget.Toast" text="Saved" displayed="true"/>',
    );
    expect(tops(screen, 'Sign in')).toEqual([300]);
    expect(tops(screen, { role: 'heading', name: 'Sign in' })).toEqual([0]);
    expect(find(screen, 'Email', 'enter')[0].value).toBe('');
    expect(find(screen, 'Name', 'enter')[0].value).toBe('Ada & 😀');
    expect(tops(screen, 'Ada', 'phrase')).toEqual([]);
    for (const test_id of ['email', 'shop:id/email']) expect(tops(screen, { test_id })).toEqual([100]);
    expect(tops(screen, 'INV-10')).toEqual([500]);
    expect(tops(screen, 'Remove')).toEqual([400, 500]);
    expect(tops(screen, { role: 'button', name: 'Remove', within: { role: 'listitem', has_text: 'INV-1' } })).toEqual([
      400,
    ]);
    expect(tops(screen, { role: 'tab', name: 'Home' })).toEqual([1900]);
    expect(mismatchOf({ type: 'text', is: 'Saved' }, find(screen, { role: 'status' }))).toBeUndefined();
  });

  test('Compose: roles on empty children, labels inside fields, switches beside their text', () => {
    const screen = android(
      a('View', 100, `${TAPS} resource-id="pay"`, a('TextView', [400, 120, 200, 60], 'text="Pay"'), a('Button', 100)),
      a(
        'View',
        [0, 200, 100, 100],
        TAPS,
        a('View', [20, 220, 60, 60], 'content-desc="Close"'),
        a('Button', [0, 200, 100, 100]),
      ),
      a('EditText', 300, `text="" ${TAPS}`, a('View', 300), a('TextView', [20, 320, 200, 60], 'text="Card"')),
      a('View', 400, `checkable="true" checked="true" ${TAPS}`),
      a('TextView', [20, 420, 500, 60], 'text="Sync"'),
      a(
        'View',
        500,
        `checkable="true" checked="false" ${TAPS}`,
        a('TextView', [100, 520, 500, 60], 'text="Large"'),
        a('RadioButton', 500),
      ),
    );
    expect(tops(screen, { role: 'button' })).toEqual([100, 200]);
    expect(tops(screen, 'Close')).toEqual([200]);
    expect(tops(screen, { test_id: 'pay' })).toEqual([100]);
    expect(tops(screen, { label: 'Card' })).toEqual([300]);
    expect(find(screen, 'Sync', 'tick')).toMatchObject([{ checked: true }]);
    expect(find(screen, { role: 'radio', name: 'Large' })).toMatchObject([{ checked: false }]);
  });

  test('Flutter: all text is a description, and a card is one node', () => {
    const screen = android(
      a('View', 0, 'content-desc="Total 10"'),
      a('ImageView', 100, `content-desc="Teapot&#10;24.00" ${TAPS}`),
      a('EditText', 200, 'text="" hint="Email&#10;you@example.test"'),
      a('View', [0, 1900, 300, 100], `content-desc="Home&#10;Tab 1 of 3" ${TAPS}`),
    );
    expect([tops(screen, 'Total 10', 'phrase'), tops(screen, 'Total 1', 'phrase')]).toEqual([[0], []]);
    expect(tops(screen, 'Teapot')).toEqual([100]);
    expect(tops(screen, 'Email', 'enter')).toEqual([200]);
    expect(tops(screen, { role: 'tab', name: 'Home', exact: true })).toEqual([1900]);
  });

  test('plain text is tapped only once no control has come, and a heading never', () => {
    const screen = android(a('TextView', 0, 'text="Pay" heading="true"'), a('TextView', 100, 'text="More"'));
    expect([tops(screen, 'More'), tops(screen, 'More', 'click', true), tops(screen, 'Pay', 'click', true)]).toEqual([
      [],
      [100],
      [],
    ]);
  });

  test('a bar has one tab for each item, whether or not its toolkit says so', () => {
    const part = (name, ...inner) =>
      a('FrameLayout', 1900, `resource-id="shop:id/navigation_bar_item_${name}"`, ...inner);
    const views = android(a('FrameLayout', 1900, 'content-desc="Home"', part('icon_container', part('icon_view'))));
    expect(find(views, { role: 'tab' })).toHaveLength(1);
    const tab = (x, state, name) =>
      a('View', [x, 1900, 500, 100], state, a('TextView', [x, 1950, 90, 40], `text="${name}"`));
    const compose = android(tab(0, 'selected="true"', 'Home'), tab(500, TAPS, 'Cart'));
    expect(mismatchOf({ type: 'text', is: ['Home', 'Cart'] }, find(compose, { role: 'tab' }))).toBeUndefined();
  });

  test('a screen that takes taps is no button, and a disabled touchable still is one', () => {
    const screen = android(
      a(
        'ViewGroup',
        WHOLE,
        TAPS,
        a('TextView', 0, 'text="Sign in" heading="true"'),
        a('Button', 100, `text="Log in" ${TAPS}`),
        a('ViewGroup', 200, 'enabled="false"', a('TextView', [9, 220, 90, 50], 'text="Pay"')),
        a('ViewGroup', [0, 300, 1000, 900], 'enabled="false"', a('TextView', 300, 'text="No pull to refresh"')),
      ),
    );
    expect([tops(screen, 'Sign in', 'click', true), tops(screen, { role: 'button' })]).toEqual([[], [100, 200]]);
    expect(['Pay', 'No pull'].map((text) => find(screen, { text })[0].enabled)).toEqual([false, true]);
  });

  test('what only describes a thing is not text on the screen', () => {
    const screen = android(
      a('TextView', 0, 'text="Shop"'),
      a('LinearLayout', 100, '', a('Switch', 100, `content-desc="Wi-Fi" checkable="true" ${TAPS}`)),
      a(
        'androidx.compose.ui.platform.ComposeView',
        200,
        '',
        a('View', 200, '', a('View', 200, 'content-desc="Error"')),
      ),
      a('android.webkit.WebView', 300, 'text="Order paid"', a('View', 300, `content-desc="Help" ${TAPS}`)),
      a(
        'FrameLayout',
        400,
        '',
        a(
          'View',
          400,
          '',
          a('View', 400, 'content-desc="From Flutter"'),
          a('FrameLayout', 500, '', a('TextView', 500, 'text="Advert"')),
        ),
      ),
    );
    const shown = ['Wi-Fi', 'Error', 'Order paid', 'From Flutter'].filter((words) => find(screen, words, 'phrase')[0]);
    expect([shown, tops(screen, { role: 'link', name: 'Help' })]).toEqual([['From Flutter'], [300]]);
  });

  test("Compose's and Flutter's placeholders, titles that are no heading, Flutter's dialogs, and menus", () => {
    const icon = a('View', [0, 300, 50, 100], 'content-desc="Lens"');
    const compose = android(
      a('EditText', 300, 'text=""', icon, a('TextView', [60, 300, 200, 100], 'text="Search"')),
      a('TextView', 80, 'text="Orders"'),
    );
    expect([tops(compose, { placeholder: 'Search' }), tops(compose, 'Search', 'enter')]).toEqual([[300], [300]]);
    const folding = android(a('FrameLayout', 500, 'resource-id="shop:id/collapsing_toolbar" content-desc="Tea"'));
    expect([compose, folding].map(titleOf)).toEqual(['Orders', 'Tea']);

    const inside = [
      a('EditText', 800, 'text="" hint="Email&#10;you@shop"'),
      a('Button', 900, `content-desc="OK" ${TAPS}`),
    ];
    const flutter = android(a('View', WHOLE, `content-desc="Dismiss" ${TAPS}`, a('View', 800, '', ...inside)));
    expect(tops(flutter, { role: 'button', within: { role: 'dialog' } })).toEqual([900]);
    expect([tops(flutter, { placeholder: 'you@shop' }), tops(flutter, 'Dismiss', 'phrase')]).toEqual([[800], []]);

    const at = [500, 90, 400, 100];
    const list = a('ListView', at, '', a('LinearLayout', at, TAPS, a('TextView', at, 'text="Share"')));
    const menu = readAndroid(`<hierarchy width="1000" height="2000">${a('FrameLayout', at, '', list)}</hierarchy>`);
    expect(tops(menu, { role: 'menuitem', name: 'Share' })).toEqual([90]);
  });

  test("only another program's ANR dialog is waited out", () => {
    const asking = (name) =>
      android(
        a('TextView', 0, `resource-id="android:id/alertTitle" text="${name} isn't responding"`),
        a('Button', 100, 'resource-id="android:id/aerr_wait" text="Wait"'),
      ).question;
    expect([asking('System UI')?.about, asking('Shop')]).toEqual(['system', undefined]);
  });
});

describe('iOS', () => {
  test('UIKit and SwiftUI: a title is no button, a Toggle is its knob, keys are not the app', () => {
    const screen = ios(
      i('NavigationBar', 0, 'name="Done"', i('StaticText', 0, `${said('Done')} value="Done"`)),
      i('Button', 100, 'name="finish" label="Done"', i('StaticText', 100, `${said('Done')} value="Done"`)),
      i('StaticText', [0, 200, 200, 100], said('Name')),
      i('TextField', [300, 200, 700, 100], 'value="Required" placeholderValue="Required" label=""'),
      i(
        'Switch',
        300,
        `${said('Sync')} value="1"`,
        i('StaticText', [0, 300, 200, 100], said('Sync')),
        i('Switch', [900, 300, 100, 100], 'value="1"'),
      ),
      i('Button', 400, said('Teapot, 24.00')),
      i('StaticText', 500, 'name="total" label="Total" value="12.50"'),
      i('Button', [0, 2400, 100, 100], said('Far down')),
      i('TabBar', 1000, '', i('Button', [0, 1000, 300, 100], said('Home'))),
      i('Keyboard', [0, 1400, 1000, 600], '', i('Button', 1900, said('Done'))),
    );
    expect(tops(screen, 'Done')).toEqual([100]);
    expect(tops(screen, { test_id: 'finish' })).toEqual([100]);
    expect(find(screen, 'Name', 'enter')).toMatchObject([{ value: '', placeholder: 'Required' }]);
    expect(find(screen, 'Sync', 'tick')).toMatchObject([{ checked: true, knob: { x: 900 } }]);
    expect(tops(screen, { role: 'switch' })).toEqual([300]);
    expect(tops(screen, 'Teapot')).toEqual([400]);
    expect(mismatchOf({ type: 'text', is: '12.50' }, find(screen, { test_id: 'total' }))).toBeUndefined();
    expect(tops(screen, 'Far down')).toEqual([]);
    expect(tops(screen, { role: 'tab', name: 'Home' })).toEqual([1000]);
    expect(screen.keyboard.y).toBe(1400);
  });

  test('React Native: boxes repeat what they hold, and touchables have no type', () => {
    const touchable = i('Other', 100, `${said('Sign in')} accessible="true"`);
    const tick = i('Other', 200, `${said('Remember')} value="checkbox, unchecked" accessible="true"`);
    const screen = ios(
      i(
        'Other',
        WHOLE,
        `${said('Hello Sign in Remember')} accessible="false"`,
        i('StaticText', 0, said('Hello')),
        i('Other', 100, `${said('Sign in')} accessible="false"`, touchable),
        tick,
      ),
    );
    expect(tops(screen, 'Sign in')).toEqual([100]);
    expect(tops(screen, { role: 'button', name: 'Sign in' })).toEqual([100]);
    expect(tops(screen, { text: 'Hello' })).toEqual([0]);
    expect(find(screen, 'Remember', 'tick')).toMatchObject([{ checked: false }]);
  });

  test('a scroll bar is no text in any language, and a box that is named after one keeps what it holds', () => {
    const bar = (name) => i('Other', [970, 0, 30, 2000], `${said(name)} value="0%"`);
    const list = (name) => i('ScrollView', WHOLE, '', i('Button', 100, said('Pay')), bar(name));
    const korean = ios(list('수직 스크롤 막대, 1페이지'));
    expect([tops(korean, '1페이지', 'phrase'), korean.nodes.some(({ scrolls }) => scrolls)]).toEqual([[], false]);
    const name = 'Vertical scroll bar, 2 pages';
    expect(tops(ios(i('Other', WHOLE, said(name), list(name))), 'Pay')).toEqual([100]);
  });

  test("a cell's switch, a switch as wide as its row, a text view, and a touchable that shows its parts", () => {
    const cell = [
      i('Button', 0, said('Info')),
      i('StaticText', 0, said('Sync')),
      i('Switch', 0, `${said('Sync')} value="1"`),
    ];
    const screen = ios(
      i('Cell', 0, '', ...cell),
      i('Switch', 100, `${said('Sound')} value="0" traits="Button, ToggleButton"`),
      i('TextView', 200, `${said('Our terms')} value="Our terms"`),
      i('TextView', 300, `${said('Note')} value="Typed"`),
      i('Other', 400, `${said('Buy')} accessible="true"`, i('StaticText', 400, said('Buy'))),
    );
    expect(find(screen, { text: 'Sync' })).toHaveLength(1);
    expect(mismatchOf({ type: 'checked', is: true }, find(screen, { role: 'row', has_text: 'Sync' }))).toBeUndefined();
    expect(find(screen, 'Sound', 'tick')[0].knob.x).toBeGreaterThan(900);
    expect([tops(screen, 'Our terms', 'phrase'), tops(screen, 'Typed', 'phrase')]).toEqual([[200], []]);
    expect(tops(screen, { role: 'button', name: 'Buy' })).toEqual([400]);
  });

  test('a permission dialog is answered for as long as the app is in use', () => {
    const buttons = ['Allow Once', 'Allow While Using App', 'Don’t Allow'].map((name, index) =>
      i('Button', 100 * index, said(name)),
    );
    const { accept, deny } = ios(i('Alert', WHOLE, said('Allow “Shop” to use your location?'), ...buttons)).question;
    expect([accept.label, deny.label]).toEqual(['Allow While Using App', 'Don’t Allow']);
    expect(ios(i('Alert', WHOLE, said('We would like to delete this'), ...buttons)).question).toBeUndefined();
  });
});

test('rows are in the order in which they show, whatever that of the source', () => {
  const order = [200, 300, 100];
  const screens = [
    android(a('ListView', WHOLE, '', ...order.map((top) => a('TextView', top, `text="${top}"`)))),
    ios(i('Table', WHOLE, '', ...order.map((top) => i('Cell', top, said(top))))),
  ];
  for (const screen of screens) expect(tops(screen, { role: 'row' })).toEqual([100, 200, 300]);
});

test('a source that is cut short is read as far as it goes, and one past the limits is refused', () => {
  expect(tops(readAndroid(`\uFEFF<hierarchy>\r\n${a('Button', 0, `text="Pay" ${TAPS}`)}<android.wid`), 'Pay')).toEqual([
    0,
  ]);
  expect(() => readAndroid('<a>'.repeat(600))).toThrow('500 levels');
});

describe('the matcher', () => {
  const form = (...buttons) =>
    android(a('TextView', 0, 'text="Cart" heading="true"'), a('EditText', 100, 'hint="Card" text="Card"'), ...buttons);
  const button = (top, name, id) => a('Button', top, `text="${name}" resource-id="shop:id/${id}" ${TAPS}`);
  const old = form(button(200, 'Pay', 'pay'), button(300, 'Cancel', 'cancel'));
  const green = surveyOf(old, find(old, 'Pay')[0]);
  const counterpart = (target, ...screens) =>
    targetState('android', screens, { target, purpose: 'click' }, green).counterpart;

  test('finds a renamed button, also further down, and never takes its neighbour for a removed one', () => {
    const [without, renamed] = [form(button(200, 'Cancel', 'cancel')), form(button(200, 'Pay now', 'pay'))];
    expect(counterpart('Pay', without, renamed)).toMatchObject({
      verdict: 'moved',
      target: { role: 'button', name: 'Pay now' },
    });
    expect(counterpart('Pay', without).verdict).toBe('gone');
  });

  test("changes only a platform's own target, where it has one", () => {
    const { target } = counterpart({ text: 'Buy', android: 'Pay' }, form(button(200, 'Pay now', 'pay')));
    expect(target).toEqual({ text: 'Buy', android: { role: 'button', name: 'Pay now' } });
  });
});

test('a picture is found where it is, as often as it is, and a secret is painted over', () => {
  const whole = new PNG({ width: 400, height: 300 });
  whole.data.fill(255);
  for (const [words, x] of [
    ['Kettle', 11],
    ['Mug', 120],
    ['Kettle', 250],
  ] as const)
    PNG.bitblt(pictureOf(words), whole, 0, 0, 80, 80, x, 57);
  const found = (png, words) => findPicture(png, pictureOf(words)).map(({ x, y }) => [x, y]);
  expect([found(whole, 'Mug'), found(whole, 'Kettle'), found(whole, 'Pot')]).toEqual([
    [[120, 57]],
    [
      [11, 57],
      [250, 57],
    ],
    [],
  ]);
  const painted = paintedOver(PNG.sync.write(whole), [{ x: 55, y: 20, width: 50, height: 50 }], {
    x: 0,
    y: 0,
    width: 200,
    height: 150,
  });
  expect([found(PNG.sync.read(painted), 'Mug'), found(PNG.sync.read(painted), 'Kettle').length]).toEqual([[], 2]);
});
