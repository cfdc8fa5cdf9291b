// "Once a run" under Playwright, whose workers are processes of their own and whose runs may share a process.
import { expect, onTestFinished, test } from 'vitest';
import { project } from '../support/index.mts';
import { casesFile, node, soon } from './support.mts';

const builds = (code) => ({
  exec: {
    build: node(`fs.appendFileSync("builds", "x"); ${code}; fs.copyFileSync("source", process.argv[1])`, '$BIN/made'),
    argv: node('fs.appendFileSync(process.argv[1], fs.readFileSync(process.argv[2]))', '$PROJECT/seen', '$BIN/made'),
  },
});

test('where the worker that builds is killed, one other takes over', async () => {
  const keys = builds(
    'if (fs.readFileSync("builds").length === 1) { fs.writeFileSync("worker", `` + process.ppid); setInterval(Date, 99) }',
  );
  const files = { source: '1', 'e2e/a.scenario.yaml': casesFile({ a: keys, b: keys, c: keys }) };
  const app = project({ ...files, worker: '' }, { config: 'workers: 3, retries: 0' });
  const running = app.run();
  await soon(() => app.read('worker')).not.toBe('');
  process.kill(Number(app.read('worker')), 'SIGKILL');
  const { classification } = await running;
  expect([classification.counts.passed, app.read('builds'), app.read('seen')]).toEqual([2, 'xx', '11']);
});

test('watch mode builds again for each run', async () => {
  const file = casesFile({ a: builds('') });
  const app = project({ source: '1', seen: '', 'e2e/a.scenario.yaml': file });
  const watching = app.spawn('playwright', ['test'], { env: { PWTEST_WATCH: '1' } });
  let output = '';
  watching.all.on('data', (chunk) => (output += chunk));
  onTestFinished(async () => {
    watching.kill('SIGINT');
    await watching;
  });
  const idle = (times) => soon(() => output.split('Waiting for file changes').length - 1).toBe(times);
  for (const round of [1, 2]) {
    await idle(round);
    app.write({ source: String(round), 'e2e/a.scenario.yaml': `${file}# ${round}\n` });
  }
  await idle(3);
  expect(app.read('seen')).toBe('12');
});
