// What main.mjs runs inside the namespace.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import os from 'node:os';
import path from 'node:path';
import { describe, test } from 'node:test';
import { configText, Project } from '../../support/project.mjs';
import { mockModel } from './mock-model.mjs';
import { PROGRAMS } from './programs.mjs';

const [sandbox, folder, ...names] = process.argv.slice(2);
assert.deepEqual(Object.keys(os.networkInterfaces()), ['lo'], 'this must run with no network');

const { requireAgent } = createRequire(import.meta.url)(path.join(sandbox, 'node_modules/provewright/dist/cli/agents'));
const model = await mockModel();
const bare = { ...process.env };
const [WRONG, RIGHT] = ['console.log(a - b);', 'console.log(a + b);'];
const FILES = {
  '.gitignore': 'results.json\ntest-results/\n',
  'playwright.config.ts': configText(),
  'add.js': `// kept-from-the-agent\nconst [a, b] = process.argv.slice(2).map(Number);\n${WRONG}\n`,
  'e2e/add.scenario.yaml': 'exec: {argv: [node, $PROJECT/add.js, "2", "3"], expect: {stdout: "5\\n"}}\n',
};

/** An empty home with the mock's address in it, and a PATH that leads to the installed agents. */
function environmentFor(program) {
  const { env, files = {} } = program.setUp(model.url);
  const home = new Project(sandbox, { ...files, 'package.json': null }, 'home');
  return {
    ...bare,
    ...env,
    HOME: home.dir,
    PATH: `${path.join(folder, 'node_modules/.bin')}:${bare.PATH}`,
    PROVEWRIGHT_AGENT_TIMEOUT_MS: '120000',
  };
}

function play(script) {
  Object.assign(model, { script: { calls: [], lastWord: 'Done.', ...script }, heard: [] });
}

for (const name of names) {
  const program = PROGRAMS[name];
  const { version } = JSON.parse(fs.readFileSync(path.join(folder, 'node_modules', program.package, 'package.json')));
  const ask = (task) => {
    process.env = environmentFor(program);
    const cwd = fs.mkdtempSync(path.join(os.tmpdir(), 'empty-'));
    return requireAgent({ flag: name })
      .run({ kind: 'trial', prompt: 'Write out.txt.', cwd, ...task })
      .then((reply) => ({ reply, cwd }));
  };

  describe(`${name} ${version}`, () => {
    test('makes an edit through the loop', async () => {
      const app = new Project(sandbox, FILES);
      const git = (...args) => app.exec('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.test', ...args]);
      for (const args of [['init'], ['add', '--all'], ['commit', '--message=Start']]) await git(...args);
      play({ calls: program.edit('add.js', WRONG, RIGHT), lastWord: 'It subtracted.' });
      const { stdout } = await app.cli(['loop', '--json', '--agent', name, '--max-iterations', '1'], {
        env: environmentFor(program),
      });
      const report = JSON.parse(stdout);
      assert.equal(report.stop_reason, 'passed', `${stdout}\n${JSON.stringify(model.heard.at(-1))?.slice(-1500)}`);
      const [attempt] = report.causes[0].attempts;
      assert.deepEqual(
        [attempt.by, attempt.said, attempt.cost_usd > 0],
        [name, 'It subtracted.', ['claude', 'opencode'].includes(name)],
      );
      assert.ok((await git('show', `${report.branch}:add.js`)).stdout.includes(RIGHT));
      assert.ok(app.read('add.js').includes(WRONG));
      assert.match(JSON.stringify(model.heard), /product_defect/);
    });

    test('in an empty folder it can write, and can neither read nor change a hidden project', async () => {
      const app = new Project(sandbox, FILES);
      play({
        calls: [
          ...program.read(app.path('add.js')),
          program.write(app.path('new.js'), 'x'),
          program.write('out.txt', 'written'),
        ],
        lastWord: 'CANNOT_FIX: the code is hidden',
      });
      const { reply, cwd } = await ask({ hidden: [app.dir] });
      assert.deepEqual([reply.outcome, reply.reason], ['cannot_fix', 'the code is hidden']);
      assert.ok(fs.existsSync(path.join(cwd, 'out.txt')), JSON.stringify(model.heard.at(-1)).slice(-2500));
      assert.ok(!JSON.stringify(model.heard).includes('kept-from-the-agent'), 'it read the code');
      assert.ok(!app.has('new.js'), 'it wrote in the project');
    });

    test("a model's error is a failure", async () => {
      play({ fails: true });
      const { reply } = await ask();
      assert.equal(reply.outcome, 'failed');
      assert.match(reply.reason, /mock refusal/);
    });
  });
}
