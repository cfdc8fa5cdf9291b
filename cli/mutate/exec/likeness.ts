// Whether a case's rehearsal is true to its real run. Only then may a rehearsal stand in for one.
import type { Ended } from '../../../plugin/drivers/exec/processes';
import { digest } from '../../../plugin/files';
import type { Performance } from '../rehearsal/protocol';

/** The programs of one case, as they ran without a mutant. Each method takes the number of the program. */
export class Likeness {
  private readonly real: { print: string; stderr: string }[] = [];
  private readonly crashes: string[] = [];

  noteReal(index: number, ended: Ended): void {
    this.real[index] = { print: printOf(ended), stderr: ended.stderr };
  }

  /** Of a rehearsal without a mutant. */
  isAlike(index: number, performance: Performance): boolean {
    const { stderr, crash } = performance;
    const real = this.real[index];
    if (crash !== undefined && real?.stderr.startsWith(stderr) && real.stderr.includes(crash)) {
      this.crashes[index] = stderr + crash;
    }
    const ended = this.asEnded(index, performance);
    return ended !== undefined && printOf(ended) === real?.print;
  }

  /** How Node prints an uncaught error is known only for the one that the real run had. */
  asEnded(index: number, { code, stdout, stderr, crash }: Performance): Ended | undefined {
    if (crash !== undefined && this.crashes[index] !== stderr + crash) return undefined;
    return { ending: { how: 'exit', code }, stdout, stderr: crash === undefined ? stderr : this.real[index]!.stderr };
  }
}

/** Without what differs between any two runs: times, ports, numbered folders, and Node's own stack frames. */
function printOf({ ending, stdout, stderr }: Ended): string {
  const steady = (text: string) => text.replace(/^ +at .*\n/gm, '').replace(/\d+/g, '0');
  return digest(JSON.stringify([ending, steady(stdout), steady(stderr)]));
}
