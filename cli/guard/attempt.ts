// What an agent did, as plain data, and what a rule says about it.
import type { Code } from './code/read-code';
import type { Scope } from './code/scope';
import type { Tested } from './tests/tested';
import type { Zone } from './zones';

export type Job = 'test_drift' | 'test_defect' | 'product_defect' | 'implement';

export interface Version extends Code {
  text: string;
  /** Shared by all files of that side, and the test code that they import. */
  scope: Scope;
}

export interface Change {
  /** Like all paths here, relative to the config. */
  file: string;
  zone: Zone;
  status: 'added' | 'modified' | 'deleted';
  isLink: boolean;
  /** A side that has no such file is empty. */
  before: Version;
  after: Version;
}

export interface Attempt {
  job: Job;
  changes: Change[];
  ignored: string[];
  gitSettings: string[];
  /** What changed meanwhile in the user's checkout, from its top. */
  outside: string[];
  tested: Tested;
  /** The test code that was not changed, as far as the rules may need it. */
  helpers: Code[];
  /** The project before the attempt. */
  project: {
    files: ReadonlySet<string>;
    zoneOf(file: string): Zone;
    read(file: string): string | undefined;
  };
  /** For `implement`: the files that the spec lets it change, and those that it names one by one. */
  scope?: { covers(file: string): boolean; names(file: string): boolean };
}

export interface Refusal {
  rule: string;
  file: string;
  line?: number;
  reason: string;
}

export type Objection = Omit<Refusal, 'rule'>;

/** Pure. */
export interface Rule {
  name: string;
  jobs: readonly Job[];
  check(attempt: Attempt): Objection[];
}

export const EVERY_JOB = ['test_drift', 'test_defect', 'product_defect', 'implement'] as const;
export const PRODUCT_JOBS = ['product_defect', 'implement'] as const;
export const TEST_JOBS = ['test_defect', 'implement'] as const;

export function describeRefusal({ rule, file, line, reason }: Refusal): string {
  return `${file}${line ? `:${line}` : ''}: ${reason} [${rule}]`;
}

export function inZone({ changes }: Attempt, zone: Zone): Change[] {
  return changes.filter((change) => change.zone === zone);
}

/** What `after` holds beyond `before`, counting repeats. */
export function beyond<T>(before: readonly T[], after: readonly T[], key: (item: T) => string): T[] {
  const left = new Map<string, number>();
  for (const item of before) left.set(key(item), (left.get(key(item)) ?? 0) + 1);
  return after.filter((item) => left.set(key(item), (left.get(key(item)) ?? 0) - 1).get(key(item))! < 0);
}

export interface Sighting {
  /** The same for the same thing on both sides. */
  key: string;
  line?: number;
  reason: string;
}

/** What `find` sees in these files now and did not before. Code that only moved among them is not new. */
export function newlySeen(changes: Change[], find: (version: Version, change: Change) => Sighting[]): Objection[] {
  const seen = (side: 'before' | 'after') =>
    changes.flatMap((change) => find(change[side], change).map((one) => ({ ...one, file: change.file })));
  // Those on unchanged lines first, so that the new one is the one that is named.
  const lines = new Map(
    changes.map(({ file, before, after }) => [
      file,
      [new Set(before.text.split('\n')), after.text.split('\n')] as const,
    ]),
  );
  const isOld = ({ file, line = 0 }: Objection) => Number(lines.get(file)![0].has(lines.get(file)![1][line - 1] ?? ''));
  const after = seen('after').sort((a, b) => isOld(b) - isOld(a));
  return beyond(seen('before'), after, ({ key }) => key).map(({ file, line, reason }) => ({ file, line, reason }));
}

/** Short, and on one line. */
export function quote(value: unknown): string {
  const text = (typeof value === 'string' ? value : (JSON.stringify(value) ?? 'nothing'))
    .replace(/[\s\p{Cc}`]+/gu, ' ')
    .trim();
  return `\`${text.length > 80 ? `${text.slice(0, 79)}…` : text}\``;
}
