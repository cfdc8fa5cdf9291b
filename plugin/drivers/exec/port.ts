// A port for one case alone.
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import os from 'node:os';
import path from 'node:path';
import { removeTempFolder, tellWatchdog } from './watchdog';

export interface Port {
  number: number;
  release(): void;
}

/** A server that listens on `localhost` may get either. */
const LOOPBACK = ['127.0.0.1', '::1'];

export async function claimPort(): Promise<Port> {
  for (;;) {
    const server = net.createServer().listen(0, LOOPBACK[0]);
    await once(server, 'listening');
    const { port } = server.address() as net.AddressInfo;
    server.close();
    // Until the case's server listens, the system may offer the port again, here or to another worker.
    const claim = path.join(os.tmpdir(), `provewright-port-${port}`);
    if (fs.mkdirSync(claim, { recursive: true }) === undefined) continue;
    tellWatchdog(claim, { folder: claim });
    return { number: port, release: () => removeTempFolder(claim) };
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
