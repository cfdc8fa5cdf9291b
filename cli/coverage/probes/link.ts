// Reaches into the Node processes of a server. Each listens on a port of its own, and leaves its number in a folder.
import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { threadId } from 'node:worker_threads';
import { within } from '../../../plugin/drivers/exec/limits';

/** For NODE_OPTIONS, which reads a quoted path as JSON would. */
export function preloading(module: string, nodeOptions = ''): string {
  return `--require ${JSON.stringify(module)} ${nodeOptions}`.trim();
}

/** Keeps no process alive. */
export function answerQuestions<Question, Answer>(folder: string, answer: (question: Question) => Answer): void {
  const note = path.join(folder, `${process.pid}-${threadId}`);
  const server = net.createServer({ allowHalfOpen: true }, async (socket) => {
    socket.on('error', () => {});
    // Anything on this machine may knock at a port.
    const message = await readJson<{ folder: string; question: Question }>(socket);
    socket.end(message?.folder === folder ? JSON.stringify({ answer: answer(message.question) }) : '');
  });
  // Without `exclusive`, the workers of a cluster would share one port.
  server.unref().listen({ host: '127.0.0.1', port: 0, exclusive: true }, () => {
    if (fs.existsSync(folder)) fs.writeFileSync(note, String((server.address() as net.AddressInfo).port));
  });
  process.once('exit', () => fs.rmSync(note, { force: true }));
}

/** `silent` counts the processes that are too busy to answer, and `gone` those that were killed since the last time. */
export async function askAll<Answer>(folder: string, question: unknown, wait: number) {
  const found = { answers: [] as Answer[], silent: 0, gone: 0 };
  async function ask(note: string): Promise<void> {
    const port = Number(await fs.promises.readFile(note, 'utf8').catch(() => ''));
    if (!port) return;
    const socket = net.connect(port, '127.0.0.1').end(JSON.stringify({ folder, question }));
    const reply = await within(wait, readJson<{ answer: Answer }>(socket));
    socket.destroy();
    if (reply) found.answers.push(reply.answer);
    else if (reply === undefined) found.silent++;
    else if (fs.existsSync(note)) {
      found.gone++;
      fs.rmSync(note, { force: true });
    }
  }
  await Promise.all(fs.readdirSync(folder).map((name) => ask(path.join(folder, name))));
  return found;
}

function readJson<T>(socket: net.Socket): Promise<T | null> {
  let text = '';
  return new Promise<void>((resolve, reject) => {
    socket.setEncoding('utf8').on('data', (chunk: string) => (text += chunk));
    socket.on('end', resolve).on('error', reject);
  })
    .then(() => JSON.parse(text) as T)
    .catch(() => null);
}
