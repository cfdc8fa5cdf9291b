// kill -9 at each stage. The agent is a scripted test double.
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test, vi } from 'vitest';
import which from 'which';
import { calculator, FIX_ADD, repo } from './support.mts';

const PATIENTLY = { timeout: 120_000, interval: 50 };

/** Whatever is at the stage that STOP_AT names says so, with its process id, and then waits for good. */
const STOP = `
  module.exports = (stage) => {
    if (!stage || stage !== process.env.STOP_AT) return;
    require('node:fs').writeFileSync(process.env.STOPPED, String(process.pid));
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 600_000);
  };
`;

function isRunning(pid) {
  try {
    process.kill(pid, 0);
    // A process that nobody has collected yet is dead all the same.
    return !fs.existsSync(`/proc/${pid}`) || !/\) Z/.test(fs.readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

function stoppable() {
  const app = repo(
    {
      ...calculator('add'),
      'node_modules/stop/index.js': STOP,
      'e2e/setup.js': `
        module.exports = () => {
          const fs = require('node:fs');
          fs.appendFileSync(process.env.RUNS, '.');
          require('stop')(['first run', 'failures', 'whole suite'][fs.statSync(process.env.RUNS).size - 1]);
        };
      `,
      '.env': 'API_TOKEN=tok-6f1d2c9e\n',
    },
    { config: `globalSetup: './e2e/setup.js'` },
  );
  const stop = `require(${JSON.stringify(app.path('node_modules/stop'))})`;
  const agent = app.agent(`
    ${FIX_ADD}
    if (process.env.STOP_AT === 'agent') {
      fs.writeFileSync('.env', '');
      fs.writeFileSync('node_modules/stop/index.js', '');
      git('config', 'core.hooksPath', '.');
      git('commit', '-am', 'Mine');
      git('branch', '--force', 'main');
      ${stop}('agent');
    }
  `);
  // Git's own stages are caught by a stand-in that kills the loop just before or after it runs the real one.
  fs.mkdirSync(app.beside('bin'));
  const git = `#!/bin/sh
    case "$STOP_AT: $*" in "before publishing:"*" fetch "*) echo $$ > "$STOPPED"; kill -9 $PPID; exit;; esac
    ${which.sync('git')} "$@"; code=$?
    case "$STOP_AT: $*" in "making the worktree:"*" worktree "*|"after publishing:"*" fetch "*) echo $$ > "$STOPPED"; kill -9 $PPID;; esac
    exit $code`;
  fs.writeFileSync(app.beside('bin/git'), git, { mode: 0o755 });
  fs.mkdirSync(app.beside('tmp'));
  const PATH = [app.beside('bin'), path.join(app.sandbox, 'bin')].join(path.delimiter);
  return {
    app,
    env: { ...agent, PATH, TMPDIR: app.beside('tmp'), STOPPED: app.beside('stopped'), RUNS: app.beside('runs') },
  };
}

const leftIn = (app) => fs.readdirSync(app.beside('tmp')).filter((name) => name.startsWith('provewright-'));

test('killed at each stage, it leaves the checkout as it was, no process and no folder', async () => {
  const { app, env } = stoppable();
  const before = app.state();
  for (const stage of [
    'making the worktree',
    'first run',
    'agent',
    'failures',
    'whole suite',
    'before publishing',
    'after publishing',
  ]) {
    for (const file of [env.STOPPED, env.RUNS]) fs.writeFileSync(file, '');
    const loop = app.spawn('provewright', ['loop'], { env: { ...env, STOP_AT: stage } });
    const stopped = await vi.waitUntil(() => Number(fs.readFileSync(env.STOPPED, 'utf8')), PATIENTLY);
    if (stage === 'agent') expect((await app.loop([], env)).report.error.code).toBe('loop_running');
    loop.kill('SIGKILL');
    expect((await loop).signal, stage).toBe('SIGKILL');

    await vi.waitFor(() => expect([isRunning(stopped), leftIn(app)], stage).toEqual([false, []]), PATIENTLY);
    expect(app.state(), stage).toEqual(before);
    expect(app.git('branch', '--list', 'provewright/*') !== '', stage).toBe(stage === 'after publishing');
  }
  const { report } = await app.loop(['--resume'], env);
  expect(report).toMatchObject({
    stop_reason: 'passed',
    agent_calls: 0,
    commits: [{ subject: expect.stringMatching(/^Fix/) }],
  });
});

test('where nothing was left to clean up, as after a power cut, the next run does it; so does Ctrl-C', async () => {
  const { app, env } = stoppable();
  const dead = spawn(process.execPath, ['-e', '']);
  await new Promise((resolve) => dead.on('exit', resolve));
  const folder = app.beside('tmp/provewright-abc123/loop-1');
  fs.mkdirSync(folder, { recursive: true });
  app.write({ '.provewright/loops/running.json': JSON.stringify({ pid: dead.pid, folder }) });

  fs.writeFileSync(env.STOPPED, '');
  const loop = app.spawn('provewright', ['loop', '--json'], { env: { ...env, STOP_AT: 'first run' } });
  const stopped = await vi.waitUntil(() => Number(fs.readFileSync(env.STOPPED, 'utf8')), PATIENTLY);
  loop.kill('SIGINT');
  const { exitCode, stdout } = await loop;
  expect([exitCode, JSON.parse(stdout).error.code]).toEqual([2, 'interrupted']);
  expect([isRunning(stopped), leftIn(app), app.has('.provewright/loops/running.json')]).toEqual([false, [], false]);
});
