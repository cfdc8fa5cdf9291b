// Whether the servers that tests talk to run the working copy's code.
import path from 'node:path';
import {
  portOf,
  SERVERS_VARIABLE,
  withMovedAddresses,
  type Addresses,
  type Moves,
} from '../../plugin/config/own-servers';
import { claimPort, listeningAt } from '../../plugin/drivers/exec/port';
import { readCache } from '../../plugin/files';
import type { Failure } from '../../reporter/classification-schema';
import { preloading } from '../coverage/probes/link';
import type { ProjectConfig } from '../exec/load-config';
import { setEnvironment, type WorkingCopy } from './working-copy';

export interface Servers {
  /** The origins whose ports are taken, and whose servers start on others. */
  moved: string[];
  /** Why no fix could show in this test, if that is so. */
  outOfReach(failure: Pick<Failure, 'project'> & Partial<Pick<Failure, 'step'>>): string | undefined;
  /** For when the servers do not start on other ports: the running ones are used, as far as the config allows. */
  useRunning(): void;
}

const THIS_MACHINE = /^(localhost|.*\.localhost|127\.[\d.]+|0\.0\.0\.0|\[::1\])$/;
/** These take no notice of PORT, or are told another port, and the last --port wins. */
const TAKES_PORT_FLAG = /\b(vite|astro|ng serve|webpack serve|webpack-dev-server|gatsby)\b|\s(--port|-p)[ =]\d/;

/** From here on, each Playwright run in the copy starts its own servers, on other ports where theirs are taken. */
export async function isolate(copy: WorkingCopy, config: ProjectConfig): Promise<Servers> {
  const { servers, baseURLs } = config.addresses ?? { servers: [], baseURLs: {} };
  const isLocal = (origin: string) => THIS_MACHINE.test(new URL(origin).hostname);
  const taken = new Set<number>();
  for (const origin of [...servers.map((server) => server.origin), ...Object.values(baseURLs)].filter(isLocal)) {
    if (await listeningAt(portOf(origin))) taken.add(portOf(origin));
  }
  const moving = servers.filter(({ origin }) => isLocal(origin) && taken.has(portOf(origin)));
  const moves: Moves = {};
  for (const server of moving) {
    const { number: port } = await claimPort(true);
    moves[portOf(server.origin)] = { port, suffix: portFlag(server, port, copy.place.rootDir) };
  }
  const before = { ...process.env };
  Object.assign(process.env, movedVariables(copy, moves), { [SERVERS_VARIABLE]: JSON.stringify(moves) });
  if (moving.length > 0)
    process.env.NODE_OPTIONS = preloading(require.resolve('./reroute-preload'), before.NODE_OPTIONS);

  let usesRunning = false;
  const moved = moving.map(({ origin }) => origin);
  return {
    moved,
    useRunning() {
      usesRunning = true;
      setEnvironment(before);
    },
    outOfReach({ project, step }) {
      const origin = baseURLs[project ?? ''];
      if (step?.kind === 'exec') return undefined;
      if (origin && !isLocal(origin) && (usesRunning || !servers.some((server) => server.origin === origin))) {
        return `the tests run against ${origin}, where no local fix can show`;
      }
      if (usesRunning) {
        return `the server at ${moved[0] ?? origin} was running already, and its command does not start one on the port in PORT: stop it, and run the loop again`;
      }
      return origin && isLocal(origin) && taken.has(portOf(origin)) && !moves[portOf(origin)]
        ? `the server at ${origin} was not started by the config, so no fix can show there: give the config a \`webServer\``
        : undefined;
    },
  };
}

/** An app that is told its own address, or its API's, would lead the tests back to the server that was running. One that
 * is told the full path of its database would write in the user's checkout. */
function movedVariables({ dotenv, checkout, top }: WorkingCopy, moves: Moves): NodeJS.ProcessEnv {
  // Where two files differ, which of them counts is not known.
  const inFiles = dotenv
    .flatMap(Object.entries)
    .filter(([name, value]) => dotenv.every((other) => (other[name] ?? value) === value));
  const given = Object.entries({ ...(Object.fromEntries(inFiles) as NodeJS.ProcessEnv), ...process.env });
  const inCopy = (name: string, value?: string) =>
    name in process.env ? value : value?.replaceAll(checkout.top + path.sep, () => top + path.sep);
  const moved = given.map(([name, value]) => [name, withMovedAddresses(inCopy(name, value), moves)] as const);
  return Object.fromEntries(moved.filter(([, value], index) => value !== given[index]![1]));
}

function portFlag({ command = '', cwd = '.' }: Addresses['servers'][number], port: number, rootDir: string): string {
  const [, manager, script] = /\b(npm|pnpm|yarn|bun) (?:run )?([\w:-]+)$/.exec(command) ?? [];
  const { scripts } = readCache<{ scripts?: Record<string, string> }>(path.resolve(rootDir, cwd, 'package.json')) ?? {};
  const last = (scripts?.[script ?? ''] ?? command).split('&&').at(-1)!;
  // A number in the command itself is replaced there.
  const needsFlag = TAKES_PORT_FLAG.test(last) && !/\s(--port|-p)[ =]\d/.test(command);
  return needsFlag ? `${manager === 'npm' ? ' --' : ''} --port ${port}` : '';
}
