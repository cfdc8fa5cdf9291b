import fc from 'fast-check';
import { expect, test } from 'vitest';
import { classifyRun } from '../../reporter/classify/classify-run';
import { check } from './check.mts';

const step = (kind, line) => ({ index: 1, kind, line, file: 'a.scenario.yaml', title: kind, verb: kind, callers: [] });
const attempt = fc.oneof(
  fc.record({ thrown: fc.record({ message: fc.constantFrom('TypeError: x is not a function', 'ECONNREFUSED') }) }),
  fc.record({
    verdict: fc.record({
      class: fc.constantFrom('product_defect', 'environment', 'test_defect'),
      rule: fc.constant('mismatch'),
      reason: fc.constantFrom('it printed 1, not 2', 'it printed 3, not 4'),
    }),
    failure: fc.nat(3).map((line) => ({ code: 'mismatch', message: 'no', step: step('exec', line + 1) })),
  }),
);
const outcome = fc
  .record({
    title: fc.constantFrom('pays', 'Pays', 'signs in', '결제'),
    project: fc.constantFrom('chromium', 'firefox'),
    file: fc.constantFrom('a.scenario.yaml', 'b.scenario.yaml'),
    line: fc.integer({ min: 1, max: 12 }),
    state: fc.constantFrom('passed', 'flaky', 'failed', 'failed', 'skipped', 'manual', 'not_run'),
    attempts: fc.array(attempt, { minLength: 1, maxLength: 2 }),
    warnings: fc.subarray(['the log broke', 'found by its picture']),
    criteria: fc.subarray(['AC-1', 'AC-2', 'AC-10']),
  })
  .map(({ criteria, ...one }) => ({
    ...one,
    rerun: '',
    scenario: { id: one.title, file: one.file, line: one.line, spec: 'acceptance.md', criteria },
  }));
const tests = fc.uniqueArray(outcome, { selector: ({ title, project, file }) => title + project + file });

// Real blobs are merged in test/triage/shards; what a split can change is the order in which results arrive.
test('however a run is split into shards, the merge gives the same classification', () => {
  const classify = (list) =>
    classifyRun({ tests: list, outside: [], isShard: false, missingShards: [] }).classification;
  check(300, tests, fc.array(fc.nat(3), { minLength: 16, maxLength: 16 }), (all, shardOf) => {
    const merged = [0, 1, 2, 3].flatMap((shard) => all.filter((_, index) => shardOf[index] === shard));
    expect(JSON.stringify(classify(merged))).toBe(JSON.stringify(classify(all)));
  });
});
