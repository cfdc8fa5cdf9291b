import { expect, test } from 'vitest';
import { versionCheck } from '../../cli/doctor/checks';
import { project } from '../support/index.mts';

test('a sound project is ready, and no value of a variable is shown', async () => {
  const folder = project(
    { 'e2e/a.scenario.yaml': 'steps:\n  - goto: /\n  - fill: Password\n    value_env: PASSWORD\n' },
    {
      baseURL: 'http://ada:hunter2@127.0.0.1:1',
      preamble: `process.env.PASSWORD = 'hunter2'; console.error('hunter2');`,
    },
  );
  const { exitCode, output } = await folder.cli(['doctor']);
  expect(output).toMatch(/ok +chromium [\d.]+ starts\nok +baseURL is set\nok +PASSWORD is set\n\nReady/);
  expect(output).not.toContain('hunter2');
  expect(exitCode).toBe(0);
});

test('every gap is named in one go, with its remedy', async () => {
  const folder = project(
    {
      'e2e/a.scenario.yaml': 'as: admin\nsteps:\n  - goto: /${env.TENANT}\n',
      'e2e/later.scenario.yaml': 'skip: not yet\nsteps:\n  - goto: /${env.UNUSED}\n',
      'e2e/bad.scenario.yaml': 'steps:\n  - clik: Pay\n',
      'e2e/in.flow.yaml': 'params: [user, password]\nsteps:\n  - goto: /${env.REALM}\n',
      'e2e/hand.spec.ts': '//\nthrow new Error("bad token " + process.env.REALM);',
    },
    {
      options: `roles: { admin: { flow: 'e2e/in.flow.yaml', with: { user: process.env.NOBODY, password: '\${env.ADMIN_PASSWORD}' } } }`,
      config: `projects: [
        { name: 'path', use: { launchOptions: { executablePath: '/no/such/browser' } } },
        { name: 'fox', use: { browserName: 'firefox', launchOptions: {}, baseURL: 'localhost:3000' } },
        { name: 'edge', use: { channel: 'msedge-dev', launchOptions: {}, baseURL: 'http://127.0.0.1:1' } },
      ]`,
    },
  );
  const { exitCode, stdout } = await folder.cli(['doctor', '--json'], { env: { REALM: 'very-secret-realm' } });
  const failures = JSON.parse(stdout).checks.filter(({ status }) => status === 'fail');
  expect(failures.map(({ message, fix }) => `${message} | ${fix}`)).toEqual(
    [
      /^e2e\/hand\.spec\.ts:2:\d+: bad token/,
      /^1 mistake .*provewright check/,
      /^\[path\] chromium does not start.*executablePath/,
      /^\[fox\] firefox does not start.*playwright install firefox/,
      /^\[edge\] msedge-dev does not start.*playwright install msedge-dev/,
      /^\[path\] baseURL is not set, and e2e\/a\.scenario\.yaml needs it/,
      /^\[fox\] baseURL is not a whole URL/,
      /^TENANT is not set/,
      /^ADMIN_PASSWORD is not set/,
      /^`user` of the role admin has no value/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
  expect(stdout).not.toContain('very-secret-realm');
  expect(exitCode).toBe(1);
});

test('with no config, it says what it could not check', async () => {
  const { exitCode, stdout } = await project({}, null).cli(['doctor']);
  expect(stdout).toMatch(/fail +there is no Playwright config.*\n +Run `npx provewright init`.*\nskip /);
  expect(exitCode).toBe(1);
});

test.for([
  ['20.18.3', '>=20.19', 'fail'],
  ['22.1.0', '>=20.19', 'ok'],
  ['1.62.9', '^1.63.0', 'fail'],
  ['1.70.0-alpha-2027-01-01', '^1.63.0', 'ok'],
])('version %s against %s: %s', ([version, range, status]) => {
  expect(versionCheck('node', version, range).status).toBe(status);
});

test('it knows the variables of exec and command cases', async () => {
  const folder = project({
    'e2e/a.scenario.yaml': 'exec: {argv: [node, "${env.IN_ARGV}"], env: {A: "${env.IN_ENV}"}}\n',
    'e2e/b.scenario.yaml': 'command: {argv: [node], env_allowlist: [LISTED, PATH]}\n',
  });
  const { checks } = JSON.parse((await folder.cli(['doctor', '--json'])).stdout);
  expect(checks.filter(({ code }) => code === 'variable').map(({ status, message }) => `${status} ${message}`)).toEqual(
    [
      'fail IN_ARGV is not set, and e2e/a.scenario.yaml needs it',
      'fail IN_ENV is not set, and e2e/a.scenario.yaml needs it',
      'warn LISTED is not set, and e2e/b.scenario.yaml passes it on',
    ],
  );
});
