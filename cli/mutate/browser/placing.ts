// The servers as they run in one copy of the project, on ports of their own.
import path from 'node:path';
import { ADAPTER } from '../../../plugin/config/adapter';
import { withMovedPorts, type PlayerSettings } from './protocol';
import type { Survey } from './survey';
import { portOf, type WebServer } from './web-servers';

/** `from` is the config's folder where it was surveyed, and `to` its counterpart. */
export function placedServers(
  { servers, env }: Survey,
  from: string,
  to: string,
  moves: PlayerSettings['moves'],
): WebServer[] {
  const [oldTop, newTop] = withoutCommonEnd(from, to);
  const here = (text: string) => withMovedPorts(text, moves).replaceAll(oldTop, newTop);
  return servers.map((server) => {
    const moved = moves[portOf(server)!];
    const variables = Object.entries({ ...env, ...server.env }).filter(([name]) => name !== ADAPTER && name !== 'PWD');
    const own = Object.fromEntries(variables.map(([name, value = '']) => [name, here(String(value))]));
    // The usual way to tell a server its port, where the config has no need to.
    const isTold = Object.entries(server.env ?? {}).some(([name]) => name === 'PORT');
    return {
      ...server,
      command: here(server.command.replace(/(?<=^|[\s="'])\d+(?=$|[\s"'])|(?<=-p)\d+/g, here)),
      url: server.url && here(server.url),
      port: server.port && (moved ?? server.port),
      cwd: path.resolve(to, here(server.cwd ?? '.')),
      env: { ...own, ...(moved && !isTold && { PORT: String(moved) }) },
    };
  });
}

function withoutCommonEnd(one: string, other: string): [string, string] {
  const isAlike = path.basename(one) === path.basename(other) && one !== other;
  return isAlike ? withoutCommonEnd(path.dirname(one), path.dirname(other)) : [one + path.sep, other + path.sep];
}
