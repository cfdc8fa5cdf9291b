import { expect, test } from 'vitest';
import { project, site } from '../support/index.mts';
import { slowPages, slowScenarios } from './slow-pages.mjs';

const stoppedEarly = ({ tests }) =>
  tests.filter(({ error }) => error.includes('Stopped early')).map(({ title }) => title);

test('a cause is waited out and re-run once; by default, every time', async () => {
  const baseURL = await site({
    '/': '<h1>Shop</h1><label>Name <input></label><button>Save changes</button>',
    '/other': '<h2>Other</h2><button>Save changes</button>',
  });
  const files = {
    'e2e/a.scenario.yaml': `
      title: \${name}
      examples: [{name: first, path: /}, {name: second, path: /}, {name: elsewhere, path: /other}]
      steps: [{goto: "\${path}"}, {click: Save}]
    `,
  };
  const attempts = ({ tests }) => tests.map(({ results }) => results.length);
  const shared = await project(files, { baseURL, use: 'actionTimeout: 3000', options: 'shareCauses: true' }).run();
  expect(stoppedEarly(shared)).toEqual(['second']);
  // Only from 1.66 can a retry depend on the error.
  expect(attempts(shared)).toEqual([2, shared.report.config.version < '1.66' ? 2 : 1, 2]);
  expect(shared.failure('second')).toMatchObject({
    class: 'test_drift',
    line: 3,
    cause_id: shared.failure('first').cause_id,
    evidence: expect.arrayContaining([{ kind: 'shared', detail: expect.stringContaining('"first"') }]),
  });

  const waited = await project(files, { baseURL, use: 'actionTimeout: 500' }).run();
  expect([stoppedEarly(waited), attempts(waited)]).toEqual([[], [2, 2, 2]]);
});

test('a failure that passes on its re-run is shared with no one', async () => {
  let visits = 0;
  const baseURL = await site({ '/': (_, response) => response.end(visits++ % 2 ? 'Ready' : 'Waiting') });
  const files = {
    'e2e/a.scenario.yaml': 'examples: [{n: 1}, {n: 2}]\nsteps: [{goto: /}, {expect: Ready, timeout: 1s}]',
  };
  const run = await project(files, { baseURL, options: 'shareCauses: true' }).run();
  expect([run.exitCode, run.classification.counts.flaky]).toEqual([0, 2]);
});

test('a page that will answer is waited for, though it looks just like one that never did', async () => {
  const { routes, means } = slowPages(1200);
  const files = { 'e2e/a.scenario.yaml': slowScenarios(['never', ...means, 'never again']) };
  const run = await project(files, {
    baseURL: await site(routes),
    config: 'retries: 0',
    options: 'shareCauses: true',
  }).run();
  expect(run.classification.failures.map(({ title }) => title)).toEqual(['never', 'never again']);
  expect(stoppedEarly(run)).toEqual(['never again']);
});
