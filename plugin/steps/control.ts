// Steps that hold other steps.
import { setTimeout as sleep } from 'node:timers/promises';
import { describeTarget } from '../format/target';
import { step } from './definition';
import { StepError, type FailureCode } from './step-error';

const LOOK_FOR = 1000;
const FIRST_TRY = 500;
const LONGEST_TRY = 8000;
const PAUSE = 100;
const WAITING_CANNOT_MEND: FailureCode[] = [
  'invalid',
  'missing_setting',
  'closed',
  'page_crashed',
  'app_crashed',
  'session_lost',
  'test_timeout',
];

export const controlSteps = [
  step({
    verb: 'run',
    kind: 'custom',
    summary: 'Run the steps of a *.flow.yaml file',
    keys: (s) => ({
      run: s.filledText.describe('Relative to this file'),
      with: s.record(s.raw).optional().describe("Values for the flow's `params`"),
    }),
    title: ({ run }) => run,
    run: (_, { runInner }) => runInner(),
  }),
  step({
    verb: 'eventually',
    kind: 'expect',
    summary: 'Repeat these steps until they pass',
    keys: (s) => ({ eventually: s.steps }),
    inner: { key: 'eventually' },
    run: async (_, { runInner, wait, signal }) => {
      const deadline = Date.now() + wait;
      // Short tries notice a change soon; longer ones follow for a page that is slow to draw after each reload.
      for (let patience = FIRST_TRY; ; patience = Math.min(patience * 2, LONGEST_TRY)) {
        try {
          return await runInner({ wait: Math.max(FIRST_TRY, Math.min(patience, deadline - Date.now())) });
        } catch (error) {
          const hopeless = !(error instanceof StepError) || WAITING_CANNOT_MEND.includes(error.code);
          if (hopeless || Date.now() >= deadline) throw error;
        }
        await sleep(PAUSE, undefined, { signal });
      }
    },
  }),
  step({
    verb: 'if_visible',
    kind: 'action',
    summary: 'Take the actions under `then` only if this shows within 1 s',
    keys: (s) => ({ if_visible: s.target, then: s.steps }),
    inner: { key: 'then', only: 'action' },
    title: ({ if_visible }) => describeTarget(if_visible),
    run: async ({ if_visible }, { driver, timeout, runInner }) => {
      if (await driver.appears(if_visible, timeout ?? LOOK_FOR)) await runInner();
    },
  }),
];
