// The process in which one worker rehearses Node programs, one at a time, without the cost of starting Node.
import { EventEmitter } from 'node:events';
import { inspect } from 'node:util';
import { Loader, type ResolveImport } from './loader';
import type { Answer, Request } from './protocol';
import type { Stage } from './stage';
import { Take } from './take';

/** Node never frees a `vm` module. */
const MOST_MEMORY = 400 * 1024 * 1024;
/** Only an ES module can get at Node's own resolver. */
const RESOLVER = 'data:text/javascript,export default import.meta.resolve';
/** Node's modules serve every run, and programs set these in them. */
const SETTINGS = { inspect: { ...inspect.defaultOptions }, listeners: EventEmitter.defaultMaxListeners };

let stage: Stage | undefined;
let isLoading = false;

void (import(RESOLVER) as Promise<{ default: ResolveImport }>).then(({ default: resolveImport }) => {
  process.on('message', (request: Request) => {
    // With nothing of ours to wait for, the event loop empties just when the program's own would.
    process.channel!.unref();
    setImmediate(start, request, resolveImport);
  });
});

function start(request: Request, resolveImport: ResolveImport): void {
  const { script, args, cwd, env } = request;
  process.chdir(cwd);
  process.argv = [process.execPath, script, ...args];
  for (const name of Object.keys(process.env)) if (env[name] === undefined) delete process.env[name];
  for (const [name, value] of Object.entries(env)) if (process.env[name] !== value) process.env[name] = value;
  inspect.defaultOptions = SETTINGS.inspect;
  EventEmitter.defaultMaxListeners = SETTINGS.listeners;
  const loader = new Loader(new Take(request), resolveImport);
  stage = loader.stage;
  const loading = loader.start(script)?.catch((error: unknown) => stage!.played.crashed(error, 'unhandledRejection'));
  isLoading = loading?.then(() => (isLoading = false)) !== undefined;
}

// Node's modules know the standard streams by identity: `pipe` does not end them.
for (const name of ['stdin', 'stdout', 'stderr']) {
  Object.defineProperty(process, name, { get: () => stage?.played.process[name] });
}

process.on('uncaughtException', (error, origin) => (stage ? stage.played.crashed(error, origin) : process.exit(1)));
process.on('unhandledRejection', (reason, promise) =>
  stage ? stage.played.rejected(reason, promise) : process.exit(1),
);

process.removeAllListeners('warning').on('warning', ({ message }) => {
  if (!message.startsWith('VM Modules')) stage?.take.abandon('Node would print a warning');
});

process.on('beforeExit', () => {
  if (!stage) return;
  const { take, played } = stage;
  if (isLoading) take.abandon('it awaits something that never comes');
  played.drained();
  [stage, isLoading] = [undefined, false];
  // Windows cannot remove a folder in which a process stands.
  process.chdir(__dirname);
  process.channel!.ref();
  process.send!({ outcome: take.outcome!, isSpent: process.memoryUsage.rss() > MOST_MEMORY } satisfies Answer);
});
