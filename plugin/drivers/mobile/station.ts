// A worker's hold on a phone: a device, an Appium server and one session, opened on first use and kept.
import { capability, type AppiumOptions } from '../../config/phones';
import { claimPort, type Port } from '../exec/port';
import { appIdOf, capabilitiesOf, driverName, isLoopback, OWN_PORTS } from './appium/capabilities';
import { Client, Refusal } from './appium/client';
import { lockOneOf, type DeviceLock } from './appium/device-lock';
import { devicesFor, shareLoopback, type Device } from './appium/devices';
import { explainRefusal, requireAppFile } from './appium/gaps';
import { startAppium, type Server } from './appium/server';
import { Phone } from './phone';

/** A first session on iOS builds WebDriverAgent, and a farm may have a queue. */
const SESSION_STARTS_WITHIN = 15 * 60_000;
const SESSION_ENDS_WITHIN = 20_000;
/** Playwright keeps a worker that has run out of tests, so an idle one gives its device to whoever waits. */
const IDLE_AFTER = 1500;

export class Station {
  /** Crashes that came after their test had passed. */
  readonly late: { after: string; summary: string }[] = [];
  private server: Server | undefined;
  private phone: Phone | undefined;
  private lock: DeviceLock | undefined;
  private ports: Port[] = [];
  private unshare: (() => Promise<unknown>) | undefined;
  private lastPassed: string | undefined;
  private idleTimer: NodeJS.Timeout | undefined;
  /** Opening and closing take turns. */
  private busy: Promise<unknown> = Promise.resolve();
  private readonly closing = new AbortController();

  constructor(
    readonly options: AppiumOptions,
    private readonly rootDir: string,
    private readonly baseURL?: string,
  ) {}

  /** What Appium has logged since the phone was last taken. */
  get log(): string[] {
    return this.server?.log ?? [];
  }

  /** The phone, with the last test's late crash looked for. */
  take(): Promise<Phone> {
    clearInterval(this.idleTimer);
    return this.inTurn(async () => {
      await this.lookForLateCrash();
      if (this.phone?.client.lost) await this.leave();
      this.log.length = 0;
      return (this.phone ??= await this.open());
    });
  }

  /** `passed` names the test that is done with the phone, if it passed. */
  putDown(passed?: string): void {
    this.lastPassed = passed;
    clearInterval(this.idleTimer);
    this.idleTimer = setInterval(
      () => this.lock?.isWanted() && void this.inTurn(() => this.leave()),
      IDLE_AFTER,
    ).unref();
  }

  async close(): Promise<void> {
    clearInterval(this.idleTimer);
    this.closing.abort();
    // A session that is still starting ends with its server.
    if (!this.phone) await this.server?.stop();
    await this.inTurn(() => this.leave());
  }

  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const done = this.busy.then(work);
    this.busy = done.catch(() => {});
    return done;
  }

  private async open(): Promise<Phone> {
    const { options, rootDir, baseURL } = this;
    requireAppFile(options, rootDir);
    const devices = await devicesFor(options);
    const where = options.url && !isLoopback(options.url) ? new URL(options.url).host : 'here';
    // A farm hands out devices by itself; a server on this machine has only the one.
    const unnamed = where === 'here' && (options.url ?? capability(options, 'avd')) ? [`any ${options.platform}`] : [];
    const names = (devices.length > 0 ? devices.map(({ id }) => id) : unnamed).map((id) => `${where} ${id}`);
    if (names.length > 0) this.lock ??= await lockOneOf(names, this.closing.signal);
    const device = devices[names.indexOf(this.lock?.name ?? '')];
    if (!options.url) this.server ??= await startAppium(options, rootDir);
    this.closing.signal.throwIfAborted();
    // An iOS simulator shares this machine's network anyway.
    const port = baseURL && URL.canParse(baseURL) && isLoopback(baseURL) && new URL(baseURL).port;
    if (port && options.platform === 'android' && device?.isListed)
      this.unshare ??= await shareLoopback(options, device, port);

    const client = new Client(this.server?.url ?? new URL(options.url!));
    const asked = capabilitiesOf(options, rootDir, { ...this.naming(device), ...(await this.claimPorts()) });
    // Capabilities may hold a farm's key, or a keystore's password.
    client.sensitive = true;
    const body = { capabilities: { alwaysMatch: asked, firstMatch: [{}] } };
    const { sessionId, capabilities } = await client
      .send<{ sessionId: string; capabilities: Record<string, unknown> }>(
        'POST',
        '/session',
        body,
        SESSION_STARTS_WITHIN,
      )
      .catch((error: unknown) => {
        throw error instanceof Refusal ? explainRefusal(error.message, options) : error;
      });
    client.sessionId = sessionId;
    const appId = appIdOf(options) ?? capabilities.appPackage ?? capabilities.bundleId;
    return new Phone(client, options, {
      capabilities,
      device,
      appId: appId as string | undefined,
      app: asked['appium:app'],
    });
  }

  private naming(device: Device | undefined): object {
    // Farms know a device by its model's name.
    const isName = device && !device.isListed && this.options.url && /\s/.test(device.id);
    return isName ? { deviceName: device.id } : { udid: device?.id };
  }

  private async claimPorts(): Promise<Record<string, number>> {
    const { options } = this;
    const isOurs = !options.url && !capability(options, 'webDriverAgentUrl');
    const ports: Record<string, number> = {};
    for (const name of (isOurs && OWN_PORTS[driverName(options)]) || []) {
      if (capability(options, name)) continue;
      this.ports.push(await claimPort(true));
      ports[name] = this.ports.at(-1)!.number;
    }
    return ports;
  }

  private async lookForLateCrash(): Promise<void> {
    const { phone, lastPassed: after } = this;
    this.lastPassed = undefined;
    const trouble = after && (await phone?.watch.crash('closely').catch(() => undefined));
    if (trouble) this.late.push({ after, summary: (phone!.listener.redact ?? String)(trouble.summary) });
  }

  private async leave(): Promise<void> {
    await this.lookForLateCrash();
    const { phone, server, lock, ports, unshare } = this;
    Object.assign(this, { phone: undefined, server: undefined, lock: undefined, ports: [], unshare: undefined });
    await phone?.client
      .send('DELETE', `/session/${phone.client.sessionId}`, undefined, SESSION_ENDS_WITHIN)
      .catch(() => {});
    await Promise.all([server?.stop(), unshare?.()]);
    for (const held of [...ports, lock]) held?.release();
  }
}
