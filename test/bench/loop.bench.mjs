// From red to a verified branch: 40 TodoMVC scenarios with 5 drifted targets, against one green run of the same suite.
import { Project } from '../support/project.mjs';
import { paired, ratioRow, timeRun } from './paired.mjs';
import { benchConfig, scenarioFile, serveTodoMvc } from './todomvc.mjs';

const SCENARIOS = Number(process.env.LOOP_BENCH_SCENARIOS ?? 40);
const ROUNDS = Number(process.env.LOOP_BENCH_ROUNDS ?? 3);

/** Each is one more step for one scenario, and the change to the app that its target does not survive. */
const DRIFTS = [
  ['click: Active', '>Active<', '>Active tasks<'],
  ['click: {role: link, name: All, exact: true}', '>All<', '>All tasks<'],
  ['click: {css: "#toggle-all"}', 'toggle-all', 'toggle-every'],
  ['click: {css: "#clear-completed"}', 'clear-completed', 'clear-done'],
  ['click: {css: "#new-todo"}', 'new-todo', 'add-todo'],
];

function files() {
  const each = Math.ceil(SCENARIOS / DRIFTS.length);
  const oneFile = ([step], index) =>
    scenarioFile(each, { first: index * each + 1 }).replace(
      'text: 0 items left',
      (last) => `${last}\n      - ${step}\n      - expect: {role: heading, name: todos}`,
    );
  return Object.fromEntries(DRIFTS.map((drift, index) => [`e2e/todo-${index}.scenario.yaml`, oneFile(drift, index)]));
}

export default async function loop({ sandbox }) {
  let hasDrifted = false;
  const drifted = (text) => DRIFTS.reduce((changed, [, from, to]) => changed.replaceAll(from, to), text);
  const app = await serveTodoMvc((_, text) => (hasDrifted ? drifted(text) : text));
  const project = new Project(sandbox, {
    ...files(),
    '.gitignore': 'test-results/\n',
    'playwright.config.ts': benchConfig({ wrapped: true, baseURL: app.url }),
  });
  const identity = ['-c', 'user.name=Bench', '-c', 'user.email=bench@example.test'];
  for (const args of [['init'], ['add', '--all'], [...identity, 'commit', '--message=Scenarios']])
    await project.exec('git', args);

  const green = () => {
    hasDrifted = false;
    return timeRun(project, [], `${SCENARIOS} passed`);
  };
  const healed = async () => {
    hasDrifted = true;
    const start = performance.now();
    const { stdout, output } = await project.cli(['loop', '--json']);
    const { stop_reason, commits, agent_calls, counts } = JSON.parse(stdout);
    const isRight = stop_reason === 'passed' && commits.length === DRIFTS.length && agent_calls === 0;
    if (!isRight || counts.passed !== SCENARIOS) throw new Error(output.slice(0, 6000));
    return performance.now() - start;
  };
  // A suite that has drifted was green once, and has the memory of that.
  await green();
  const times = await paired(ROUNDS, healed, green);
  app.close();
  return [ratioRow(`loop: ${SCENARIOS} scenarios with 5 drifts, to one green run`, times, 6)];
}
