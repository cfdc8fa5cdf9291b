// A simulated iPhone for the real XCUITest driver: WebDriverAgent's HTTP API, with UIKit, SwiftUI, React Native or
// Flutter screens. The driver takes it for a real phone, so it gives no logs, and an app's data cannot be cleared.
import { App, BODY, inside, KEYBOARD, SCREEN } from './app.mjs';
import { Elements, Refused, serveWebDriver, toXml } from './wire.mjs';

const ALERT = { x: 35, y: 330, width: 320, height: 160 };
const BAR = { ...SCREEN, y: 50, height: 50 };
const BACK = { x: 0, y: 50, width: 70, height: 44 };
let devices = 0;

export function drawIos(app, toolkit) {
  function node(kind, box, { label, id, visible = true, ...given } = {}, children = [], item) {
    const tag = `XCUIElementType${kind}`;
    const accessible = children.length === 0 && label !== undefined;
    const attributes = { type: tag, name: id ?? label, label, enabled: !item?.disabled, visible, accessible, ...box };
    return { tag, attributes: { ...attributes, index: 0, ...given }, children: children.filter(Boolean), item };
  }

  function draw(item) {
    const { box, button, field, toggle, row, id } = item;
    const middle = { x: box.x + 1, y: box.y + box.height / 2 };
    const visible = inside(BODY, middle) && !app.overlay && !(app.keyboard && inside(KEYBOARD, middle));
    const text = (label, at = box, more) =>
      node('StaticText', at, {
        label,
        value: toolkit === 'flutter' ? undefined : label,
        visible,
        traits: 'StaticText',
        ...more,
      });
    const left = { ...box, width: box.width / 2 };
    if (item.drawn) return [];
    if (item.spinner) return [node('ActivityIndicator', box, { label: 'In progress', visible })];
    if (row) {
      const texts = row.flatMap((cell) => cell.text ?? []);
      if (toolkit === 'flutter')
        return [
          node('StaticText', { ...box, width: 230 }, { label: texts.join('\n'), visible }),
          ...row.filter((cell) => cell.text === undefined).flatMap(draw),
        ];
      const label = toolkit === 'react-native' ? row.map((cell) => cell.text ?? cell.button).join(' ') : undefined;
      return [
        node(toolkit === 'react-native' ? 'Other' : 'Cell', box, { id, label, visible }, row.flatMap(draw), item),
      ];
    }
    if (button !== undefined) {
      if (toolkit === 'react-native') return [node('Other', box, { id, label: button, visible }, [], item)];
      return [
        node(
          'Button',
          box,
          { id, label: button, visible, traits: 'Button' },
          toolkit === 'uikit' ? [text(button, left)] : [],
          item,
        ),
      ];
    }
    if (field !== undefined) {
      const typed = item.password ? '•'.repeat(app.state[item.key]?.length ?? 0) : app.state[item.key];
      const named =
        toolkit === 'flutter'
          ? { label: field, value: typed }
          : { label: '', value: typed || field, placeholderValue: field };
      return [node(item.password ? 'SecureTextField' : 'TextField', box, { id, visible, ...named }, [], item)];
    }
    if (toggle !== undefined) {
      const state = { value: app.state[item.key] ? '1' : '0', visible };
      const knob = node('Switch', { ...box, x: 320, width: 55 }, state, [], item);
      if (toolkit === 'swiftui')
        return [node('Switch', box, { id, label: toggle, ...state }, [text(toggle, left), knob])];
      return toolkit === 'flutter'
        ? [node('Switch', box, { id, label: toggle, ...state }, [], item)]
        : [text(toggle, left), knob];
    }
    return [text(item.text ?? item.status, box, { id })];
  }

  const application = (name, bundleId, children) =>
    node('Application', SCREEN, { label: name, bundleId }, [node('Window', SCREEN, {}, children)]);
  const alert = (title, text) =>
    node('Alert', ALERT, { label: title }, [
      ...[title, text].map(
        (label, line) =>
          label && node('StaticText', { ...ALERT, y: 340 + 40 * line, height: 30 }, { label, value: label }),
      ),
      ...app.overlayButtons().map((item) => node('Button', item.box, { label: item.button }, [], item)),
    ]);
  if (!app.inFront) return application(' ', 'com.apple.springboard', [node('Icon', BACK, { label: 'Safari' })]);
  if (app.overlay?.asks)
    return application(' ', 'com.apple.springboard', [
      alert(`“Tea shop” Would Like to Access the ${app.overlay.asks}`),
    ]);

  const { title, items, overflow } = app.layout();
  const scrollBar = node(
    'Other',
    { ...BODY, x: 357, width: 30 },
    { label: `Vertical scroll bar, ${overflow > 0 ? '3 pages' : '1 page'}`, accessible: false },
  );
  const back =
    app.history.length > 1 && toolkit === 'uikit' && node('Button', BACK, { id: 'BackButton', label: 'Back' });
  return application('Tea shop', app.id, [
    node('NavigationBar', BAR, { id: title }, [
      back,
      title && node('StaticText', { ...BAR, x: 150, width: 90 }, { label: title, value: title, traits: 'Header' }),
    ]),
    node(toolkit === 'swiftui' ? 'CollectionView' : 'ScrollView', BODY, {}, [...items.flatMap(draw), scrollBar]),
    app.keyboard &&
      node('Keyboard', KEYBOARD, {}, [
        node('Key', { ...KEYBOARD, width: 39, height: 54 }, { label: 'q' }),
        node('Button', { ...KEYBOARD, x: 300, width: 90, height: 54 }, { label: 'Done' }),
      ]),
    app.overlay && alert(app.overlay.dialog.title, app.overlay.dialog.text),
  ]);
}

