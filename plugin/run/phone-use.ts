// One test's use of the worker's phone, by a scenario or a spec: what it hears from the device, and what it reports.
import { setTimeout as sleep } from 'node:timers/promises';
import type { TestInfo } from '@playwright/test';
import { whatHappened, type Trouble } from '../drivers/mobile/crashes/trouble';
import type { Listener, Phone } from '../drivers/mobile/phone';
import type { Station } from '../drivers/mobile/station';
import type { Signal } from '../evidence/evidence';
import { redactor, secretsInEnvironment, type Redact } from '../evidence/redact';
import { warn } from './records';

const SETTLES_WITHIN = 1000;

export class PhoneUse {
  phone: Phone | undefined;
  readonly redact: Redact;

  constructor(
    private readonly station: Station,
    private readonly testInfo: TestInfo,
    private readonly secrets: string[] = [],
  ) {
    this.redact = redactor(secrets, secretsInEnvironment());
  }

  /** With the app reset and started. */
  async open(listener: Listener = {}): Promise<Phone> {
    const phone = (this.phone = await this.station.take());
    phone.client.sensitive = this.secrets.length > 0;
    await phone.begin({
      ...listener,
      redact: this.redact,
      warn: (message) => warn(this.testInfo, this.redact(message)),
    });
    return phone;
  }

  /** A crash that the last action may still bring about. */
  async settle(): Promise<Trouble | undefined> {
    const { actedAt, options, watch, inBrowser } = this.phone!;
    if (inBrowser) return undefined;
    await sleep(Math.max(0, actedAt + (options.settle ?? SETTLES_WITHIN) - Date.now()));
    return watch.crash('closely');
  }

  /** What the logs tell of a failure, with the crash last. */
  async troubles(): Promise<Trouble[]> {
    const { watch } = this.phone!;
    const crash = await watch.crash('suspiciously').catch(() => watch.fatal);
    if (crash?.trace) this.attach('crash.txt', crash.trace);
    return [...watch.errors(), ...(crash ? [crash] : [])];
  }

  close(passed: boolean): void {
    const { phone, station, testInfo } = this;
    const broken = phone?.watch.broken;
    if (broken) warn(testInfo, `the device's logs are not being captured (${broken}), so a crash may go unexplained`);
    if (!passed && station.log.length > 0) this.attach('appium.log', station.log.join('\n'));
    station.putDown(passed ? testInfo.title : undefined);
  }

  private attach(name: string, text: string): void {
    // Under this type the terminal names it, and does not print it.
    this.testInfo.attachments.push({
      name,
      contentType: 'application/octet-stream',
      body: Buffer.from(this.redact(text)),
    });
  }
}

export function signalOf(trouble: Trouble): Omit<Signal, 'step'> {
  const { kind, summary, signature } = trouble;
  const detail = kind === 'error' ? summary : whatHappened(trouble);
  return { kind: kind === 'error' ? 'pageerror' : 'appcrash', detail, signature, party: 'own' };
}
