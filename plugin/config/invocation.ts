// How Playwright was started. A config is told nothing of it, not even its own folder.
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';

export interface Invocation {
  /** The config's folder. */
  rootDir: string;
  /** Playwright compares changed files with the places of tests: --only-changed, UI mode and watch mode. */
  tracksFiles: boolean;
  /** One process runs tests again and again: UI mode, watch mode, an editor. */
  interactive: boolean;
  /** --browser replaces the projects, and is refused for a config that has any. */
  replacesProjects: boolean;
  /** As given to --shard: 2/3. */
  shard?: string;
  /** The same in every process of one run. */
  runId: string;
  startedAt: number;
  process: 'run' | 'list' | 'other' | 'loader' | 'worker';
}

const HANDED_DOWN = 'PROVEWRIGHT_INVOCATION';

export function readInvocation(): Invocation {
  const args = process.argv.slice(2);
  const handedDown = process.env[HANDED_DOWN];
  // Workers and loaders start without arguments.
  if (args.length === 0 && handedDown) {
    return { ...(JSON.parse(handedDown) as Invocation), process: process.env.TEST_WORKER_INDEX ? 'worker' : 'loader' };
  }
  const options = { config: { type: 'string', short: 'c' }, shard: { type: 'string' } } as const;
  const { values, positionals } = parseArgs({ args, options, strict: false, allowPositionals: true });
  const given = path.resolve(typeof values.config === 'string' ? values.config : '.');
  const has = (...flags: string[]) => flags.some((flag) => flag in values);
  const watches = has('ui', 'ui-host', 'ui-port') || !!process.env.PWTEST_WATCH;
  const invocation: Invocation = {
    rootDir: fs.statSync(given, { throwIfNoEntry: false })?.isFile() ? path.dirname(given) : given,
    tracksFiles: watches || has('only-changed'),
    interactive: watches || positionals[0] === 'test-server',
    shard: typeof values.shard === 'string' ? values.shard : undefined,
    startedAt: Date.now(),
    runId: `${Date.now()}-${process.pid}`,
    replacesProjects: has('browser'),
    process: positionals[0] !== 'test' ? 'other' : has('list') ? 'list' : 'run',
  };
  process.env[HANDED_DOWN] = JSON.stringify(invocation);
  return invocation;
}
