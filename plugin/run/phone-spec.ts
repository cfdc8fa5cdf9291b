// The `driver` of a hand-written spec: the worker's session, with the app reset before and watched for a crash after.
import type { TestInfo } from '@playwright/test';
import { attach } from '../drivers/mobile/appium/attach';
import { crashError } from '../drivers/mobile/crashes/trouble';
import type { Station } from '../drivers/mobile/station';
import { redactAll } from '../evidence/redact';
import { StepError } from '../steps/step-error';
import { PhoneUse, signalOf } from './phone-use';
import { attachRecord } from './records';

export async function lendDriver(station: Station, use: (driver: unknown) => Promise<void>, testInfo: TestInfo) {
  const phoneUse = new PhoneUse(station, testInfo);
  let passed = false;
  try {
    const phone = await phoneUse.open();
    const driver = await attach(phone);
    await phone.lend(() => use(driver));
    const failed = testInfo.status !== 'passed';
    const crash = failed ? undefined : await phoneUse.settle();
    passed = !failed && !crash;
    if (passed) return;
    const signals = (await phoneUse.troubles()).map((trouble) => ({ ...signalOf(trouble), step: -1 }));
    const record = { evidence: { steps: [], signals, remembered: false } };
    const isLost = phone.client.lost && { failure: { code: 'session_lost' as const, message: phone.client.lost } };
    attachRecord(testInfo, redactAll({ ...record, ...isLost }, phoneUse.redact));
    if (crash) throw new Error(phoneUse.redact(crashError(crash).message));
  } catch (error) {
    if (error instanceof StepError) attachRecord(testInfo, { failure: { code: error.code, message: error.message } });
    throw error;
  } finally {
    phoneUse.close(passed);
  }
}
