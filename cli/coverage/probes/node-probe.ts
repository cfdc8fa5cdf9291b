// Preloaded into every Node process of a web server or a case, while coverage is recorded.
import fs from 'node:fs';
import path from 'node:path';
import { isMainThread } from 'node:worker_threads';
import { answerQuestions } from './link';
import { NodeCounts } from './node-counts';
import { PROBE, type ProbeSettings } from './probe-settings';
import { saveTake } from './takes';

const given = process.env[PROBE] && (JSON.parse(process.env[PROBE]) as ProbeSettings);
if (given && fs.existsSync(given.folder)) start(given);

function start({ folder, owner }: ProbeSettings): void {
  const from = owner === undefined ? 'server' : 'case';
  if (!isMainThread) return void saveTake(folder, { owner, from, scripts: [], isPartial: true });

  const counts = new NodeCounts(folder);
  function take(forTest = owner): boolean {
    const { isNew, ...taken } = counts.take();
    if (fs.existsSync(folder)) saveTake(folder, { ...taken, owner: forTest, from });
    return isNew;
  }
  if (from === 'server') answerQuestions(path.join(folder, 'probes'), (turn: { owner?: string }) => take(turn.owner));

  // It stands if the process is killed.
  const unfinished = from === 'case' && saveTake(folder, { owner, from, scripts: [], isLost: true });
  function finish(): void {
    take();
    if (unfinished) fs.rmSync(unfinished, { force: true });
  }
  // After the program's own listeners, and without being one that it could count or wait for.
  const emit = process.emit.bind(process) as (...args: unknown[]) => boolean;
  process.emit = ((...args: unknown[]) => {
    const heard = emit(...args);
    if (args[0] === 'exit') finish();
    return heard;
  }) as typeof process.emit;
  if (from === 'case') finishOnSigterm(finish);
}

/** A case's server is ended by this signal, which would leave no time for a take. */
function finishOnSigterm(finish: () => void): void {
  // First in line, and gone by the time that the program's own listener asks whether it is alone.
  process.prependOnceListener('SIGTERM', () => {
    finish();
    if (process.listenerCount('SIGTERM') === 0) process.kill(process.pid, 'SIGTERM');
  });
}
