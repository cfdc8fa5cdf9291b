import fs from 'node:fs';
import path from 'node:path';
import { expect, inject, test } from 'vitest';
import { project } from '../support/index.mts';

test('the command line keeps its contract, written as exec cases', async () => {
  const cli = path.join(inject('sandbox'), 'node_modules/provewright/dist/cli/main.js');
  const folder = project(
    { 'e2e/cli.scenario.yaml': fs.readFileSync(path.join(import.meta.dirname, 'cli.scenario.yaml')) },
    { options: `vars: ${JSON.stringify({ cli })}` },
  );
  const { exitCode, output } = await folder.cli(['exec', '--all']);
  expect(exitCode, output).toBe(0);
  expect(output).toContain('15 passed');
});
