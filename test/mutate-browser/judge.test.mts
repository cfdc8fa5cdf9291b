// Which plays a verdict takes, against a double of a lane whose plays are scripted.
import { expect, test } from 'vitest';
import { Judge } from '../../cli/mutate/browser/judge.ts';
import { placedServers } from '../../cli/mutate/browser/placing.ts';

/** `fails(mutant, server)` is one play. `server` is an object that lives until the next restart. */
function laneThat(fails, { writes = true } = {}) {
  let server = {};
  const lane = {
    isUsed: false,
    isTainted: false,
    atStart: new Set(),
    async reset() {
      [server, lane.isUsed] = [{}, false];
    },
    async play(_, { mutant }) {
      lane.isUsed ||= writes;
      return {
        failure: fails(mutant, server) ? 'failed' : undefined,
        duration: 1,
        steps: 1,
        reached: [],
        inServers: new Set(),
      };
    },
  };
  return lane;
}

async function verdicts(lane, ...mutants) {
  const [judge, scenario, found] = [new Judge((usual) => usual), {}, []];
  for (let round = 0; round < 2; round++) expect((await judge.dryRun(lane, scenario)).failure).toBeUndefined();
  for (const mutant of mutants) found.push((await judge.verdict(lane, scenario, mutant)).status);
  return found;
}

test('one failure is no kill', async () => {
  let plays = 0;
  const lane = laneThat((mutant) => mutant === 'real' || (mutant && plays++ === 0), { writes: false });
  expect(await verdicts(lane, 'flake', 'real')).toEqual(['Survived', 'Killed']);
});

test('what one mutant has left in a server does not kill the next', async () => {
  const lane = laneThat((mutant, server) => {
    const wasSpoilt = server.isSpoilt;
    server.isSpoilt ||= mutant === 'spoils';
    return wasSpoilt;
  });
  expect(await verdicts(lane, 'spoils', 'harmless')).toEqual(['Survived', 'Survived']);
});

test('what no restart clears sets the scenario aside', async () => {
  let isSpoilt = false;
  expect(
    await verdicts(
      laneThat((mutant) => (isSpoilt ||= mutant === 'spoils')),
      'spoils',
    ),
  ).toEqual(['Unreliable']);
});

test('a scenario that fails once on a used server is flaky', async () => {
  let plays = 0;
  const [judge, scenario, lane] = [new Judge((usual) => usual), {}, laneThat(() => ++plays === 2)];
  await judge.dryRun(lane, scenario);
  expect((await judge.dryRun(lane, scenario)).failure).toBe('it is flaky: failed');
});

test('a server moves with its copy and its port', () => {
  const servers = [
    {
      command: 'serve -l 3000 --wait 30000 /t/1/app/dist',
      port: 3000,
      cwd: '/t/1/app',
      env: { API: 'http://localhost:4000/v1' },
    },
    { command: 'npm run api', url: 'http://localhost:4000/up', cwd: '../api' },
  ];
  expect(placedServers({ servers, env: {} }, '/t/1/app', '/t/2/app', { 3000: 51, 4000: 52 })).toMatchObject([
    {
      command: 'serve -l 51 --wait 30000 /t/2/app/dist',
      port: 51,
      cwd: '/t/2/app',
      env: { API: 'http://localhost:52/v1' },
    },
    { url: 'http://localhost:52/up', cwd: '/t/2/api', env: { PORT: '52' } },
  ]);
});
