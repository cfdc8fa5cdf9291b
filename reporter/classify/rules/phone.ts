// What only a phone can show: an app that dies, and a device that is not there.
import { LATE_CRASH } from '../../../plugin/run/records';
import { brief } from '../case';
import { fromSignal, type Rule } from '../rule';

export const phone: Rule[] = [
  {
    name: 'app-crashed',
    judge(failed) {
      const finding = { class: 'product_defect', confidence: 'high' } as const;
      const crash = failed.evidence.signals.find(({ kind }) => kind === 'appcrash');
      if (crash) return fromSignal(crash, { ...finding, reason: `the app ${brief(crash.detail, 300)}` });
      const isLate = failed.attempt.outsideTests && failed.message.replace(/^Error: /, '').startsWith(LATE_CRASH);
      const reason = brief(failed.message.replace(/^Error: /, ''), 400);
      return (isLate || failed.is('app_crashed')) && { ...finding, reason, cause: reason, proof: true };
    },
  },
  {
    name: 'no-device',
    judge: (failed) =>
      failed.is('no_device') && {
        class: 'environment',
        confidence: 'high',
        reason: failed.message,
        cause: failed.message,
      },
  },
  {
    name: 'session-lost',
    judge: (failed) =>
      failed.is('session_lost') && {
        class: 'environment',
        confidence: 'high',
        reason: failed.message,
        cause: 'session lost',
      },
  },
];
