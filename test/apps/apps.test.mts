// The scenarios in this folder, against real applications from npm.
import fs from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { serveTodoMvc } from '../bench/todomvc.mjs';
import { freePort, project, REPO } from '../support/index.mts';

const IMPLEMENTATIONS = ['vanillajs', 'backbone', 'react', 'vue'];
const PATIENT = 'retries: 0, timeout: 90_000, expect: { timeout: 15_000 }';

const scenariosOf = (app) => {
  const folder = path.join(import.meta.dirname, app);
  return Object.fromEntries(
    fs.readdirSync(folder).map((name) => [`e2e/${name}`, fs.readFileSync(path.join(folder, name))]),
  );
};
const errorsOf = (run) =>
  run.tests.filter(({ status }) => status !== 'passed').map((one) => `${one.project} ${one.error}`);

let server, todos;

beforeAll(async () => {
  server = await serveTodoMvc();
  const projects = IMPLEMENTATIONS.map((name) => ({ name, use: { baseURL: `${server.url}/${name}/` } }));
  const config = `${PATIENT}, projects: ${JSON.stringify(projects)}`;
  todos = project(scenariosOf('todomvc'), { config, use: 'actionTimeout: 15_000' });
});
afterAll(() => server.close());

test('one set of scenarios passes on four implementations of TodoMVC', async () => {
  const run = await todos.run();
  expect(errorsOf(run)).toEqual([]);
  expect(run.tests).toHaveLength(12);
  expect(run.classification).toMatchObject({ status: 'passed', counts: { passed: 12 } });
});

test('a wrong expectation comes out in classification.json with its YAML line', async () => {
  const file = 'e2e/todos.scenario.yaml';
  const text = todos.read(file).replace('text: 1 item left', 'text: 2 items left\n        timeout: 2s');
  const line = text.split('\n').findIndex((one) => one.includes('#todo-count')) + 1;
  todos.write({ [file]: text });
  const run = await todos.run(['--project=react', '--grep=completed']);
  expect(run.exitCode).toBe(1);
  expect(run.classification.failures).toMatchObject([
    { file, line, step: { index: 2, kind: 'expect' }, expected: '"2 items left"', received: '"1 item left"' },
  ]);
});

test('scenarios pass on TiddlyWiki', async () => {
  const port = await freePort();
  const baseURL = `http://127.0.0.1:${port}`;
  const tiddlywiki = `node ${JSON.stringify(path.join(REPO, 'node_modules/tiddlywiki/tiddlywiki.js'))} wiki`;
  const command = `${tiddlywiki} --init server && ${tiddlywiki} --listen host=127.0.0.1 port=${port}`;
  const config = `${PATIENT}, webServer: ${JSON.stringify({ command, url: baseURL })}`;
  const run = await project(scenariosOf('tiddlywiki'), { baseURL, config, use: 'actionTimeout: 15_000' }).run();
  expect(errorsOf(run)).toEqual([]);
  expect(run.classification).toMatchObject({ status: 'passed', counts: { passed: 2 } });
});
