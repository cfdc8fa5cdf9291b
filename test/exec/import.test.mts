// qamesh.test-scenarios.v1, imported and run as it stands.
import { expect, test } from 'vitest';
import { project } from '../support/index.mts';
import { exec } from './support.mts';

const SOURCE = '.autopus/qa/test-scenarios/SPEC-1.yaml';
const FILES = {
  '.autopus/specs/SPEC-1/acceptance.md': '- AC-1: it prints\n- AC-2: it serves\n',
  'print.js': 'console.log(process.argv[2], require("fs").readFileSync("in.txt", "utf8")); process.exitCode = 1',
  'server.js': `require('http').createServer((q, s) => s.writeHead(200, { 'content-type': 'application/json' })
    .end('{"id": 7, "code": "7", "url": "' + q.url + '"}')).listen(process.env.PORT, '127.0.0.1')`,
  [SOURCE]: `
    schema_version: qamesh.test-scenarios.v1
    spec: SPEC-1
    cases:
      - id: prints
        ac: AC-1
        kind: happy
        title: same
        given: |
          a file
          scenarios: []
        when: it runs
        then: it prints
        automation:
          type: exec
          exec:
            argv: [node, $PROJECT/print.js, 1.50]
            files: {in.txt: "\${HOME}: a, b #1\\t"}
            timeout: 1m30s
            expect: {stdout: "1.50 \${HOME}: a, b #1\\t\\n"}
      - id: serves
        ac: AC-2
        title: same
        automation:
          type: exec
          exec:
            argv: [node, $PROJECT/server.js]
            requests:
              - {path: /, capture: {id: $.id}, expect: {headers: {Content-Type: json}, json: {id: 7, code: "7"}}}
              - {path: "/\${id}", expect: {json: {url: /7}}}
      - id: suite
        ac: AC-1
        automation:
          type: command
          check: {adapter: node, argv: [node, -e, "process.exit(+!process.env.MODE)"], cwd: ., env_allowlist: [MODE]}
      - id: wrong
        ac: AC-1
        automation: {type: exec, exec: {argv: [node, -p, 1], expect: {exit_code: 0, stdout: "2\\n"}}}
      - {id: looks, ac: AC-2, automation: {type: manual, reason: someone has to look}}
      - {id: clicks, ac: AC-2, automation: {type: gui, scenario: sign-in}}
  `,
};
const STATUSES = { prints: 'passed', serves: 'passed', suite: 'passed', wrong: 'failed', looks: 'manual' };
const env = { MODE: 'on' };
const statuses = ({ report }) => Object.fromEntries(report.cases.map(({ id, status }) => [id, status]));

test('exec --file runs it directly, and names its own lines', async () => {
  const run = await exec(project(FILES, null), ['--file', SOURCE], { env });
  expect(statuses(run)).toEqual({ ...STATUSES, clicks: 'manual' });
  expect(run.cases.wrong).toMatchObject({ file: SOURCE, line: 37, ac: 'AC-1', class: 'product_defect' });
});

test('import writes a scenario file with the same outcomes, and replaces none without --force', async () => {
  const app = project(FILES);
  const imported = await app.cli(['import', '.autopus']);
  expect(imported.stdout).toContain(`${SOURCE} -> e2e/SPEC-1.scenario.yaml (5 scenarios)`);
  expect(imported.stdout).toContain('the case clicks is left out');
  const text = app.read('e2e/SPEC-1.scenario.yaml');
  expect(text).toContain('spec: ../specs/SPEC-1/acceptance.md\nintent_source: acceptance');
  expect(text).toContain('  # given: a file scenarios: []\n  # when: it runs\n');
  expect(statuses(await exec(app, ['--all'], { env }))).toEqual(STATUSES);

  app.write({ 'e2e/SPEC-1.scenario.yaml': '# mine' });
  expect((await app.cli(['import', SOURCE])).stderr).toContain('error [file_exists]');
  expect(app.read('e2e/SPEC-1.scenario.yaml')).toBe('# mine');
  await app.cli(['import', SOURCE, '--force']);
  expect(app.read('e2e/SPEC-1.scenario.yaml')).toBe(text);
});

test.each([
  [FILES[SOURCE].replace('exit_code: 0', 'exit_code: nonzero'), 'a.yaml:37:'],
  [FILES[SOURCE].replace('id: wrong', 'id: suite'), 'an earlier case has the id `suite`'],
  [FILES[SOURCE].replace(', reason: someone has to look', ''), '`type: manual` needs `reason`'],
  ['schema_version: qamesh.other.v9', 'cannot read qamesh.other.v9'],
  ['a: 1', 'no `schema_version`'],
])('a file with a mistake is refused, and nothing is written (%#)', async (text, shown) => {
  const app = project({ 'a.yaml': text }, null);
  const { exitCode, output } = await app.cli(['import', 'a.yaml']);
  expect(output).toContain(shown);
  expect([exitCode, app.has('a.scenario.yaml')]).toEqual([2, false]);
});
