// Preloaded into every Node process of a web server. It does nothing until instrumented code asks for its switch.
import fs from 'node:fs';
import path from 'node:path';
import { threadId } from 'node:worker_threads';
import { answerQuestions } from '../../coverage/probes/link';
import { PROBE_FILES, SERVER_PROBE } from './probe-files';
import { makeSwitch, type SwitchOrders } from './switch';

const given = process.env[SERVER_PROBE];
let namespace: object | undefined;

if (given)
  Object.defineProperty(globalThis, '__stryker__', { configurable: true, get: () => (namespace ??= start(given)) });

function start(folder: string): object {
  const read = () => JSON.parse(fs.readFileSync(path.join(folder, PROBE_FILES.orders), 'utf8')) as SwitchOrders;
  const orders = read();
  const { namespace: made, take } = makeSwitch(orders);
  answerQuestions(path.join(folder, PROBE_FILES.living), () => {
    const news = take();
    Object.assign(orders, { mutant: undefined, stepLimit: undefined }, read());
    return news;
  });
  process.once('exit', () => {
    fs.writeFileSync(path.join(folder, PROBE_FILES.ended, `${process.pid}-${threadId}`), JSON.stringify(take()));
  });
  return made;
}
