import { beforeAll, describe, expect, inject, test } from 'vitest';
import { FAULTS } from './corpus/faults.mjs';
import { runCorpus } from './corpus/run-corpus.mjs';

// The whole corpus is a benchmark. These are the failures that look most alike, with the rule that tells each.
const RULES = {
  'the payment API answers 500': 'server-error-before-step',
  'the app throws before it draws': 'uncaught-error',
  'an error boundary hides a crash': 'logged-error',
  'the pay form does nothing': 'step-lost-its-request',
  'pay became skip payment': 'target-gone',
  'an invisible layer covers the page': 'target-covered',
  'the form is drawn twice': 'drawn-twice',
  'a wrong text on a page that quotes an error code': 'expectation-failed',
  'a wrong receipt while a chat widget is down': 'expectation-failed',
  'pay is renamed on a noisy page': 'target-moved',
  'the test id of the order number changed': 'expectation-target-moved',
  'a consent banner is new': 'new-banner',
  'a new subtitle repeats the word': 'new-lookalike',
  "a target also fits a framework's empty live region": 'empty-second-match',
  'an await is missing': 'missing-await',
  'signing in is rate-limited': 'gateway-or-rate-limit',
  'the stored session has expired': 'session-expired',
  'another program holds the port': 'another-program-answers',
  'a library from a CDN is down': 'third-party-down',
  'the payment API answers 500, once': 'passed-on-rerun',
  "a baseline's heading changed": 'baseline-changed',
};
const FOR_SPECS = [
  'the payment API answers 500',
  'the pay form does nothing',
  'pay is renamed on a noisy page',
  'the test id of the order number changed',
  'an await is missing',
];
const WITHOUT_MEMORY = ['the app throws before it draws', 'pay is renamed on a noisy page', 'pay became skip payment'];
const REPORTER_ONLY = ['pay is renamed on a noisy page', 'pay became skip payment', 'the server is down'];

describe.each([
  ['memory', Object.keys(RULES).filter((name) => name !== 'an await is missing')],
  ['specs', FOR_SPECS],
  ['no memory', WITHOUT_MEMORY],
  ['reporter only', REPORTER_ONLY],
])('%s', (mode, names) => {
  let results;
  beforeAll(async () => {
    const faults = FAULTS.filter(({ name }) => names.includes(name));
    results = (await runCorpus(inject('sandbox'), faults, [mode], { wait: 2000 }))[mode];
  }, 600_000);

  test.each(names)('%s', (name) => {
    const { fault, failure } = results.find((result) => result.fault.name === name);
    expect(failure).toMatchObject({
      class: fault.truth,
      rule: RULES[name] ?? 'unreachable',
      suspect: fault.suspect ? 'product_defect' : null,
    });
    if (fault.blames) expect(failure.blamed.step.index).toBe(fault.blames);
    if (name.startsWith('pay is renamed')) expect(JSON.stringify(failure.heal.target)).toContain('Pay now');
  });
});
