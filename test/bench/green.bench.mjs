// What a green run costs, against the same tests as a plain spec with no Provewright in its config.
import { Project } from '../support/project.mjs';
import { paired, ratioRow, timeRun } from './paired.mjs';
import { benchConfig, scenarioFile, serveTodoMvc, specFile } from './todomvc.mjs';

const TESTS = 40;
const ROUNDS = 5;

const row = (n) =>
  `<tr><td><a href="#${n}">Order ${n}</a><td><span>${n}.50</span><td><b>Open</b><td><button>Edit ${n}</button><td>x`;
const TABLE = `<table>${Array.from({ length: 500 }, (_, n) => row(n)).join('')}</table>`;
const PAGES = {
  TodoMVC: undefined,
  'TodoMVC with 5,000 more elements': (_, text) => text.replace('<footer id="info">', `${TABLE}$&`),
};

export default async function ({ sandbox }) {
  const rows = [];
  for (const [name, edit] of Object.entries(PAGES)) {
    const { url: baseURL, close } = await serveTodoMvc(edit);
    const runner = (wrapped, files) => {
      const project = new Project(sandbox, { 'playwright.config.ts': benchConfig({ wrapped, baseURL }), ...files });
      return (args = [], expected = `${TESTS} passed`, forget = false) => {
        if (forget) project.write({ '.provewright/memory': null });
        return timeRun(project, args, expected);
      };
    };
    const ours = runner(true, { 'e2e/todo.scenario.yaml': scenarioFile(TESTS) });
    const plain = runner(false, { 'e2e/todo.spec.ts': specFile(TESTS) });
    try {
      // Both compile once, and keep the result.
      for (const run of [ours, plain]) await run(['--list'], `${TESTS} tests`);
      const cold = () => ours([], undefined, true);
      rows.push(ratioRow(`${TESTS} green scenarios, no memory yet: ${name}`, await paired(ROUNDS, cold, plain), 1.05));
      rows.push(ratioRow(`${TESTS} green scenarios, with memory: ${name}`, await paired(ROUNDS, ours, plain), 1.05));
    } finally {
      close();
    }
  }
  return rows;
}
