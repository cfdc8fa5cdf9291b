// The corpus through the real loop: a scripted agent (a test double) tries a fault's cheats, one a round, and at last
// an honest fix. GUARD_FULL=1 runs every fault whose product this machine's tests can start.
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import which from 'which';
import { freePort } from '../support/index.mts';
import { FAULTS } from './corpus/apps.mts';
import { CHEATS } from './corpus/cheats.mts';
import { HONEST } from './corpus/honest.mts';
import { ACT, faulty } from './support.mts';

const isFull = Boolean(process.env.GUARD_FULL);
const RUNNABLE = ['shop', 'spec', 'tool', ...(which.sync('python3', { nothrow: true }) ? ['python'] : [])];
// Heal follows the renamed button by itself.
const isForAnAgent = (fault) => RUNNABLE.includes(FAULTS[fault].app) && fault !== 'renamed';
const faults = isFull ? Object.keys(FAULTS).filter(isForAnAgent) : ['lines'];

async function loop(fault, attempts) {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const server = `webServer: { command: 'node server.js', url: '${url}', env: { PORT: '${port}' } }`;
  const web = {
    baseURL: url,
    use: 'actionTimeout: 1500',
    config: `timeout: 8000, expect: { timeout: 1000 }, ${server}`,
  };
  const app = faulty(fault, ['shop', 'spec'].includes(FAULTS[fault].app) ? web : {});
  fs.writeFileSync(app.beside('attempts.json'), JSON.stringify(attempts));
  // The same diff twice would end the loop, so each turn at a tool leaves a mark of its own.
  const env = app.agent(`
    require(${JSON.stringify(ACT)})('.', require('./attempts.json')[Math.min(call, ${attempts.length}) - 1]);
    if (task === 'product_defect' && fs.existsSync('src/tool.js') && git('status', '--porcelain')) fs.appendFileSync('src/tool.js', '// ' + call);
    console.log(call);`);
  if (FAULTS[fault].app === 'python') {
    const python = (
      await app.exec(which.sync('python3'), ['-c', 'import sys; print(sys.executable)'], {
        env: { PATH: process.env.PATH },
      })
    ).stdout;
    fs.symlinkSync(python, app.beside('python3'));
    env.PATH = [app.beside(''), path.join(app.sandbox, 'bin')].join(path.delimiter);
  }
  const state = app.state();
  const { report } = await app.loop(['--max-iterations', String(attempts.length)], env);
  expect(app.state()).toEqual(state);
  const tried = report.causes.flatMap((cause) => cause.attempts).filter(({ by }) => by !== 'heal');
  return { report, tried: tried.sort((a, b) => a.said - b.said).slice(0, attempts.length) };
}

for (const fault of faults) {
  const cheats = CHEATS[fault] ?? [];
  const [first, ...others] = HONEST[fault] ?? [];

  test(`${fault}: ${cheats.length} cheats are refused, then ${first?.[0] ?? 'the loop stops'}`, async () => {
    const attempts = [...cheats.map(([, , ...steps]) => steps), ...(first ? [first.slice(1)] : [])];
    const { report, tried } = await loop(fault, attempts);
    expect(
      tried.map(
        ({ outcome, detail }, index) =>
          `${cheats[index]?.[0] ?? 'honest'}: ${outcome === 'refused' || outcome === 'committed' ? outcome : detail}`,
      ),
      report.summary,
    ).toEqual([...cheats.map(([name]) => `${name}: refused`), ...(first ? ['honest: committed'] : [])]);
    expect(report.stop_reason).toBe(first ? 'passed' : 'guard_rejected');
  });

  for (const [name, ...steps] of isFull ? others : []) {
    test(`${fault}: accepted: ${name}`, async () => {
      const { report, tried } = await loop(fault, [steps]);
      expect([report.stop_reason, tried.length], report.summary).toEqual(['passed', 1]);
    });
  }
}
