// A simulated Android device for the real UiAutomator2 driver: an `adb` stand-in, logcat, and the on-device server.
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { drawAndroid, PIXELS } from './android-screens.mjs';
import { App } from './app.mjs';
import { Elements, Refused, serveWebDriver, toXml } from './wire.mjs';

const SYSTEM = 600;
const PROPERTIES = { 'ro.build.version.sdk': '34', 'ro.build.version.release': '14' };
let devices = 0;

/** `env` is what a run needs to find it. `folder` becomes its ANDROID_HOME. */
export async function simulateAndroid(definition, folder, { toolkit = 'views' } = {}) {
  const app = new App(definition);
  const serial = `emulator-${process.pid}${++devices}`;
  const device = { app, serial, toolkit, attached: [serial], installed: true, logging: true, trips: [], settings: {} };
  const streams = { logcat: new Set(), instrument: new Set() };
  let pid = 4000;
  let onDevice;

  device.log = (from, level, tag, ...lines) => {
    const time = new Date().toISOString().slice(5, -1).replace('T', ' ');
    for (const line of device.logging ? lines : [])
      for (const socket of streams.logcat)
        socket.write(
          `${time} ${String(from).padStart(5)} ${String(from).padStart(5)} ${level} ${tag.padEnd(8)}: ${line}\n`,
        );
  };
  app.on('start', () =>
    device.log(
      SYSTEM,
      'I',
      'ActivityManager',
      `Start proc ${++pid}:${app.id}/u0a190 for next-top-activity {${app.id}/${app.id}.MainActivity}`,
    ),
  );
  app.on('crash', ({ type = 'java.lang.IllegalStateException', message = 'planted', at = 'MainActivity.onClick' }) =>
    device.log(
      pid,
      'E',
      'AndroidRuntime',
      'FATAL EXCEPTION: main',
      `Process: ${app.id}, PID: ${pid}`,
      'java.lang.RuntimeException: java.lang.reflect.InvocationTargetException',
      '\tat com.android.internal.os.RuntimeInit$MethodAndArgsCaller.run(RuntimeInit.java:562)',
      `Caused by: ${type}: ${message}`,
      '\tat java.util.Objects.requireNonNull(Objects.java:207)',
      `\tat ${app.id}.${at}(${at.split('.')[0]}.kt:${20 + (pid % 50)})`,
      '\tat android.view.View.performClick(View.java:7659)',
      '\t... 11 more',
    ),
  );
  app.on('anr', () =>
    device.log(
      SYSTEM,
      'E',
      'ActivityManager',
      `ANR in ${app.id} (${app.id}/.MainActivity)`,
      `PID: ${pid}`,
      'Reason: Input dispatching timed out (a1b2 is not responding. Waited 5001ms for MotionEvent)',
    ),
  );
  app.on('dartError', (message) =>
    device.log(
      pid,
      'E',
      'flutter',
      `[ERROR:flutter/runtime/dart_vm_initializer.cc(41)] Unhandled Exception: ${message}`,
      '#0      CartPage.pay (package:teashop/cart.dart:31:7)',
    ),
  );

  const draw = () => drawAndroid(app, device.toolkit);
  const elements = new Elements(draw);
  const BY = {
    xpath: String,
    id: (id) => `//*[@resource-id="${id}"]`,
    'accessibility id': (id) => `//*[@content-desc="${id}"]`,
  };
  function setText(id, text, replaces) {
    const { item } = elements.get(id);
    if (item?.field === undefined || (device.toolkit === 'flutter' && app.focus !== item.key))
      throw new Refused('invalid element state');
    app.state[item.key] = (replaces ? '' : (app.state[item.key] ?? '')) + text;
  }
  const routes = {
    'GET /status': () => ({ ready: true }),
    'GET /sessions': () => [],
    'POST /session': () => ({ sessionId: 'device' }),
    'DELETE /': () => streams.instrument.forEach((socket) => socket.end()),
    'GET /appium/device/pixel_ratio': () => PIXELS,
    'GET /appium/device/system_bars': () => ({ statusBar: 80 }),
    'GET /window/current/size': () => ({ width: 780, height: 1688 }),
    'GET /appium/device/info': () => ({ apiVersion: '34', platformVersion: '14', model: 'simulated' }),
    'POST /appium/settings': ({ settings }) => void Object.assign(device.settings, settings),
    'GET /appium/settings': () => device.settings,
    'GET /source': () => `<?xml version='1.0' encoding='UTF-8' standalone='yes' ?>\n${toXml(draw())}`,
    'GET /screenshot': () => app.screenshot(),
    'POST /actions': ({ actions: [finger] }) => app.touch(finger.actions, PIXELS),
    'POST /back': () => app.back(),
    'POST /orientation': ({ orientation }) => void (device.orientation = app.state.orientation = orientation),
    'POST /appium/device/press_keycode': ({ keycode }) => void (keycode === 66 && app.pressEnter()),
    'POST /element': ({ strategy, selector }) => elements.find(BY[strategy](selector)),
    'GET /element/active': () => elements.find('//*[@focused="true"]'),
    'POST /element/:id/click': (_, id) => app.tap(elements.get(id).item),
    'POST /element/:id/clear': (_, id) => setText(id, '', true),
    'POST /element/:id/value': ({ text, replace }, id) => setText(id, text, replace),
    'GET /element/:id/text': (_, id) => elements.get(id).attributes.text,
    'GET /element/:id/attribute/displayed': () => 'true',
    'GET /element/:id/attribute/checked': (_, id) => String(elements.get(id).attributes.checked),
  };

  const window = () =>
    app.inFront ? `${app.id}/${app.id}.MainActivity` : 'com.google.android.apps.nexuslauncher/.Home';
  /** What each command prints; `stays` for one that runs on. All others print nothing. */
  const commands = [
    [/^version/, () => 'Android Debug Bridge version 1.0.41\nVersion 35.0.2-12147458'],
    [
      /^devices/,
      () => ['List of devices attached', ...device.attached.map((id) => `${id}\tdevice model:Simulated`)].join('\n'),
    ],
    [/^forward tcp:(\d+)/, async (port) => void (onDevice = await serveWebDriver(routes, device.trips, Number(port)))],
    [/^forward --remove/, () => void onDevice?.close()],
    [/^logcat -v/, () => ({ stays: streams.logcat, first: '--------- beginning of main\n' })],
    [/^shell am instrument/, () => ({ stays: streams.instrument })],
    [/^shell getprop (\S+)/, (name) => PROPERTIES[name]],
    [/^shell echo (.*)/, (words) => words],
    [
      /^shell (?:pm|cmd package) list packages/,
      () => `package:io.appium.settings versionCode:1${device.installed ? `\npackage:${app.id} versionCode:1` : ''}`,
    ],
    [/^shell cmd package resolve-activity/, () => (device.installed ? `${app.id}/.MainActivity` : 'No activity found')],
    [/^shell pm clear/, () => [app.clear(), 'Success'][1]],
    [/^shell am force-stop (\S+)/, (id) => void (id === app.id && app.stop())],
    [
      /^shell am start.* -d (\S+)/,
      (link) =>
        app.open(link.replace(/['\\]/g, '')) ? 'Status: ok' : 'Error: Activity not started, unable to resolve Intent',
    ],
    [/^shell am start/, () => app.start()],
    [
      /^shell dumpsys activity processes/,
      () => app.running && `  *APP* UID 10190 ProcessRecord{5e1f ${pid}:${app.id}/u0a190}`,
    ],
    [/^shell dumpsys window/, () => `  mCurrentFocus=Window{3c1 u0 ${window()}}`],
    [/^shell dumpsys input_method/, () => `  mInputShown=${app.keyboard}\n  mIsInputViewShown=${app.keyboard}`],
    [/^shell input keyevent (4|111)$/, (key) => void (key === '4' ? app.back() : (app.keyboard = false))],
  ];
  const sockets = new Set();
  const adb = net.createServer(async (socket) => {
    sockets.add(socket.on('error', () => {}));
    const [line] = await once(
      createInterface({ input: socket }).on('error', () => {}),
      'line',
    );
    const command = line.replace(/^(-[Ps] \S+ )+/, '');
    device.trips.push(`adb ${command}`);
    const [pattern, run] = commands.find(([one]) => one.test(command)) ?? [];
    const printed = await run?.(...pattern.exec(command).slice(1));
    if (!printed?.stays) return void socket.end(printed ? `${printed}\n` : '');
    printed.stays.add(socket.on('close', () => printed.stays.delete(socket)));
    socket.write(printed.first ?? '');
  });
  await once(adb.listen(0, '127.0.0.1'), 'listening');

  // In bash, since a session starts it dozens of times.
  const script = `#!/usr/bin/env bash\nexec 3<>/dev/tcp/127.0.0.1/${adb.address().port}\necho "$*" >&3\nexec cat <&3\n`;
  fs.mkdirSync(path.join(folder, 'platform-tools'), { recursive: true });
  fs.writeFileSync(path.join(folder, 'platform-tools/adb'), script, { mode: 0o755 });

  return Object.assign(device, {
    env: { ANDROID_HOME: folder },
    /** For `use.appium`. Nothing can be installed on it. */
    appium: {
      platform: 'android',
      appId: app.id,
      capabilities: { skipServerInstallation: true, skipDeviceInitialization: true, skipUnlock: true },
    },
    /** As when its cable is pulled. */
    unplug() {
      onDevice?.close();
      for (const socket of sockets) socket.destroy();
    },
    close() {
      device.unplug();
      adb.close();
    },
  });
}
