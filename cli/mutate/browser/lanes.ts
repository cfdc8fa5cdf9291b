// Gives each worker servers of its own where their ports can be moved, and else has all take turns at one set.
import { claimPort, listeningAt, type Port } from '../../../plugin/drivers/exec/port';
import { UserError } from '../../user-error';
import type { RunnerContext } from '../runner';
import { Lane } from './lane';
import type { Survey } from './survey';
import { portOf } from './web-servers';

export class Lanes {
  private readonly moved = new Map<number, Lane>();
  private readonly claims: Port[] = [];
  private readonly inMoved = new Set<Promise<unknown>>();
  private fixed: Lane | undefined;
  private queue: Promise<unknown> = Promise.resolve();
  private tried: Promise<void> | undefined;
  private isSerial = false;

  constructor(
    private readonly context: RunnerContext,
    private readonly survey: Survey,
  ) {}

  get areMoved(): boolean {
    return !this.isSerial;
  }

  async use<T>(worker: number, work: (lane: Lane, isMoved: boolean) => Promise<T>): Promise<T> {
    await (this.tried ??= this.tryMoving());
    for (let last; !this.isSerial && last !== this.queue;) await (last = this.queue);
    if (this.isSerial) {
      await this.moved.get(worker)?.close();
      return this.useFixed((lane) => work(lane, false));
    }
    const turn = this.movedLane(worker).then((lane) => work(lane, true));
    this.inMoved.add(turn);
    return turn.finally(() => this.inMoved.delete(turn));
  }

  /**
   * The servers on the config's own ports, in a spare copy. No other lane plays meanwhile: a proxy there that names
   * such a port would be answered from here.
   */
  useFixed<T>(work: (lane: Lane) => Promise<T>): Promise<T> {
    const turn = this.queue.then(async () => {
      await Promise.allSettled(this.inMoved);
      return work(this.fixed ?? (await this.startFixed()));
    });
    this.queue = turn.catch(() => {});
    return turn;
  }

  goSerial(why: string): void {
    if (!this.isSerial) process.stderr.write(`Browser scenarios run one at a time: ${why}.\n`);
    this.isSerial = true;
  }

  async close(): Promise<void> {
    await Promise.all([...this.moved.values(), this.fixed].map((lane) => lane?.close()));
    for (const claim of this.claims) claim.release();
  }

  private async tryMoving(): Promise<void> {
    if (this.context.workers === 1) return void (this.isSerial = true);
    const ports = this.survey.servers.map(portOf);
    const keepsItsPort = async () => (await Promise.all(ports.map((port) => listeningAt(port!)))).some(Boolean);
    const isMoved =
      ports.every(Boolean) && !(await (await this.movedLane(0)).start(undefined, undefined, keepsItsPort));
    if (isMoved && !(await keepsItsPort())) return;
    await this.moved.get(0)?.close();
    await this.startFixed();
    this.goSerial('the web server takes no other port from PORT, its `env` or its `command`');
  }

  private async startFixed(): Promise<Lane> {
    const lane = (this.fixed = new Lane(this.context, this.survey, this.context.workers, {}));
    const failure = await lane.start();
    if (!failure) return lane;
    const fix = 'It runs in a copy of the project, with instrumented code. See that `npx playwright test` works.';
    throw new UserError({ code: 'server_failed', message: failure.reason, fix });
  }

  private async movedLane(worker: number): Promise<Lane> {
    if (!this.moved.has(worker)) {
      const moves: Record<string, number> = {};
      for (const server of this.survey.servers) {
        const claim = await claimPort(true);
        this.claims.push(claim);
        moves[portOf(server)!] = claim.number;
      }
      this.moved.set(worker, new Lane(this.context, this.survey, worker, moves));
    }
    return this.moved.get(worker)!;
  }
}
