// A port for one case alone.
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import os from 'node:os';
import path from 'node:path';
import { removeFolder, tellWatchdog } from './watchdog';

export interface Port {
  number: number;
  release(): void;
}

/** A server that listens on `localhost` may get either. */
const LOOPBACK = ['127.0.0.1', '::1'];

const taken = new Set<number>();

/**
 * Until the case's server listens, the system may offer the port again, here or to another process. `isUsed` also
 * keeps those others off it, which costs more than all the rest.
 */
export async function claimPort(isUsed: boolean): Promise<Port> {
  for (;;) {
    const server = net.createServer().listen(0, LOOPBACK[0]);
    await once(server, 'listening');
    const { port } = server.address() as net.AddressInfo;
    server.close();
    const claim = path.join(os.tmpdir(), `provewright-port-${port}`);
    if (taken.has(port) || (isUsed && fs.mkdirSync(claim, { recursive: true }) === undefined)) continue;
    taken.add(port);
    if (isUsed) tellWatchdog(claim, { folder: claim });
    const release = () => {
      taken.delete(port);
      if (!isUsed) return;
      removeFolder(claim);
      tellWatchdog(claim);
    };
    return { number: port, release };
  }
}

/** The loopback address at which the port is open, if it is. */
export async function listeningAt(port: number): Promise<string | undefined> {
  for (const host of LOOPBACK) {
    const socket = net.connect({ host, port });
    const isOpen = await once(socket, 'connect').then(Boolean, () => false);
    socket.destroy();
    if (isOpen) return host;
  }
  return undefined;
}
