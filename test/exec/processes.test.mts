// No process outlives its case, however the case or the run ends.
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { project } from '../support/index.mts';
import { casesFile, exec, isRunning, soon } from './support.mts';

// It leaves a child that shares its output, and a daemon: in a session of its own, and without a parent.
const FAMILY = `
  const { spawn } = require('child_process');
  const fs = require('fs');
  const [role, file] = process.argv.slice(2);
  const start = (as, options) => spawn(process.execPath, [__filename, as, file], options).unref();
  const pids = () => fs.readFileSync(file, 'utf8').trim().split('\\n');
  if (role === 'middle') start('idle', { detached: true, stdio: 'ignore' });
  else {
    process.on('SIGTERM', () => {});
    fs.appendFileSync(file, process.pid + '\\n');
    setTimeout(() => process.exit(), 120_000);
    if (role !== 'idle') {
      fs.writeFileSync(file + '.runner', String(process.ppid));
      start('idle', { stdio: 'inherit' });
      start('middle', { stdio: 'ignore' });
    }
    if (role === 'exit') setInterval(() => pids().length === 3 && process.exit(), 10);
  }
`;

function family(role, more = {}, settings = null) {
  const keys = { exec: { argv: ['node', '$PROJECT/family.js', role, '$PROJECT/pids'], timeout: '100s', ...more } };
  const app = project({ 'family.js': FAMILY, pids: '', 'e2e/a.scenario.yaml': casesFile({ family: keys }) }, settings);
  fs.mkdirSync(app.path('tmp'));
  const pids = () => app.read('pids').split('\n').filter(Boolean).map(Number);
  return {
    app,
    options: { env: { TMPDIR: app.path('tmp') } },
    started: () => soon(() => pids().length).toBe(3),
    // Elsewhere, a process that has left both its group and its parent cannot be found.
    gone: () => soon(() => pids().filter(isRunning).length).toBeLessThanOrEqual(process.platform === 'linux' ? 0 : 1),
    tidy: () =>
      soon(() => fs.readdirSync(app.path('tmp')).filter((name) => name.startsWith('provewright'))).toEqual([]),
  };
}

test('when the program has ended, and passed', async () => {
  const { app, gone, started } = family('exit');
  expect((await exec(app)).exitCode).toBe(0);
  await started();
  await gone();
});

test('on a timeout', async () => {
  const { app, gone } = family('stay', { timeout: '2s' });
  expect((await exec(app)).cases.family.rule).toBe('exec-hang');
  await gone();
});

test.each(['SIGINT', 'SIGTERM', 'SIGKILL'])('when provewright exec gets %s', async (signal) => {
  const { app, options, started, gone, tidy } = family('stay');
  const running = app.spawn('provewright', ['exec', '--all'], options);
  await started();
  running.kill(signal);
  const { exitCode, stdout } = await running;
  if (signal !== 'SIGKILL') expect([exitCode, stdout]).toEqual([2, 'No case ran, 1 not run']);
  await gone();
  await tidy();
});

test.each(['the runner gets SIGINT', 'a worker is killed'])('under Playwright, when %s', async (event) => {
  const { app, options, started, gone, tidy } = family('stay', {}, { config: 'retries: 0' });
  const running = app.spawn('playwright', ['test'], options);
  await started();
  if (event.includes('SIGINT')) running.kill('SIGINT');
  else process.kill(Number(app.read('pids.runner')), 'SIGKILL');
  expect((await running).exitCode).not.toBe(0);
  expect(app.json('provewright-report/classification.json').counts.passed).toBe(0);
  await gone();
  await tidy();
});
