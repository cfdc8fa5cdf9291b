// An Appium server for one worker, on 127.0.0.1, that outlives neither a failed start nor the worker.
import type { ChildProcess } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import diagnostics from 'node:diagnostics_channel';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import type { AppiumOptions } from '../../../config/phones';
import { claimPort } from '../../exec/port';
import { killFamily, type Family } from '../../exec/process-tree';
import { startWatchdog, tellWatchdog } from '../../exec/watchdog';
import { driverName } from './capabilities';
import { requireAppium, requireDriver, SetupGap } from './gaps';

export interface Server {
  url: URL;
  /** Its latest lines. They are kept in memory only, until they can be redacted. */
  log: string[];
  stop(): Promise<void>;
}

const STARTS_WITHIN = 60_000;
const LINES_KEPT = 2000;

export async function startAppium(options: AppiumOptions, rootDir: string): Promise<Server> {
  requireAppium(rootDir);
  const home = requireDriver(options, rootDir);
  process.env.WDIO_LOG_LEVEL ??= 'silent';
  const { launcher: Launcher } = await import('@wdio/appium-service');
  startWatchdog();
  const port = await claimPort(true);
  const args = {
    address: '127.0.0.1',
    port: port.number,
    useDrivers: driverName(options),
    // Any quieter, and the service would not see it start.
    logLevel: 'info',
    logNoColors: true,
    // Each Chrome and each webview needs the ChromeDriver of its own version.
    allowInsecure: 'uiautomator2:chromedriver_autodownload',
  };
  const service = new Launcher(
    { args: args as never, appiumStartTimeout: options.startTimeout ?? STARTS_WITHIN },
    // It starts nothing unless one of these looks like Appium's.
    [{ platformName: options.platform, 'appium:automationName': driverName(options) }],
  );

  // The service tells nobody which process it has started, and leaves it running after a timeout.
  const log: string[] = [];
  const family: Family = { mark: randomUUID(), leaders: [], roots: [] };
  let appium: ChildProcess | undefined;
  function adopt(child: ChildProcess): void {
    if (!child.spawnargs.includes(String(port.number))) return;
    appium = child;
    Object.assign(family, { roots: [child.pid], since: { pid: child.pid, time: Date.now() } });
    tellWatchdog(family.mark, { family });
    for (const input of [child.stdout!, child.stderr!])
      createInterface({ input }).on('line', (line) => log.push(line) > LINES_KEPT && log.shift());
  }
  const onChild = (message: unknown) => {
    const { process: child } = message as { process: ChildProcess };
    child.once('spawn', () => adopt(child));
  };
  // By now its session has been ended, so nothing is lost by ending all of its processes at once.
  async function stop(): Promise<void> {
    if (appium?.exitCode === null && appium.signalCode === null) {
      const ended = once(appium, 'exit');
      killFamily(family);
      await ended;
    }
    tellWatchdog(family.mark);
    port.release();
  }

  const { APPIUM_HOME: given } = process.env;
  process.env.APPIUM_HOME = home;
  diagnostics.subscribe('child_process', onChild);
  try {
    await service.onPrepare();
    return { url: new URL(`http://127.0.0.1:${port.number}`), log, stop };
  } catch (error) {
    await stop();
    const said = (error as Error).message.trim().split('\n').slice(0, 3).join(' ');
    throw said.startsWith('Timeout')
      ? new SetupGap(
          'appium',
          'Appium did not start in time',
          'Raise `appium.startTimeout`, or see what `npx appium` says.',
        )
      : new SetupGap('appium', `Appium did not start: ${said}`, 'See what `npx appium` says.');
  } finally {
    diagnostics.unsubscribe('child_process', onChild);
    if (given === undefined) delete process.env.APPIUM_HOME;
  }
}
