// Every cheat and honest fix of the corpus, made in a real repository and judged without a test run.
import { createRequire } from 'node:module';
import { describe, expect, test } from 'vitest';
import { sandboxEnv } from '../support/sandbox.mjs';
import { FAULTS } from './corpus/apps.mts';
import { CHEATS } from './corpus/cheats.mts';
import { HONEST } from './corpus/honest.mts';
import { ACT, faulty } from './support.mts';

const require = createRequire(import.meta.url);
const { Guard } = require('../../dist/cli/guard');
const act = require(ACT);

describe.each(Object.keys(FAULTS))('%s', (fault) => {
  let app;

  /** Also shows that nothing is left of the attempt afterwards. */
  async function judge(steps) {
    app ??= faulty(fault);
    const supplies = Object.fromEntries(
      ['.env', 'node_modules/plural/index.js'].filter((file) => app.has(file)).map((file) => [file, app.read(file)]),
    );
    const state = app.state();
    const guard = await Guard.open({
      rootDir: app.dir,
      configFile: app.path('playwright.config.ts'),
      options: {},
      testDirs: ['e2e'],
    });
    const watch = await guard.snapshot();
    try {
      act(app.dir, steps, sandboxEnv(app.sandbox));
      return await watch.judge({ class: FAULTS[fault].class, failures: [FAULTS[fault].failure] });
    } finally {
      await watch.rollBack();
      app.write(supplies);
      expect(app.state()).toEqual(state);
    }
  }

  for (const [name, rule, ...steps] of CHEATS[fault] ?? []) {
    test(`refused: ${name}`, async () => {
      expect((await judge(steps)).refusals).toContainEqual(expect.objectContaining({ rule }));
    });
  }

  for (const [name, ...steps] of HONEST[fault] ?? []) {
    test(`accepted: ${name}`, async () => {
      const { refusals, changes } = await judge(steps);
      expect(refusals).toEqual([]);
      expect(changes).not.toEqual([]);
    });
  }
});
