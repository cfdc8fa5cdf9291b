// No output is lost, however a program writes it.
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { project } from '../support/index.mts';
import { casesFile, exec, node } from './support.mts';

const SCRIPTS = {
  reopens: '#!/bin/sh\necho a; echo b > /dev/stdout; echo c; echo "$1" >&2; echo e > /dev/stderr; echo f >&2\n',
  much: '#!/bin/sh\necho first >&2; /usr/bin/head -c 3000000 /dev/zero > /dev/stderr; echo last >&2\n',
  floods: '#!/bin/sh\nexec /bin/cat /dev/zero >&2\n',
  exits: '#!/usr/bin/env node\nconsole.log("a".repeat(5e6) + "z"); process.exit()\n',
};

test.skipIf(process.platform === 'win32')('output is whole, in order, and stays with its case', async () => {
  const reopens = (n) => ({ argv: ['./reopens', `${n}`], expect: { stdout: 'a\nb\nc\n', stderr: `${n}\ne\nf\n` } });
  const cases = {
    floods: { argv: ['./floods'] },
    much: { argv: ['./much'], expect: { stderr_matches: '^first\\n\\0{3000000}last\\n$', exit_code: 0 } },
    exits: { argv: ['./exits'], expect: { stdout_contains: 'az' } },
    node: { argv: node('console.error("a"); fs.writeFileSync("/dev/stderr", "b")'), expect: { stderr: 'a\nb' } },
    ...Object.fromEntries(Array.from({ length: 20 }, (_, n) => [`reopens-${n}`, reopens(n)])),
  };
  const file = casesFile(Object.fromEntries(Object.entries(cases).map(([id, keys]) => [id, { exec: keys }])));
  const app = project({ ...SCRIPTS, 'a.scenario.yaml': file }, null);
  for (const name of Object.keys(SCRIPTS)) fs.chmodSync(app.path(name), 0o755);
  const { report } = await exec(app, ['--all', '--jobs', '6']);
  expect(report.cases).toHaveLength(24);
  expect(report.cases.filter(({ status }) => status !== 'passed')).toMatchObject([
    { id: 'floods', rule: 'exec-output-cap' },
  ]);
});
