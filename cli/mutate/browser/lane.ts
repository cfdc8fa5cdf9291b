// A copy of the project with its own servers and warm browsers, in which one scenario is played at a time.
import path from 'node:path';
import { likelySecrets } from '../../../plugin/drivers/exec/environment';
import { redactor } from '../../../plugin/evidence/redact';
import type { RunnerContext } from '../runner';
import { placedServers } from './placing';
import { Player } from './player';
import type { Play, Played, PlayerSettings } from './protocol';
import type { BrowserTest, Survey } from './survey';
import { WebServers, type StartFailure } from './web-servers';

export interface Turn extends Omit<Play, 'file' | 'title'> {
  /** The servers must have had the mutant from their start. */
  fromStart?: boolean;
  /** In milliseconds. */
  limit: number;
}

export interface Outcome extends Played {
  duration: number;
  /** The mutants that the servers passed meanwhile. */
  inServers: Set<string>;
}

/** Each is a Playwright with a worker and a browser. */
const MOST_PLAYERS = 3;

export class Lane {
  /** Whether the servers may hold something that an earlier play has left. */
  isUsed = false;
  /** Whether a mutant has been active in them. */
  isTainted = false;
  /** The mutants that the servers pass as they start, or for a setup. */
  readonly atStart = new Set<string>();
  private servers: WebServers | undefined;
  private startedWith: string | undefined;
  private usualStart: number | undefined;
  private startSteps = 0;
  private readonly players = new Map<string, Player>();
  private readonly redact: (text: string) => string;

  constructor(
    private readonly context: RunnerContext,
    private readonly survey: Survey,
    private readonly worker: number,
    private readonly moves: PlayerSettings['moves'],
  ) {
    this.redact = redactor([survey, ...survey.servers].flatMap(({ env = {} }) => likelySecrets(env)));
  }

  async play(test: BrowserTest, { fromStart, limit, ...play }: Turn): Promise<Outcome> {
    const { mutant, stepLimit } = play;
    const { signal } = this.context;
    const failed = ({ reason, isHang }: StartFailure): Outcome => ({
      failure: reason,
      isHang,
      duration: 0,
      reached: [],
      inServers: new Set(),
      steps: 0,
      writes: false,
    });
    // What a server has loaded with one mutant it keeps.
    const loaded = fromStart ? mutant : undefined;
    if (this.startedWith !== loaded) await this.reset();
    const notStarted = this.servers ? undefined : await this.start(loaded, stepLimit);
    if (notStarted) return failed(notStarted);
    const player = await this.playerFor(test);
    if (typeof player === 'string') return (await this.reset(), failed({ reason: this.redact(player), isHang: false }));

    const servers = this.servers!;
    const before = await servers.turn({ mutant, stepLimit });
    if (!this.isUsed && loaded === undefined) for (const id of before.reached) this.atStart.add(id);
    const started = performance.now();
    const played = await player.play({ ...play, file: test.file, title: test.title }, limit, signal);
    const duration = performance.now() - started;
    const { reached, steps, isHang, isDown } = await servers.turn({ mutant: loaded, stepLimit });
    this.isUsed ||= played.writes || reached.size > 0;
    this.isTainted ||= mutant !== undefined && (played.writes || reached.has(mutant) || !!fromStart);
    if (isHang || isDown || before.isDown) await this.reset();
    return {
      ...played,
      duration,
      inServers: reached,
      steps: Math.max(steps, played.steps),
      isHang: played.isHang || isHang,
    };
  }

  async start(
    mutant?: string,
    stepLimit?: number,
    givesUp?: () => Promise<boolean>,
  ): Promise<StartFailure | undefined> {
    const { copies, signal, timeLimit } = this.context;
    const placed = placedServers(this.survey, copies.template, copies.folder(this.worker), this.moves);
    const servers = (this.servers = new WebServers(placed, signal));
    this.startedWith = mutant;
    const began = performance.now();
    const limit = mutant === undefined || !this.usualStart ? undefined : Math.ceil(timeLimit(this.usualStart));
    const failure = await servers.start(
      { mutant, stepLimit: stepLimit && stepLimit + this.startSteps * 100 },
      limit,
      givesUp,
    );
    if (failure) await this.reset();
    else if (mutant === undefined) {
      this.usualStart = performance.now() - began;
      const { reached, steps } = await servers.turn({});
      for (const id of reached) this.atStart.add(id);
      this.startSteps = steps;
    }
    return failure && { ...failure, reason: this.redact(failure.reason) };
  }

  /** The next play gets new servers, in a copy as it first was. */
  async reset(): Promise<void> {
    if (!this.servers) return;
    await this.servers.stop();
    if (this.survey.hasSetup) await this.closePlayers();
    this.context.copies.restore(this.worker);
    [this.servers, this.startedWith, this.isUsed, this.isTainted] = [undefined, undefined, false, false];
  }

  async close(): Promise<void> {
    await this.closePlayers();
    await this.servers?.stop();
    this.servers = undefined;
  }

  /** Or why there is none. */
  private async playerFor(test: BrowserTest): Promise<Player | string> {
    const { players } = this;
    const { place, copies, signal } = this.context;
    let player = players.get(test.kind);
    // The last one used stands last.
    players.delete(test.kind);
    if (player) players.set(test.kind, player);
    if (player && !player.isOver && (await player.ready(signal)) === undefined) return player;

    players.delete(test.kind);
    for (const [kind, idle] of [...players].slice(0, 1 - MOST_PLAYERS)) if (players.delete(kind)) await idle.close();
    const rootDir = copies.folder(this.worker);
    const configFile = path.join(rootDir, path.basename(place.configFile!));
    players.set(test.kind, (player = await Player.start({ rootDir, configFile, cwd: rootDir }, test, this.moves)));
    return (await player.ready(signal)) ?? player;
  }

  private async closePlayers(): Promise<void> {
    for (const player of this.players.values()) await player.close();
    this.players.clear();
  }
}
