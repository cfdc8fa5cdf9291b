// Time to the final verdict of a red run: 40 TodoMVC tests, 10 of which fail from two causes, with one retry.
import { Project } from '../support/project.mjs';
import { serve } from '../support/serve.mjs';
import { slowPages, slowScenarios } from '../triage/slow-pages.mjs';
import { benchConfig, scenarioFile, serveTodoMvc, specFile } from './todomvc.mjs';

const FILES = 5;
const SETTINGS = "retries: 1, workers: 2, reporter: 'dot'";

/** In each file of eight tests, one clicks a button that has been renamed and one expects a wrong text. */
function files(write, ending, isSpec) {
  const oneFile = (index) => {
    const first = index * 8 + 1;
    const parts = [
      write(3, { first }),
      write(1, { first: first + 3 }),
      write(4, { first: first + 4, left: (n) => (n % 8 === 0 ? '1 todo left' : '1 item left') }),
    ];
    parts[1] = parts[1].replace('Completed', 'Completed todos');
    return parts
      .map((part, position) => (position === 0 ? part : part.slice(part.indexOf(isSpec ? '\n' : '\n  -'))))
      .join('');
  };
  return Object.fromEntries(
    Array.from({ length: FILES }, (_, index) => [`e2e/todo-${index}.${ending}`, oneFile(index)]),
  );
}

export default async function red({ sandbox }) {
  const app = await serveTodoMvc();
  const config = (wrapped, more = '') => benchConfig({ wrapped, baseURL: app.url, config: `${SETTINGS}, ${more}` });
  const specs = files(specFile, 'spec.ts', true);
  const scenarios = files(scenarioFile, 'scenario.yaml', false);
  const variants = {
    'plain, default waits': { ...specs, 'playwright.config.ts': config(false) },
    'plain, 5 s waits': {
      ...specs,
      'playwright.config.ts': config(false).replace('use: {', 'use: { actionTimeout: 5000,'),
    },
    scenarios: { ...scenarios, 'playwright.config.ts': config(true) },
    'scenarios, shareCauses': {
      ...scenarios,
      'playwright.config.ts': config(true).replace(/\);\s*$/, ', { shareCauses: true });'),
    },
  };
  const seconds = {};
  for (const [name, contents] of Object.entries(variants)) {
    const project = new Project(sandbox, contents);
    await project.run(['--list']);
    const start = performance.now();
    const { output, classification } = await project.run();
    seconds[name] = (performance.now() - start) / 1000;
    if (!/10 failed[^]*30 passed/.test(output) || (classification && classification.causes.length !== 2))
      throw new Error(`${name}:\n${output}`);
    console.log(`${name}: ${seconds[name].toFixed(1)} s`);
  }
  app.close();

  const faster = (ours, theirs) => {
    const ratio = seconds[theirs] / seconds[ours];
    const measured = `${ratio.toFixed(2)}x faster than ${theirs} (${seconds[ours].toFixed(1)} s against ${seconds[theirs].toFixed(1)} s)`;
    return { name: `red run: ${ours}`, measured, target: '2x', met: ratio >= 2 };
  };
  return [
    faster('scenarios', 'plain, default waits'),
    faster('scenarios, shareCauses', 'plain, 5 s waits'),
    ...(await slow(sandbox)),
  ];
}

/** With shareCauses, a page that never answers fails first, so that there is a cause to share wrongly. */
async function slow(sandbox) {
  const { routes, means } = slowPages(3000);
  const server = await serve(routes);
  const rows = [];
  for (const share of [false, true]) {
    const config = benchConfig({ wrapped: true, baseURL: server.url, config: 'retries: 0, workers: 1' });
    const project = new Project(sandbox, {
      'playwright.config.ts': config.replace(/\);\s*$/, `, { shareCauses: ${share} });`),
      'e2e/slow.scenario.yaml': slowScenarios(share ? ['never', ...means] : means),
    });
    const { passed } = (await project.run()).classification.counts;
    const name = `pages that answer after 3 quiet seconds${share ? ', shareCauses' : ''}`;
    rows.push({ name, measured: `${passed} of ${means.length} pass`, target: 'all', met: passed === means.length });
  }
  server.close();
  return rows;
}
