// One YAML file: its values as typed, and the place of each.
import fs from 'node:fs';
import * as YAML from 'yaml';
import { draftOf } from '../config/trial';
import { digest, relativePath } from '../files';
import { LIMITS } from './limits';
import { parseYaml } from './parse-yaml';
import { excerpt, type Place, type Problem, type ProblemCode } from './problem';
import type { Path, Raw } from './raw';
import { readValues } from './yaml-values';

export interface Mistake {
  code: ProblemCode;
  message: string;
  fix?: string;
  /** Point at the key of the path's last entry, not at its value. */
  atKey?: boolean;
}

export class Source {
  readonly file: string;
  /** Undefined where the file could not be read as YAML. */
  readonly value: Raw | undefined;
  /** What the parser made out, even of a file with syntax errors. */
  readonly salvaged: Raw = null;
  readonly hash: string | undefined;
  readonly problems: Problem[] = [];
  /** With plain line ends and composed accents. */
  text = '';
  private root: unknown;
  private aliases = new Map<YAML.Alias, YAML.Node>();
  /** A mistake that several examples or callers meet counts once. */
  private readonly reported = new Set<string>();
  /** What was not read as it was meant is not blamed a second time. */
  private readonly misread = new Set<number>();
  private readonly lines = new YAML.LineCounter();

  constructor(
    readonly absolutePath: string,
    rootDir: string,
  ) {
    this.file = relativePath(rootDir, absolutePath);
    const bytes = this.readBytes();
    if (!bytes || !this.decode(bytes)) return;
    this.hash = digest(bytes);

    this.root = parseYaml(this.text, this.lines, (offset, mistake) => this.reportAt(offset, mistake));
    const parsed = this.problems.length === 0;
    const read = readValues(this.root, this.text, (offset, mistake) => {
      if (parsed) this.reportAt(offset, mistake);
      this.misread.add(offset);
    });
    this.aliases = read.aliases;
    this.salvaged = read.value ?? null;
    if (parsed) this.value = read.value;
  }

  place(path: Path, atKey = false): Place {
    return this.placeAt(this.offsetOf(path, atKey));
  }

  report(path: Path, mistake: Mistake): void {
    if (this.isFull) return;
    const offset = this.offsetOf(path, mistake.atKey ?? false);
    if (!this.misread.has(offset)) this.reportAt(offset, mistake);
  }

  /** What stands on the line from this value on. */
  restOfLine(path: Path): string {
    const { line, column } = this.place(path);
    return this.lineText(line).slice(column - 1);
  }

  private readBytes(): Buffer | undefined {
    try {
      if (fs.statSync(this.absolutePath).size <= LIMITS.fileBytes) return fs.readFileSync(draftOf(this.absolutePath));
      const message = `the file is larger than ${LIMITS.fileBytes / 1024 / 1024} MB`;
      this.reportAt(0, { code: 'limit_exceeded', message, fix: 'Split it into several files.' });
    } catch (error) {
      const message = `the file cannot be read (${(error as NodeJS.ErrnoException).code})`;
      this.reportAt(0, { code: 'unreadable_file', message });
    }
    return undefined;
  }

  private decode(bytes: Buffer): boolean {
    try {
      this.text = new TextDecoder('utf-8', { fatal: true }).decode(bytes).normalize('NFC').replace(/\r\n?/g, '\n');
      return true;
    } catch {
      this.reportAt(0, { code: 'unreadable_file', message: 'the file is not UTF-8 text', fix: 'Save it as UTF-8.' });
      return false;
    }
  }

  private reportAt(offset: number, { code, message, fix }: Mistake): void {
    const identity = `${offset} ${message}`;
    if (this.isFull || this.reported.has(identity)) return;
    this.reported.add(identity);
    const place = this.placeAt(offset);
    const last = this.problems.length === LIMITS.mistakesInFile && {
      code: 'limit_exceeded' as const,
      message: `there are more than ${LIMITS.mistakesInFile} mistakes; the rest are not shown`,
    };
    this.problems.push({
      ...place,
      ...(last || { code, message, fix }),
      ...excerpt(this.lineText(place.line), place.column),
    });
  }

  private get isFull(): boolean {
    return this.problems.length > LIMITS.mistakesInFile;
  }

  private placeAt(offset: number): Place {
    const { line, col } = this.lines.linePos(offset);
    return { file: this.file, line: Math.max(1, line), column: Math.max(1, col) };
  }

  private lineText(line: number): string {
    return this.text.slice(this.lines.lineStarts[line - 1], this.lines.lineStarts[line]).replace(/\n$/, '');
  }

  /** The deepest part of the path that the file spells out. */
  private offsetOf(path: Path, atKey: boolean): number {
    let node = this.root;
    let offset = startOf(node) ?? 0;
    for (const [depth, key] of path.entries()) {
      const child = this.childOf(node, key);
      if (!child) break;
      node = child.value;
      const wantsKey = atKey && depth === path.length - 1;
      offset = (wantsKey ? startOf(child.key) : undefined) ?? startOf(node) ?? startOf(child.key) ?? offset;
    }
    return offset;
  }

  private childOf(parent: unknown, key: PropertyKey): { key?: unknown; value: unknown } | undefined {
    const node = YAML.isAlias(parent) ? this.aliases.get(parent) : parent;
    if (YAML.isSeq(node)) return typeof key === 'number' ? { value: node.items[key] } : undefined;
    if (!YAML.isMap(node)) return undefined;
    const entry = (name: PropertyKey) => node.items.find((pair) => YAML.isScalar(pair.key) && pair.key.value === name);
    return entry(key) ?? this.childOf(entry('<<')?.value, key);
  }
}

function startOf(node: unknown): number | undefined {
  return YAML.isNode(node) ? node.range?.[0] : undefined;
}
