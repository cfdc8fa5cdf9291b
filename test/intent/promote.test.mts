import { expect, test } from 'vitest';
import { project } from '../support/index.mts';
import { json, onTerminal } from './support.mts';

const SPEC = { 'spec.md': '- AC-1: It says "Paid"\n' };
const UNCONFIRMED = `
  # Recorded on Monday
  spec: ../spec.md
  steps:
    - goto: / # the cart
    - request: {path: /pay, method: POST, json: {confirm: required}}
    - eventually:
        - expect: Thanks 007
          ac: AC-1
          confirm: required
`;

test('only candidates that are valid, cite real criteria and are confirmed become active', async () => {
  const shop = project(
    {
      ...SPEC,
      'e2e/good.candidate.yaml': 'as: admin\nsteps: [{goto: /}]\n',
      'e2e/broken.candidate.yaml': 'steps: [{clik: Pay}]\n',
      'e2e/invented.candidate.yaml': 'spec: ../spec.md\nac: AC-7\nmanual: Look\n',
      'e2e/loose.candidate.yaml': 'ac: AC-1\nmanual: Look\n',
      'e2e/old.candidate.yaml': 'spec: ../spec.md\nac: AC-1\nac_hash: {AC-1: sha1-0}\nmanual: Look\n',
      'e2e/same.candidate.yaml': 'manual: Look\n',
      'e2e/same.scenario.yaml': '# Mine\nmanual: Look\n',
      'e2e/taken.candidate.yaml': 'manual: Listen\n',
      'e2e/taken.scenario.yml': 'manual: Look\n',
      'e2e/unsure.candidate.yaml': UNCONFIRMED,
      'elsewhere.candidate.yaml': 'manual: Look\n',
    },
    { options: "roles: { admin: { storageState: 'admin.json' } }" },
  );
  const { exitCode, promoted, held } = await json(shop, ['promote', '--all']);
  expect(promoted.map(({ to }) => to)).toEqual(['e2e/good.scenario.yaml', 'e2e/same.scenario.yaml']);
  expect(held.map(({ file, code }) => `${/(\w+)\.candidate/.exec(file)[1]} ${code}`)).toEqual([
    'broken invalid',
    'invented invalid',
    'loose no_spec',
    'old stale',
    'taken exists',
    'unsure unconfirmed',
    'elsewhere not_run',
  ]);
  expect(exitCode).toBe(1);
  expect([shop.read('e2e/same.scenario.yaml'), shop.read('e2e/taken.scenario.yml')]).toEqual([
    '# Mine\nmanual: Look\n',
    'manual: Look\n',
  ]);
  expect(held.every(({ file }) => shop.has(file))).toBe(true);

  const before = shop.read('e2e/unsure.candidate.yaml');
  expect(await json(shop, ['promote', 'unsure', 'taken', '--accept-agent-assertions'])).toMatchObject({
    held: [{ code: 'exists' }],
  });
  expect(shop.read('e2e/unsure.scenario.yaml').replace(/sha1-\w+/, '#')).toBe(
    `${before.replace('        confirm: required\n', '')}ac_hash:\n  AC-1: #\n`,
  );
});

test('on a terminal each assertion is shown with its criterion, to be confirmed or not', async () => {
  const shop = project({ ...SPEC, 'e2e/a.candidate.yaml': UNCONFIRMED, 'e2e/b.candidate.yaml': UNCONFIRMED }, null);
  const { stderr, exitCode } = await onTerminal(
    shop,
    ['promote'],
    [
      [/\(y\/N\)/, 'y\r'],
      [/b\.candidate[^]*\(y\/N\)/, 'n\r'],
    ],
  );
  expect(stderr).toContain('e2e/a.candidate.yaml:7\nAC-1: It says "Paid"\n  expect: Thanks 007');
  expect([shop.has('e2e/a.scenario.yaml'), shop.has('e2e/b.scenario.yaml'), exitCode]).toEqual([true, false, 1]);
});
