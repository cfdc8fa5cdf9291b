import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { project, REPO } from '../support/index.mts';

test('the linter refuses an import against cli -> reporter -> plugin, and no other', async () => {
  const from = (file) => `import { a } from '${file}';\nexport const b = a;\n`;
  const wrong = {
    'plugin/deep/to-reporter.ts': from('../../reporter/classes'),
    'plugin/to-cli.ts': from('../cli/main'),
    'plugin/to-index.ts': from('../reporter'),
    'plugin/type.ts': "export type { A } from '../reporter/classes';\n",
    'reporter/to-cli.ts': from('../cli/project/locate'),
  };
  const right = { 'cli/down.ts': from('../reporter/classes'), 'reporter/down.ts': from('../plugin/files') };
  const folder = project(
    { ...wrong, ...right, '.oxlintrc.json': fs.readFileSync(path.join(REPO, '.oxlintrc.json')) },
    null,
  );
  const { exitCode, stdout } = await folder.exec('node', [
    path.join(REPO, 'node_modules/oxlint/bin/oxlint'),
    '--format',
    'json',
  ]);
  const refused = JSON.parse(stdout).diagnostics.filter(({ code }) => code.includes('no-restricted-imports'));
  expect(refused.map(({ filename }) => filename).sort()).toEqual(Object.keys(wrong));
  expect(exitCode).toBe(1);
});
