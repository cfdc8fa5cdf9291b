// The devices that are attached, and which of them a project may use.
import { execFile } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { capability, DEVICE_VARIABLE, type AppiumOptions } from '../../../config/phones';
import { readCache } from '../../../files';
import { tempName } from '../../exec/watchdog';
import { drivesDevice } from './capabilities';
import { SetupGap } from './gaps';

export interface Device {
  id: string;
  name?: string;
  /** A simulator that is `off` is started when it is asked for by name. */
  state: 'ready' | 'off' | 'unauthorized' | 'offline';
  /** An emulator or a simulator. */
  virtual?: boolean;
  /** This machine's own tools have it. Otherwise it is only a name from the config. */
  isListed?: true;
}

const LISTED_WITHIN = 30_000;
const run = (program: string, args: string[]) => promisify(execFile)(program, args, { timeout: LISTED_WITHIN });

/** Those that a worker may take one of. Empty where the choice is Appium's or a farm's. */
export async function devicesFor(options: AppiumOptions): Promise<Device[]> {
  if (!drivesDevice(options)) return [];
  const given =
    process.env[DEVICE_VARIABLE]?.split(',')
      .map((name) => name.trim())
      .filter(Boolean) ?? [];
  const wanted = given.length > 0 ? given : [options.device ?? (capability(options, 'udid') as string) ?? []].flat();
  const isElsewhere = options.url ?? capability(options, 'webDriverAgentUrl') ?? capability(options, 'remoteAdbHost');
  if (isElsewhere) return wanted.map((id) => ({ id, state: 'ready' }));
  if (wanted.length === 0 && capability(options, 'avd')) return [];
  const attached =
    options.platform === 'android' ? readAdbDevices(await adb(options, ['devices', '-l'])) : await listIos();
  const named = wanted.length === 0 && options.platform === 'ios' ? capability(options, 'deviceName') : undefined;
  return choose(options.platform, attached, named ? [String(named)] : wanted).map((device) => ({
    ...device,
    isListed: true,
  }));
}

/** Undefined where that cannot be asked without a session. */
export async function hasApp(
  options: AppiumOptions,
  { id, state, virtual }: Device,
  appId: string,
): Promise<boolean | undefined> {
  if (options.platform === 'android') {
    const packages = await adb(options, ['-s', id, 'shell', 'pm', 'list', 'packages']);
    return packages.split(/\s+/).includes(`package:${appId}`);
  }
  if (!virtual || state !== 'ready') return undefined;
  return run('xcrun', ['simctl', 'get_app_container', id, appId]).then(Boolean, () => false);
}

/** Has a port of 127.0.0.1 on an Android device lead to the same port here. Gives what undoes that. */
export async function shareLoopback(
  options: AppiumOptions,
  { id }: Device,
  port: string,
): Promise<() => Promise<unknown>> {
  await adb(options, ['-s', id, 'reverse', `tcp:${port}`, `tcp:${port}`]);
  return () => adb(options, ['-s', id, 'reverse', '--remove', `tcp:${port}`]).catch(() => {});
}

export function choose(platform: AppiumOptions['platform'], attached: Device[], wanted: string[]): Device[] {
  const what = platform === 'ios' ? 'iOS device or simulator' : 'Android device or emulator';
  const usable = attached.filter(({ state }) => state === 'ready');
  const list = (devices: Device[]) => devices.map(({ id, name }) => (name ? `${id} (${name})` : id)).join(', ');
  const spelt = (name = '') => name.toLowerCase().replaceAll('_', ' ');
  const byName = (name: string) =>
    attached.filter((one) => [one.id, one.name].some((own) => spelt(own) === spelt(name)));
  // Simulators of several iOS versions share a name; the newest is listed last.
  const best = (all: Device[]) =>
    all.some((one) => usable.includes(one)) ? all.filter((one) => usable.includes(one)) : all.slice(-1);
  const asked =
    wanted.length > 0
      ? wanted.flatMap((name) => best(byName(name)))
      : best(attached.filter(({ state }) => state !== 'off'));
  const chosen = asked.filter(({ state }) => state === 'ready' || state === 'off');

  if (wanted.length === 0 && chosen.length > 1) {
    const fix = `Name one with \`appium.device\`, with --device, or in ${DEVICE_VARIABLE}.`;
    throw new SetupGap('device', `several devices are attached: ${list(chosen)}`, fix);
  }
  if (chosen.length > 0) return chosen;
  if (asked[0]) {
    const fix = asked[0].state === 'unauthorized' ? 'Unlock it, and allow USB debugging.' : 'Reconnect or restart it.';
    throw new SetupGap('device', `${list(asked)} is ${asked[0].state}`, fix);
  }
  if (usable.length > 0)
    throw new SetupGap('device', `no ${what} is named ${wanted.join(' or ')}`, `Name one of these: ${list(usable)}.`);
  const fix = {
    android: 'Start an emulator, or connect a phone with USB debugging on; `adb devices` should list it.',
    ios: 'Start a simulator (`open -a Simulator`), or connect an iPhone and trust this computer.',
  };
  throw new SetupGap('device', `no ${what} is attached`, fix[platform]);
}

