// The config's web servers, started as Playwright would start them, with a probe in each Node process.
import fs from 'node:fs';
import http from 'node:http';
import https from 'node:https';
import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { describeEnding } from '../../../plugin/drivers/exec/judge-run';
import { listeningAt } from '../../../plugin/drivers/exec/port';
import { Processes, type Child, type Ending } from '../../../plugin/drivers/exec/processes';
import { makeTempFolder, removeFolder } from '../../../plugin/drivers/exec/watchdog';
import { poll } from '../../../plugin/drivers/poll';
import { readCache } from '../../../plugin/files';
import { askAll, preloading } from '../../coverage/probes/link';
import { UserError } from '../../user-error';
import { PROBE_FILES, SERVER_PROBE } from './probe-files';
import type { SwitchNews, SwitchOrders } from './switch';

/** As the config has it, with its patterns as data. */
export interface WebServer {
  command: string;
  url?: string;
  port?: number;
  cwd?: string;
  env?: Record<string, string | undefined>;
  timeout?: number;
  ignoreHTTPSErrors?: boolean;
  wait?: Partial<Record<'stdout' | 'stderr', Pick<RegExp, 'source' | 'flags'>>>;
  gracefulShutdown?: { timeout?: number };
}

export interface StartFailure {
  reason: string;
  isHang: boolean;
}

const DEFAULT_TIMEOUT = 60_000;
const USUAL_GRACE = 2000;
const PORT_FREED_WITHIN = 10_000;
const PROBE_ANSWERS_WITHIN = 10_000;

export function portOf({ url, port }: Pick<WebServer, 'url' | 'port'>): number | undefined {
  if (port !== undefined || url === undefined || !URL.canParse(url)) return port;
  const parsed = new URL(url);
  return Number(parsed.port) || (parsed.protocol === 'https:' ? 443 : 80);
}

export class WebServers {
  private readonly folder = makeTempFolder('servers');
  private readonly running: { processes: Processes; child: Child; grace: number }[] = [];
  private hasEnded = false;

  /** Each has its whole environment, and an absolute `cwd`. */
  constructor(
    private readonly servers: WebServer[],
    private readonly signal: AbortSignal,
  ) {
    for (const name of [PROBE_FILES.living, PROBE_FILES.ended]) fs.mkdirSync(path.join(this.folder, name));
  }

  /** `givesUp` is asked while it waits. */
  async start(
    orders: SwitchOrders,
    limit = Infinity,
    givesUp?: () => Promise<boolean>,
  ): Promise<StartFailure | undefined> {
    this.order(orders);
    for (const server of this.servers) {
      const failure = await this.startOne(server, Math.min(limit, server.timeout || DEFAULT_TIMEOUT), givesUp);
      if (failure) return failure;
    }
    return undefined;
  }

  /** Gives new orders, and tells what happened under the last ones. */
  async turn(orders: SwitchOrders) {
    this.order(orders);
    const { answers, silent, gone } = await askAll<SwitchNews>(
      path.join(this.folder, PROBE_FILES.living),
      {},
      PROBE_ANSWERS_WITHIN,
    );
    const ended = path.join(this.folder, PROBE_FILES.ended);
    for (const file of fs.readdirSync(ended).map((name) => path.join(ended, name))) {
      const news = readCache<SwitchNews>(file);
      if (news && answers.push(news)) fs.rmSync(file);
    }
    return {
      reached: new Set(answers.flatMap(({ reached = [] }) => reached)),
      steps: Math.max(0, ...answers.map(({ steps = 0 }) => steps)),
      isHang: silent > 0 || answers.some(({ isEndless }) => isEndless),
      isDown: this.hasEnded || gone > 0,
    };
  }

  async stop(): Promise<void> {
    // A kill leaves behind what may stop the next start, such as Vite's lock or a container.
    const { signal } = new AbortController();
    await Promise.all(
      this.running.splice(0).map(({ processes, child, grace }) => processes.stop(child, grace, signal)),
    );
    removeFolder(this.folder);
  }

  private order(orders: SwitchOrders): void {
    // A process that starts meanwhile must not read half of them.
    const file = path.join(this.folder, PROBE_FILES.orders);
    fs.writeFileSync(`${file}.new`, JSON.stringify(orders));
    fs.renameSync(`${file}.new`, file);
  }

  private async startOne(server: WebServer, limit: number, givesUp?: () => Promise<boolean>) {
    const { signal } = this;
    const { command, cwd, env, gracefulShutdown } = server;
    const port = portOf(server);
    // The last server's port would pass for this one's.
    if (port && !(await poll({ wait: PORT_FREED_WITHIN, signal }, async () => !(await listeningAt(port)))))
      throw new UserError({ code: 'port_in_use', message: `another program has taken port ${port}`, fix: 'Stop it.' });

    const probe = {
      [SERVER_PROBE]: this.folder,
      NODE_OPTIONS: preloading(require.resolve('./server-probe'), env?.NODE_OPTIONS),
    };
    const processes = new Processes();
    const child = processes.start({
      file: command,
      args: [],
      cwd: cwd!,
      env: { BROWSER: 'none', ...env, ...probe },
      shell: true,
    });
    const grace = gracefulShutdown ? gracefulShutdown.timeout || DEFAULT_TIMEOUT : USUAL_GRACE;
    this.running.push({ processes, child, grace });
    let ending: Ending | undefined;
    void child.ended.then((how) => {
      ending = how;
      // A command may leave its server in the background.
      this.hasEnded ||= how.how !== 'exit' || how.code !== 0;
    });
    const state = await poll({ wait: limit, signal }, async () =>
      (await isReady(server, child, limit)) ? 'ready' : ending || (await givesUp?.()) ? 'over' : undefined,
    );
    if (state === 'ready') return undefined;
    const { stderr, stdout } = child.output();
    const lines = stripVTControlCharacters(stderr || stdout)
      .trim()
      .split(/\r?\n/);
    const said = lines.find((line) => /^\s*\w*Error\b/.test(line)) ?? lines.at(-1)!;
    const how = describeEnding({ ending: ending ?? { how: 'timeout' }, limit });
    return { reason: `the web server ${how} before it was ready${said && `: ${said.trim()}`}`, isHang: !ending };
  }
}

async function isReady({ url, port, wait, ignoreHTTPSErrors }: WebServer, child: Child, limit: number) {
  const patterns = Object.entries(wait ?? {}) as ['stdout' | 'stderr', RegExp][];
  const hasSaidSo = patterns.some(([stream, { source, flags }]) =>
    new RegExp(source, flags).test(stripVTControlCharacters(child.output()[stream])),
  );
  if (hasSaidSo || url === undefined) return hasSaidSo || (port ? !!(await listeningAt(port)) : patterns.length === 0);
  const statusOf = (target: URL) =>
    new Promise<number>((resolve) => {
      const options = { rejectUnauthorized: !ignoreHTTPSErrors, signal: AbortSignal.timeout(limit), agent: false };
      const request = (target.protocol === 'https:' ? https : http).get(target, options, (response) => {
        resolve(response.statusCode!);
        response.destroy();
      });
      request.on('error', () => resolve(0));
    });
  const target = new URL(url);
  let status = await statusOf(target);
  if (status === 404 && target.pathname === '/') status = await statusOf(new URL('/index.html', target));
  return status >= 200 && status < 404;
}
