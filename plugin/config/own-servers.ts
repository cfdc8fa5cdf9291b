// In a working copy, a run must start its own servers: one that is running already serves the user's checkout.
import type { PlaywrightTestConfig, Project } from '@playwright/test';
import { browserOf } from './browser-of';

export const SERVERS_VARIABLE = 'PROVEWRIGHT_OWN_SERVERS';

/** By the port that a server usually has: a free one, and what its command needs in order to take that. */
export type Moves = Record<string, { port: number; suffix: string }>;

/** A config's servers and base URLs. Origins only, since a URL may hold a password. */
export interface Addresses {
  servers: { origin: string; command: string; cwd?: string }[];
  baseURLs: Record<string, string>;
}

type Server = Exclude<NonNullable<PlaywrightTestConfig['webServer']>, unknown[]>;
type Serving = Pick<Project, 'webServer' | 'use'>;

const RESOLVER_RULES = '--host-resolver-rules=';
const LOCAL_ADDRESS = /(localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1\]):(\d+)/g;

export function currentMoves(): Moves | undefined {
  const given = process.env[SERVERS_VARIABLE];
  return given ? (JSON.parse(given) as Moves) : undefined;
}

export function portOf(origin: string): number {
  return Number(new URL(origin).port || (origin.startsWith('https') ? 443 : 80));
}

export function addressesIn(config: PlaywrightTestConfig): Addresses {
  const serversOf = ({ webServer = [] }: Serving) =>
    [webServer].flat().flatMap((server) => {
      const origin = originOf(server);
      return origin ? [{ origin, command: server.command, cwd: server.cwd }] : [];
    });
  const baseURLs = (config.projects ?? [{ name: config.name }]).flatMap((project: Project) => {
    const url =
      (project.use as PlaywrightTestConfig['use'])?.baseURL ??
      config.use?.baseURL ??
      process.env.PLAYWRIGHT_TEST_BASE_URL;
    return url && URL.canParse(url) ? [[project.name ?? config.name ?? '', new URL(url).origin] as const] : [];
  });
  return { servers: [config, ...(config.projects ?? [])].flatMap(serversOf), baseURLs: Object.fromEntries(baseURLs) };
}

export function withOwnServers(config: PlaywrightTestConfig, moves: Moves): PlaywrightTestConfig {
  const own = <Part extends Serving>(part: Part): Part => {
    const { webServer, use } = part;
    return {
      ...part,
      ...(use && { use: withMovedAddresses(use, moves) }),
      ...(webServer && {
        webServer: Array.isArray(webServer)
          ? webServer.map((one) => ownServer(one, moves))
          : ownServer(webServer, moves),
      }),
    };
  };
  const moved = own(config);
  return moved.projects
    ? { ...moved, projects: moved.projects.map((project) => rerouted(own(project), moved.use, moves)) }
    : rerouted(moved, undefined, moves);
}

/** An address that is written into a test or a page would still reach the user's server. Chromium can be told better. */
function rerouted<Part extends Serving>(part: Part, inherited: PlaywrightTestConfig['use'], moves: Moves): Part {
  const use = { ...inherited, ...part.use };
  const { launchOptions } = use;
  const rules = Object.entries(moves).flatMap(([usual, { port }]) =>
    ['localhost', '127.0.0.1'].map((host) => `MAP ${host}:${usual} ${host}:${port}`),
  );
  if (rules.length === 0 || browserOf(use) !== 'chromium') return part;
  // Only the last such argument counts, and in it the first rule that matches.
  const args = launchOptions?.args ?? [];
  const theirs = args.findLast((arg) => arg.startsWith(RESOLVER_RULES))?.slice(RESOLVER_RULES.length) ?? [];
  const ours = RESOLVER_RULES + rules.concat(theirs).join(',');
  return { ...part, use: { ...part.use, launchOptions: { ...launchOptions, args: [...args, ours] } } };
}

/** The same plain data, with each address on this machine at its new port. */
export function withMovedAddresses<T>(value: T, moves: Moves): T {
  if (typeof value === 'string') {
    const moved = (whole: string, host: string, port: string) => (moves[port] ? `${host}:${moves[port].port}` : whole);
    return value.replace(LOCAL_ADDRESS, moved) as T;
  }
  if (Array.isArray(value)) return value.map((item: unknown) => withMovedAddresses(item, moves)) as T;
  if (!value || Object.getPrototypeOf(value) !== Object.prototype) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, withMovedAddresses(item, moves)])) as T;
}

/** The address as the user's own runs know it, which is what their memory is filed under. */
export function usualAddress(url: string | undefined): string | undefined {
  const back = Object.entries(currentMoves() ?? {}).map(([usual, { port }]) => [port, { port: usual }] as const);
  return withMovedAddresses(url, Object.fromEntries(back) as unknown as Moves);
}

function ownServer(server: Server, moves: Moves): Server {
  const origin = originOf(server);
  // A config that takes its address from a variable has the new one already.
  const move =
    (origin && (moves[portOf(origin)] ?? Object.values(moves).find(({ port }) => port === portOf(origin)))) ||
    undefined;
  const renumbered = (text: string) => text.replace(/\b\d{2,5}\b/g, (port) => String(moves[port]?.port ?? port));
  const env = Object.entries(server.env ?? {}).map(([name, value]) => [
    name,
    /PORT/i.test(name) && value ? renumbered(String(value)) : withMovedAddresses(value, moves),
  ]);
  return {
    ...server,
    reuseExistingServer: false,
    command: server.command && renumbered(server.command) + (move?.suffix ?? ''),
    env: { ...(move && { PORT: String(move.port) }), ...(Object.fromEntries(env) as Record<string, string>) },
    ...(move && (server.url ? { url: withMovedAddresses(server.url, moves) } : { port: move.port })),
  };
}

function originOf({ url, port }: Server): string | undefined {
  if (url !== undefined) return URL.canParse(url) ? new URL(url).origin : undefined;
  return port === undefined ? undefined : `http://localhost:${port}`;
}
