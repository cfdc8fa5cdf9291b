// The scheduler, against a double of a runner that knows who kills what.
import { expect, test } from 'vitest';
import { firstKill } from '../../cli/mutate/exec/first-kill.ts';
import { Ledger } from '../../cli/mutate/ledger.ts';
import { makeLocks } from '../../cli/mutate/locks.ts';
import { progressLine } from '../../cli/mutate/progress.ts';
import { Schedule } from '../../cli/mutate/schedule.ts';

const at = (line) => ({ start: { line, column: 1 }, end: { line, column: 2 } });

async function schedule(
  count,
  names,
  { reaches = (_name, _line) => true, kills, fails = (_name) => false, maxWorkers = undefined },
) {
  const mutants = Array.from({ length: count }, (_, n) => ({ id: `${n}`, file: 'a.js', location: at(n) }));
  const runs = [];
  const runner = {
    maxWorkers,
    tests: names.map((id) => ({ id })),
    dryRun: async ({ id }) => ({
      failure: fails(id) ? 'it failed' : undefined,
      duration: 10,
      reached: mutants.map((mutant) => mutant.id).filter((line) => reaches(id, Number(line))),
    }),
    async run({ id }, tests, worker) {
      for (const test of tests) {
        runs.push({ line: Number(id), name: test.id, worker });
        if (kills(test.id, Number(id))) return { status: 'Killed', test, reason: '' };
      }
      return { status: 'Survived' };
    },
  };
  const ledger = new Ledger(mutants);
  await new Schedule(runner, ledger, 2, { begin: () => () => {} }, new AbortController().signal).run();
  ledger.isComplete = true;
  return { runs, ledger, statuses: ledger.entries.map((entry) => ledger.statusOf(entry)) };
}

test('a mutant meets only the scenarios that reach it, on every worker', async () => {
  const reaches = (name, line) => name === 'ab'[line];
  const { runs, statuses } = await schedule(3, ['a', 'b'], { reaches, kills: (name) => name === 'a' });
  expect(statuses).toEqual(['Killed', 'Survived', 'NoCoverage']);
  expect(runs).toEqual([
    { line: 0, name: 'a', worker: 0 },
    { line: 1, name: 'b', worker: 1 },
  ]);
});

test("the killer of a mutant's neighbours goes first", async () => {
  const names = [...'abcdefghij'];
  const kills = (name, line) => name === names[9 - Math.floor(line / 20)];
  const { runs } = await schedule(200, names, { kills, maxWorkers: 1 });
  // In a fixed order it would take 1100.
  expect(runs.length).toBeLessThan(300);
  expect(runs.every(({ worker }) => worker === 0)).toBe(true);
});

test('the kills of a scenario that is set aside are tried again by the others', async () => {
  let dryRuns = 0;
  const fails = (name) => name === 'flaky' && ++dryRuns > 3;
  const kills = (name, line) => name === 'flaky' || line === 0;
  const { statuses, ledger } = await schedule(5, ['flaky', 'sound'], { kills, fails });
  expect(statuses).toEqual(['Killed', 'Survived', 'Survived', 'Survived', 'Survived']);
  expect([...ledger.setAside.keys()]).toEqual([{ id: 'flaky' }]);
});

test('a scenario that others were always ahead of gets its chance to kill', async () => {
  const { ledger } = await schedule(4, ['a', 'b'], { kills: () => true, maxWorkers: 1 });
  expect(ledger.entries.flatMap(({ kills }) => kills.map(({ test }) => test.id))).toContain('b');
});

test('work under one lock takes turns, also after a failure', async () => {
  const withLocks = makeLocks();
  const order = [];
  const slow = withLocks(['db'], () => new Promise((_, reject) => setTimeout(() => reject(order.push('slow')), 10)));
  const rest = [
    withLocks(['db', 'mail'], async () => order.push('next')),
    withLocks(['disk'], async () => order.push('free')),
  ];
  await Promise.allSettled([slow, ...rest]);
  expect(order).toEqual(['free', 'slow', 'next']);
});

test('progress says how long is left', () => {
  expect(progressLine('Mutants', 10, 30, 30_000, true)).toBe(
    'Mutants [######..................] 10/40, about 1 min 30 s left',
  );
});

// Each case needs a share of --timeout: 0 is its usual time, and -1 a failure.
test.each([
  [[0, 0.9], 'Survived', [1]],
  [[0.6, 0.3], 'Survived', [0.5, 1]],
  [[0, Infinity], 'Timeout', [1]],
  [[0.3, 0.3, 0.3, 0.3], 'Timeout', [0.25]],
  [[Infinity, -1], 'Killed', []],
])('cases that need %j of the timeout: %s', async (needs, status, shares) => {
  const given = [];
  const tests = needs.map((need) => ({ need, usual: { steps: need } }));
  const run = async (one, share) => (one.need < 0 ? { status: 'Killed' } : one.need > share ? 'ran_away' : 'passed');
  const result = await firstKill(tests, {
    glance: (one) => run(one, 0),
    wait: (one, share) => (given.push(share), run(one, share)),
  });
  expect([result.status, given]).toEqual([status, shares]);
  if (status === 'Killed') expect(result.passed).toEqual([]);
});
