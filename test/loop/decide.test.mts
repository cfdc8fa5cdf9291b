// The loop's decisions that need no run.
import { expect, onTestFinished, test } from 'vitest';
import { isolate } from '../../dist/cli/loop/servers.js';
import { chooseLane } from '../../cli/loop/lanes';
import { standingOf, stopReason } from '../../cli/loop/decide';
import { usualAddress, withOwnServers } from '../../plugin/config/own-servers';
import { project, site } from '../support/index.mts';

const means = { noAgent: undefined, outOfReach: () => undefined };
const cause = (failureClass, outcomes = [], more = {}) =>
  ({
    class: failureClass,
    failures: new Map([['id', { class: failureClass, evidence: [], step: { kind: 'action' }, ...more }]]),
    attempts: outcomes.map((outcome) => ({ by: 'custom', outcome })),
  }) as any;

test.each([
  [
    'needs_review',
    [
      cause('unknown'),
      cause('test_drift', [], { step: { kind: 'expect' } }),
      cause('test_drift', [], { rule: 'new-banner' }),
    ],
  ],
  ['blocked_environment', [cause('unknown'), cause('environment')]],
  ['max_iterations', [cause('environment'), cause('product_defect', ['did_not_fix'])]],
  ['max_iterations', [cause('product_defect')]],
  ['no_progress', [cause('product_defect', ['refused', 'broke_others']), cause('test_defect')]],
  ['no_progress', [cause('test_drift', ['no_change'])]],
  ['guard_rejected', [cause('product_defect', ['agent_failed']), cause('test_defect', ['did_not_fix', 'refused'])]],
])('%s, for what is left (%#)', (reason, left) => {
  expect(stopReason(left, means, { isComplete: true, hasFlaky: true })).toBe(reason);
});

test.each(['--update-snapshots', '-u', '--config=other.ts', '--last-failed', '--ui', '--'])(
  'a lane with %s is refused',
  (arg) => {
    expect(() => chooseLane({ a: ['--grep=x', arg] }, 'a')).toThrow(/cannot run with/);
  },
);

async function isolated(addresses, files = {}) {
  onTestFinished(() => void delete process.env.PROVEWRIGHT_OWN_SERVERS);
  const copy = { place: { rootDir: project(files, null).dir }, dotenv: [] };
  const servers = await isolate(copy as any, { addresses } as any);
  const moves = JSON.parse(process.env.PROVEWRIGHT_OWN_SERVERS!);
  return { servers, moves };
}

test('against a remote baseURL, a product defect is left for a person, but not in an exec case or a test', async () => {
  const { servers } = await isolated({ servers: [], baseURLs: { web: 'https://staging.example.test' } });
  const status = (failureClass, more) =>
    standingOf(cause(failureClass, [], more), { ...means, outOfReach: servers.outOfReach }).status;
  expect(status('product_defect', { project: 'web' })).toBe('needs_review');
  expect(status('product_defect', { project: 'exec', step: { kind: 'exec' } })).toBe('open');
  expect(status('test_defect', { project: 'web' })).toBe('open');
});

test.each([
  ['npm run dev', 'tsc && vite', 'npm run dev -- --port NEW'],
  ['pnpm dev', 'next dev -p OLD', 'pnpm dev --port NEW'],
  ['npx vite --port OLD', '', 'npx vite --port NEW'],
  ['npm run dev', 'vite build && node server.js', 'npm run dev'],
])('a server whose port is taken is moved: %s (%s)', async (given, dev, expected) => {
  const origin = await site({});
  const { port } = new URL(origin);
  const command = given.replace('OLD', port);
  const manifest = JSON.stringify({ scripts: { dev: dev.replace('OLD', port) } });
  const { moves } = await isolated({ servers: [{ origin, command }], baseURLs: {} }, { 'package.json': manifest });
  const now = String(moves[port].port);
  const config = withOwnServers(
    { use: { baseURL: `${origin}/app/` }, webServer: { command, url: origin, reuseExistingServer: true } },
    moves,
  );
  expect(usualAddress(config.use!.baseURL)).toBe(`${origin}/app/`);
  expect(config).toEqual({
    use: {
      baseURL: `http://127.0.0.1:${now}/app/`,
      launchOptions: { args: [expect.stringContaining(`MAP 127.0.0.1:${port} 127.0.0.1:${now}`)] },
    },
    webServer: {
      command: expected.replace('NEW', now),
      url: `http://127.0.0.1:${now}`,
      env: { PORT: now },
      reuseExistingServer: false,
    },
  });
});
