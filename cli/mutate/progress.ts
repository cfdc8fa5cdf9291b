// Progress on stderr: a bar on a terminal, and a line now and then elsewhere.
import type { Stages } from './schedule';

const BAR_WIDTH = 24;
const BETWEEN = { draws: 100, lines: 10_000 };

export const progress: Stages = {
  begin(title) {
    const { stderr } = process;
    const started = Date.now();
    let shown = started;
    return (done, left) => {
      const now = Date.now();
      if (left > 0 && now - shown < (stderr.isTTY ? BETWEEN.draws : BETWEEN.lines)) return;
      shown = now;
      const line = progressLine(title, done, left, now - started, stderr.isTTY);
      if (!stderr.isTTY) stderr.write(`${line}\n`);
      else stderr.write(`\r${line.slice(0, (stderr.columns || 80) - 1)}\x1b[K${left > 0 ? '' : '\n'}`);
    };
  },
};

/** A line of its own, above the bar. */
export function say(line: string): void {
  process.stderr.write(`${process.stderr.isTTY ? '\r\x1b[K' : ''}${line}\n`);
}

export function progressLine(title: string, done: number, left: number, elapsed: number, withBar: boolean): string {
  const full = Math.floor((BAR_WIDTH * done) / (done + left));
  const bar = withBar ? ` [${'#'.repeat(full).padEnd(BAR_WIDTH, '.')}]` : ':';
  const time = left > 0 ? `, about ${clock((elapsed / done) * left)} left` : ` in ${clock(elapsed)}`;
  return `${title}${bar} ${done}/${done + left}${time}`;
}

function clock(milliseconds: number): string {
  const seconds = Math.ceil(milliseconds / 1000);
  return seconds < 60 ? `${seconds} s` : `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}
