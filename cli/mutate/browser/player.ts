// One `playwright test` process, which plays scenarios of one kind for as long as it is asked to.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import net from 'node:net';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { stripVTControlCharacters } from 'node:util';
import { within } from '../../../plugin/drivers/exec/limits';
import { sendSignal } from '../../../plugin/drivers/exec/process-tree';
import { Processes, type Child } from '../../../plugin/drivers/exec/processes';
import { makeTempFolder, removeFolder } from '../../../plugin/drivers/exec/watchdog';
import { readIfPresent } from '../../../plugin/files';
import { adaptedLaunch } from '../../project/adapted-run';
import { readLoadError } from '../../project/load-error';
import type { ProjectPlace } from '../../project/locate';
import { ERRORS, withMovedPorts, type Play, type Played, type PlayerSettings } from './protocol';
import type { BrowserTest } from './survey';

/** A test that waits for its play. */
interface Slot {
  socket: net.Socket;
  answer: Promise<IteratorResult<string, undefined>>;
}

const ENDS_WITHIN = 10_000;

export class Player {
  /** It has been ended, or has no tests left. */
  isOver = false;
  private readonly processes = new Processes();
  private readonly folder = makeTempFolder('player');
  private readonly token = randomUUID();
  private readonly server = net.createServer({ noDelay: true }, (socket) => void this.greet(socket));
  private offer!: (slot: Slot) => void;
  private next = this.nextSlot();
  private child!: Child;
  private hasEnded = false;

  static async start(place: ProjectPlace, like: BrowserTest, moves: PlayerSettings['moves']): Promise<Player> {
    const player = new Player();
    await once(player.server.listen(0, '127.0.0.1'), 'listening');
    const { port } = player.server.address() as net.AddressInfo;
    const { token, folder } = player;
    const { file, title, project } = like;
    const given: PlayerSettings = { port, token, folder, project, moves, like: { file, title } };
    const launch = adaptedLaunch(place, { module: require.resolve('./worker/config'), given });
    const moved = Object.entries(process.env).map(([name, value = '']) => [name, withMovedPorts(value, moves)]);
    player.child = player.processes.start({ ...launch, env: { ...launch.env, ...Object.fromEntries(moved) } });
    void player.child.ended.then(() => (player.hasEnded = true));
    return player;
  }

  /** Waits for its setup and its browser. Gives the reason if no test comes. */
  async ready(signal: AbortSignal): Promise<string | undefined> {
    const ended = this.child.ended.then(() => 'ended' as const);
    if ((await within(Infinity, Promise.race([this.next, ended]), signal)) !== 'ended') return undefined;
    const noted = readIfPresent(path.join(this.folder, ERRORS))?.split('\n')[0];
    const printed = readLoadError(stripVTControlCharacters(this.child.output().stderr), this.folder).message;
    await this.close();
    return noted || printed || 'Playwright ended';
  }

  /** Once it is ready. After a hang it is over. */
  async play(play: Play, limit: number, signal: AbortSignal): Promise<Played> {
    const { socket, answer } = await this.next;
    this.next = this.nextSlot();
    socket.write(`${JSON.stringify(play)}\n`);
    const line = await within(limit, answer, signal);
    socket.destroy();
    if (line?.value) return JSON.parse(line.value) as Played;
    await this.close();
    const failure = line ? "Playwright's worker ended" : 'it did not end in time';
    return { failure, isHang: !line, reached: [], steps: 0, writes: true };
  }

  async close(): Promise<void> {
    if (this.isOver) return;
    this.isOver = true;
    // On this signal Playwright removes its browser's profile, and runs `globalTeardown`.
    if (process.platform !== 'win32' && !this.hasEnded && sendSignal(this.child.pid!, 'SIGINT'))
      await within(ENDS_WITHIN, this.child.ended);
    this.server.close();
    await this.processes.killAll();
    removeFolder(this.folder);
  }

  private nextSlot(): Promise<Slot> {
    return new Promise((resolve) => (this.offer = resolve));
  }

  private async greet(socket: net.Socket): Promise<void> {
    const lines = createInterface(socket.on('error', () => {}))[Symbol.asyncIterator]();
    const nextLine = () => lines.next().catch(() => ({ done: true as const, value: undefined }));
    if ((await nextLine()).value === this.token) this.offer({ socket, answer: nextLine() });
    else socket.destroy();
  }
}
