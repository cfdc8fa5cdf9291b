// 50 planted changes, half in TodoMVC and half in the example shop: does `affected` leave out a scenario that breaks?
// The changes are Stryker's mutants, taken at even steps. Every other one also moves the file's lines, and every fifth
// comes after a commit, which the stored coverage has not seen, that has moved them too.
import fs from 'node:fs';
import path from 'node:path';
import { Instrumenter } from '@stryker-mutator/instrumenter';
import { globSync } from 'tinyglobby';
import { Project } from '../support/project.mjs';
import { REPO } from '../support/sandbox.mjs';
import { freePort } from '../support/serve.mjs';
import { todoMvcFiles } from './todomvc-project.mjs';

const CHANGES_EACH = Number(process.env.AFFECTED_CHANGES ?? 25);
const QUICK = 'expect: { timeout: 1500 },';

export default async function ({ sandbox }) {
  const port = await freePort();
  const apps = {
    TodoMVC: [todoMvcFiles(port, QUICK), 'app/js/*.js'],
    shop: [shopFiles(port), 'scenarios/shop/app/**/*.{js,mjs}'],
  };
  const rows = [];
  for (const [name, [files, sources]] of Object.entries(apps)) {
    if (name !== (process.env.AFFECTED_APP ?? name)) continue;
    const project = new Project(sandbox, { ...files, '.gitignore': 'results.json' });
    const git = (...args) =>
      project.exec('git', ['-c', 'user.name=Bench', '-c', 'user.email=bench@example.test', ...args]);
    for (const args of [['init'], ['add', '-A'], ['commit', '-m', 'Start'], ['tag', 'recorded']]) await git(...args);
    const recording = await project.cli(['coverage', '--code']);
    if (recording.exitCode !== 0) throw new Error(recording.output);

    const { scenarios: all } = project.json('provewright-report/coverage/scenarios.json');
    const changes = await changesIn(project, globSync(sources, { cwd: project.dir }).sort());
    const counts = { missed: 0, broken: 0, selected: 0, all: 0 };
    for (let n = 0; n < CHANGES_EACH; n++) {
      const { file, line, text } = changes[Math.floor(((n + 0.5) * changes.length) / CHANGES_EACH)];
      if (n % 5 === 4) {
        project.write({ [file]: Buffer.from(`// An earlier commit.\n\n${project.read(file)}`) });
        await git('commit', '-am', 'Move lines');
      }
      project.write({ [file]: Buffer.from(n % 2 ? `// Moved.\n\n\n${text}` : text) });
      const { scenarios, total } = JSON.parse((await project.cli(['affected', '--json'])).stdout);
      const isSelected = ({ title }) => scenarios.some((one) => one.title === title);
      const missed = await brokenAmong(
        project,
        all.filter((one) => !isSelected(one)),
      );
      // Only to show that the changes do harm.
      const broken = await brokenAmong(project, scenarios, '-x');
      console.log(
        `${file}:${line}: ${scenarios.length} of ${total} selected, left out and broken: ${missed.join(', ') || 'none'}`,
      );
      counts.missed += missed.length;
      counts.broken += Number(broken.length + missed.length > 0);
      counts.selected += scenarios.length;
      counts.all += total;
      await git('reset', '--hard', 'recorded');
    }
    const saved = Math.round(100 * (1 - counts.selected / counts.all));
    rows.push({
      name: `affected, ${CHANGES_EACH} changes in ${name}: broken scenarios left out`,
      measured: `${counts.missed} (${counts.broken} changes broke a scenario; ${saved}% of the suite saved)`,
      target: 'none',
      met: counts.missed === 0,
    });
  }
  return rows;
}

async function brokenAmong(project, scenarios, ...args) {
  if (scenarios.length === 0) return [];
  const places = scenarios.map(({ file, line }) => `${file}:${line}`);
  const env = { PLAYWRIGHT_JSON_OUTPUT_NAME: 'results.json' };
  const { tests } = await project.run([...places, ...args, '--retries=0', '--reporter=json'], { env });
  // A server that does not start breaks them all.
  const passed = tests.filter(({ status }) => status === 'passed').map(({ title }) => title);
  return scenarios.map(({ title }) => title).filter((title) => !passed.includes(title));
}

async function changesIn(project, files) {
  const instrumenter = new Instrumenter({ debug() {}, info() {}, isDebugEnabled: () => false });
  const given = files.map((name) => ({ name, content: project.read(name), mutate: true }));
  const { mutants } = await instrumenter.instrument(given, { plugins: null, excludedMutations: [], ignorers: [] });
  return mutants.map(({ fileName: file, location: { start, end }, replacement }) => {
    const lines = project.read(file).split('\n');
    const before = [...lines.slice(0, start.line), lines[start.line].slice(0, start.column)].join('\n');
    const after = [lines[end.line].slice(end.column), ...lines.slice(end.line + 1)].join('\n');
    return { file, line: start.line + 1, text: before + replacement + after };
  });
}

function shopFiles(port) {
  const names = globSync('scenarios/shop/**', { cwd: REPO });
  const config = fs.readFileSync(path.join(REPO, 'playwright.config.ts'), 'utf8');
  return {
    ...Object.fromEntries(names.map((name) => [name, fs.readFileSync(path.join(REPO, name))])),
    'playwright.config.ts': config.replace('4173', port).replace('testDir:', `${QUICK} $&`),
  };
}
