// What the tests of exec cases share.
import fs from 'node:fs';
import { expect } from 'vitest';

/** A scenario file from a map of ids to the rest of each scenario. JSON is YAML too. */
export function casesFile(cases: Record<string, object>) {
  const lines = Object.entries(cases).map(([id, keys]) => `  - ${JSON.stringify({ id, ...keys })}`);
  return `scenarios:\n${lines.join('\n')}\n`;
}

/** `provewright exec --json`, with each case's result under its id. */
export async function exec(app, args = ['--all'], options?) {
  const result = await app.cli(['exec', ...args, '--json'], options);
  const report = JSON.parse(result.stdout);
  return { ...result, report, cases: Object.fromEntries((report.cases ?? []).map((one) => [one.id, one])) };
}

export const node = (code: string, ...args: string[]) => ['node', '-e', code, '--', ...args];

/** A process that has ended but has not been collected counts as gone. */
export function isRunning(pid: number) {
  try {
    process.kill(pid, 0);
    return process.platform !== 'linux' || !/\) [ZX] /.test(fs.readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

export const soon = (look) => expect.poll(look, { timeout: 60_000 });
