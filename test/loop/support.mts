// Committed projects, a small app, and scripted agents. The agents are test doubles: they call no model.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { freePort, project } from '../support/index.mts';
import { sandboxEnv } from '../support/sandbox.mjs';

const IGNORED = 'node_modules/\n.env\ndist/\nresults.json\ntest-results/\n';

/** A project as `project` makes it, committed to `main`. */
export function repo(files, settings = {}, name?) {
  const app = project({ '.gitignore': IGNORED, ...files }, settings, name);
  const git = (...args) =>
    execFileSync('git', args, {
      cwd: app.dir,
      env: sandboxEnv(app.sandbox),
      encoding: 'utf8',
      stdio: 'pipe',
    }).trimEnd();
  const commit = (changed = {}) => {
    app.write(changed);
    git('add', '--all');
    git('-c', 'user.name=Test', '-c', 'user.email=test@example.test', 'commit', '--quiet', '--message=Change');
  };
  git('init', '--quiet', '--initial-branch=main');
  commit();
  const beside = (file) => path.join(app.dir, '..', file);

  /** `script` is the body of a function. It has `prompt`, `call` (from 1), `task`, `edit(file, from, to)`, `fs` and `git`. */
  const agent = (script) => {
    fs.writeFileSync(
      beside('agent.cjs'),
      AGENT.replace('SCRIPT', () => script),
    );
    fs.writeFileSync(beside('prompts.json'), '[]');
    return { PROVEWRIGHT_AGENT_ARGV: JSON.stringify([process.execPath, beside('agent.cjs')]) };
  };

  const loop = async (args = [], env = {}) => {
    const result = await app.cli(['loop', '--json', ...args], { env });
    return { ...result, report: JSON.parse(result.stdout) };
  };

  /** Every file but the loop's own reports and git's objects and loop branches, each with its hash. */
  const state = () => {
    const isOurs = /(^|\/)(\.provewright\/(loops|\.gitignore)|\.git\/(objects|(logs\/)?refs\/heads\/provewright))/;
    const entries = fs.readdirSync(app.dir, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
    const names = entries.map((entry) => path.relative(app.dir, path.join(entry.parentPath, entry.name)));
    const hash = (file) =>
      createHash('sha1')
        .update(fs.readFileSync(app.path(file)))
        .digest('hex');
    return Object.fromEntries(names.filter((file) => !isOurs.test(file)).map((file) => [file, hash(file)]));
  };
  const prompts = () => JSON.parse(fs.readFileSync(beside('prompts.json'), 'utf8'));
  return Object.assign(app, { git, commit, agent, loop, state, prompts, beside });
}

const AGENT = `
const fs = require('node:fs');
const git = (...args) => require('node:child_process').execFileSync('git', args, { encoding: 'utf8' });
const prompt = fs.readFileSync(0, 'utf8');
const task = process.env.PROVEWRIGHT_AGENT_TASK;
const prompts = [...require('./prompts.json'), prompt];
const call = prompts.length;
fs.writeFileSync(__dirname + '/prompts.json', JSON.stringify(prompts));
function edit(file, from, to) {
  const text = fs.readFileSync(file, 'utf8');
  if (!text.includes(from)) throw new Error(file + ' has no ' + from);
  fs.writeFileSync(file, text.replace(from, to));
}
SCRIPT
`;

/** A program with two faults, `a - b` and `n + 2`, and cases without a browser. `cases` picks among add, twice and both. */
export function calculator(...cases) {
  const all = {
    add: '{id: adds, exec: {argv: [node, $PROJECT/src/calc.js, add, "2", "3"], expect: {stdout: "5\\n"}}}',
    twice: '{id: doubles, exec: {argv: [node, $PROJECT/src/calc.js, twice, "7"], expect: {stdout: "14\\n"}}}',
    negate: '{id: negates, exec: {argv: [node, $PROJECT/src/calc.js, negate, "4"], expect: {stdout: "-4\\n"}}}',
    both: `{id: both, exec: {runs: [
      {argv: [node, $PROJECT/src/calc.js, add, "2", "3"], expect: {stdout: "5\\n"}},
      {argv: [node, $PROJECT/src/calc.js, twice, "7"], expect: {stdout: "14\\n"}}]}}`,
  };
  return {
    'src/calc.js': `
      const operations = {
        add: (a, b) => a - b,

        negate: (n) => -n,

        twice: (n) => n + 2,
      };
      const [name, ...numbers] = process.argv.slice(2);
      console.log(String(operations[name](...numbers.map(Number))));
    `,
    'e2e/calc.scenario.yaml': `scenarios:\n${cases.map((name) => `  - ${all[name]}\n`).join('')}`,
  };
}

export const FIX_ADD = `edit('src/calc.js', 'a - b', 'a + b');`;
export const FIX_TWICE = `edit('src/calc.js', 'n + 2', 'n * 2');`;

/** A page whose button shows a price, served by the config's `webServer`. `listen` is the server's port, as code. */
export async function till({ button = 'Pay', price = 'price(5)', listen = () => 'process.env.PORT' } = {}) {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const server = `{ command: 'node src/server.js', url: '${url}', env: { PORT: '${port}' }, reuseExistingServer: true }`;
  return {
    port,
    settings: { baseURL: url, use: 'actionTimeout: 1500', config: `expect: { timeout: 1500 }, webServer: ${server}` },
    files: {
      'src/server.js': `
        const price = (net) => net * 2;
        require('node:http').createServer((request, response) => {
          response.setHeader('content-type', 'text/html');
          response.end(\`<h1>Till</h1><p role="status"></p>
            <button id="b1" onclick="document.querySelector('p').textContent = 'Paid \${${price}}'">${button}</button>\`);
        }).listen(${listen(port)}, '127.0.0.1');
      `,
      'e2e/till.scenario.yaml': `
        title: pays
        steps:
          - goto: /
          - click: {role: button, name: Pay, exact: true}
          - expect: {role: status}
            text: Paid 10
      `,
    },
  };
}