/** Its apps keep nothing on disk, so one that is ended starts afresh, unless it `persists`. */
export async function simulateIos(definition, { toolkit = 'uikit' } = {}) {
  const app = new App(definition);
  const device = { app, toolkit, trips: [], settings: {} };
  const draw = () => drawIos(app, device.toolkit);
  const elements = new Elements(draw);
  const own = ({ bundleId }) => {
    if (bundleId !== app.id) throw new Error(`FBSApplicationLibrary returned nil for "${bundleId}"`);
    return app;
  };
  function type(id, keys) {
    const { item } = elements.get(id);
    if (item?.field === undefined) throw new Refused('invalid element state');
    Object.assign(app, { focus: item.key, keyboard: true });
    if (keys === '\n') app.pressEnter();
    else app.state[item.key] = keys === undefined ? '' : (app.state[item.key] ?? '') + keys;
  }
  const server = await serveWebDriver(
    {
      'GET /status': () => ({ ready: true, state: 'success', build: {}, os: { name: 'iOS', version: '17.5' } }),
      'POST /session': () => ({ sessionId: 'device', capabilities: {} }),
      'DELETE /': () => {},
      'POST /appium/settings': ({ settings }) => void Object.assign(device.settings, settings),
      'GET /source': () => `<?xml version="1.0" encoding="UTF-8"?>\n<AppiumAUT>\n${toXml(draw())}\n</AppiumAUT>`,
      'GET /screenshot': () => app.screenshot(),
      'POST /wda/apps/activate': (body) => own(body).start(),
      'POST /wda/apps/terminate': (body) => void (app.definition.persists ? own(body).stop() : own(body).clear()),
      'POST /wda/apps/state': (body) => (own(body).inFront ? 4 : app.running ? 3 : 1),
      'POST /wda/keyboard/dismiss': () => void (app.keyboard = false),
      'POST /url': ({ url }) => {
        if (!app.open(url)) throw new Error(`Cannot open ${url}`);
      },
      'POST /orientation': ({ orientation }) => void (device.orientation = app.state.orientation = orientation),
      'POST /actions': ({ actions: [{ actions }] }) => {
        const isBack = device.toolkit === 'uikit' && app.history.length > 1 && inside(BACK, actions[0]);
        return isBack ? app.history.pop() : app.touch(actions, 1);
      },
      'POST /element': ({ value }) => elements.find(value),
      'GET /element/active': () => {
        const { box } = app.layout().items.find(({ field, key }) => field !== undefined && key === app.focus) ?? {};
        return elements.find(`//*[contains(@type, "TextField") and @y="${box?.y}"]`);
      },
      'POST /element/:id/clear': (_, id) => type(id),
      'POST /element/:id/value': ({ value }, id) => type(id, value.join('')),
    },
    device.trips,
  );
  const capabilities = {
    webDriverAgentUrl: `http://127.0.0.1:${server.port}`,
    platformVersion: '17.5',
    skipLogCapture: true,
  };
  const udid = `00008120-${String(process.pid).padStart(12, '0')}${String(++devices).padStart(4, '0')}`;
  return Object.assign(device, {
    appium: { platform: 'ios', appId: app.id, device: udid, capabilities },
    close: server.close,
  });
}