export function readAdbDevices(printed: string): Device[] {
  return [...printed.matchAll(/^(\S.*?)\s+(device|offline|unauthorized|no permissions)\b(.*)/gm)].map(
    ([, id, state, rest]): Device => ({
      id: id!,
      name: /\bmodel:(\S+)/.exec(rest!)?.[1],
      state: state === 'device' ? 'ready' : state === 'offline' ? state : 'unauthorized',
      virtual: id!.startsWith('emulator-'),
    }),
  );
}

async function adb(options: AppiumOptions, args: string[]): Promise<string> {
  const home = process.env.ANDROID_HOME || process.env.ANDROID_SDK_ROOT;
  const fix = "Install the Android SDK's platform tools, and set ANDROID_HOME to the SDK's folder.";
  if (!home) throw new SetupGap('sdk', 'ANDROID_HOME is not set', fix);
  const program = path.join(home, 'platform-tools', process.platform === 'win32' ? 'adb.exe' : 'adb');
  if (!fs.existsSync(program)) throw new SetupGap('sdk', `there is no ${program}`, fix);
  const port = capability(options, 'adbPort');
  const { stdout } = await run(program, [...(port ? ['-P', String(port)] : []), ...args]).catch((error: Error) => {
    throw new SetupGap('sdk', `adb does not work: ${error.message.trim().split('\n').at(-1)}`, fix);
  });
  return stdout;
}

interface Simulators {
  devices: Record<string, { udid: string; name: string; state: string }[]>;
}

interface Phones {
  result?: {
    devices?: {
      hardwareProperties?: { udid?: string; platform?: string };
      deviceProperties?: { name?: string };
      connectionProperties?: { tunnelState?: string };
    }[];
  };
}

async function listIos(): Promise<Device[]> {
  const { stdout } = await run('xcrun', ['simctl', 'list', 'devices', 'available', '--json']).catch(() => {
    const fix = 'Install Xcode on a Mac, or set `appium.url` to a server or farm that has the device.';
    throw new SetupGap('sdk', "iOS needs Xcode's tools, and `xcrun simctl` does not run here", fix);
  });
  const simulators = Object.entries((JSON.parse(stdout) as Simulators).devices)
    .filter(([runtime]) => runtime.includes('iOS'))
    .flatMap(([, devices]) => devices)
    .map(({ udid, name, state }): Device => ({
      id: udid,
      name,
      state: state === 'Booted' ? 'ready' : 'off',
      virtual: true,
    }));
  // Xcode has had this since version 15, and it writes JSON only to a file.
  const file = tempName('devices');
  await run('xcrun', ['devicectl', 'list', 'devices', '--quiet', '--json-output', file]).catch(() => {});
  const phones = (readCache<Phones>(file)?.result?.devices ?? []).flatMap(
    ({ hardwareProperties: { udid, platform } = {}, deviceProperties, connectionProperties }): Device[] =>
      udid &&
      platform === 'iOS' &&
      connectionProperties?.tunnelState !== 'unavailable' &&
      !simulators.some(({ id }) => id === udid)
        ? [{ id: udid, name: deviceProperties?.name, state: 'ready' }]
        : [],
  );
  return [...simulators, ...phones];
}
