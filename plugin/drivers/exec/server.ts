// A case's server: started, awaited, asked and stopped.
import { formatDuration } from '../../format/duration';
import type { PlannedRequest } from '../../format/http';
import type { Answer } from '../../steps/http-answer';
import { poll } from '../poll';
import { CaseError } from './case-error';
import { HttpClient } from './http-client';
import { judgeDeath, type Finished } from './judge-run';
import { GRACE, within } from './limits';
import { listeningAt } from './port';
import type { Child, Ending, Output, Processes } from './processes';
import { paragraphs, showOutput } from './show';

export interface ServerSetup extends Omit<Finished, keyof Output | 'ending' | 'limit'> {
  port: number;
  ready?: string;
}

/** A broken connection is noticed a little before the death that caused it. */
const TIME_TO_DIE = 500;
/** A handler may answer first and throw afterwards. */
const TIME_TO_CRASH = 20;

export class Server {
  private readonly client: HttpClient;
  private child!: Child;
  private ending: Ending | undefined;

  constructor(
    private readonly setup: ServerSetup,
    private readonly processes: Processes,
    private readonly signal: AbortSignal,
  ) {
    this.client = new HttpClient(setup.port);
  }

  async start(limit: number): Promise<void> {
    const { launch, port, ready } = this.setup;
    const path = ready === undefined ? undefined : this.client.ownPath(ready);
    const child = (this.child = this.processes.start(launch));
    this.ending = undefined;
    void child.ended.then((ending) => child === this.child && (this.ending = ending));

    let listens = false;
    let last = 'no answer';
    const deadline = Date.now() + limit;
    const look = async () => {
      const host = await listeningAt(port);
      if (host === undefined) return false;
      [listens, this.client.host] = [true, host];
      if (path === undefined) return true;
      const probe = (signal: AbortSignal) => this.client.exchange({ method: 'GET', path, headers: {} }, signal);
      const answer = await this.limited(Math.max(deadline - Date.now(), 100), probe).catch(() => undefined);
      if (answer) last = String(answer.status);
      return answer !== undefined && answer.status < 500;
    };
    const isReady = await poll({ wait: limit, signal: this.signal }, look, (seen) => seen || !!this.ending);
    if (isReady) return;
    if (this.ending) throw this.death('before it was ready');

    const waited = `within ${formatDuration(limit)}`;
    if (listens) {
      const facts = { expected: `a status below 500 from ${ready}`, received: last, detail: this.log() };
      throw new CaseError('exec-server-not-ready', `the server listens, but was not ready ${waited}`, facts);
    }
    throw new CaseError('exec-never-listens', `the server did not listen on $PORT ${waited}`, {
      detail: paragraphs('Give it $PORT in `argv`, or have it read the variable PORT.', this.log()),
    });
  }

  async restart(limit: number): Promise<void> {
    await this.stop(GRACE.restart);
    // The old server's port would pass for the new one's.
    await poll({ wait: GRACE.restart, signal: this.signal }, async () => !(await listeningAt(this.setup.port)));
    await this.start(limit);
  }

  async stop(grace: number): Promise<void> {
    const ending = await within(TIME_TO_CRASH, this.child.ended, this.signal);
    if (ending && !(ending.how === 'exit' && ending.code === 0)) throw this.death('before it was told to stop');
    await this.processes.stop(this.child, grace, this.signal);
  }

  async send(request: PlannedRequest, limit: number): Promise<Answer> {
    const name = `${request.method ?? 'GET'} ${request.path}`;
    let broke: string | undefined;
    const answer = await this.limited(limit, (signal) => this.client.send(request, signal)).catch((error: unknown) => {
      const { code = '', message } = error as NodeJS.ErrnoException;
      // Node's refusals of a header or a path are about the case, and not about the server.
      if (error instanceof CaseError || /^ERR_(INVALID|UNESCAPED)/.test(code) || this.signal.aborted) throw error;
      broke = message;
    });
    if (answer) return answer;
    if (broke !== undefined) await within(TIME_TO_DIE, this.child.ended, this.signal);
    if (this.ending) throw this.death(`before it answered ${name}`);
    const facts = { expected: 'an answer', received: broke ?? 'none', detail: this.log() };
    throw broke === undefined
      ? new CaseError('exec-hang', `${name} got no answer within ${formatDuration(limit)}`, facts)
      : new CaseError('exec-no-answer', `${name} got no proper answer`, facts);
  }

  /** What the server has printed. */
  log(): string {
    return showOutput(this.child.output(), this.setup.redact);
  }

  private death(when: string): CaseError {
    return judgeDeath({ ...this.setup, ...this.child.output(), ending: this.ending!, limit: 0 }, when);
  }

  /** Undefined where the time runs out. */
  private async limited(limit: number, ask: (signal: AbortSignal) => Promise<Answer>): Promise<Answer | undefined> {
    const over = new AbortController();
    try {
      return await within(limit, ask(over.signal), this.signal);
    } finally {
      over.abort();
    }
  }
}
