// A scenario or flow as text and nodes, for finding a step and its target. Offsets are those of the text as saved.
import * as YAML from 'yaml';
import type { Target } from '../../plugin/format/target';
import { stepsByVerb } from '../../plugin/steps/registry';

export type NodePath = (string | number)[];

export interface FoundStep {
  /** Its position in its own list, counted from 1. */
  index: number;
  verb: string | undefined;
  /** Where its target is written, which through an alias is somewhere else. Undefined where it has none. */
  targetPath?: NodePath;
}

const parsed = new Map<string, YamlFile>();

export class YamlFile {
  readonly document: YAML.Document;
  private readonly lines = new YAML.LineCounter();
  private readonly paths = new Map<unknown, NodePath>();

  /** Hundreds of failures may ask about one file. */
  static of(text: string): YamlFile {
    if (!parsed.has(text)) parsed.set(text, new YamlFile(text));
    return parsed.get(text)!;
  }

  private constructor(text: string) {
    const options = { schema: 'failsafe', lineCounter: this.lines, logLevel: 'error' } as const;
    this.document = YAML.parseDocument(text.replace(/\r(?!\n)/g, '\n'), options);
    this.notePaths(this.document.contents, []);
  }

  /** `index` tells apart the steps of a list that stands on one line. */
  stepAt(line: number, index?: number | null): FoundStep | undefined {
    for (const [node, path] of this.paths) {
      const position = path.at(-1);
      if (typeof position !== 'number' || this.lineOf(node) !== line || position + 1 !== (index ?? position + 1))
        continue;
      const pairs = this.pairsOf(node);
      const verb = [...pairs.keys()].find((key) => stepsByVerb.has(key));
      if (verb === undefined) continue;
      // Given each key's name as its value, a step says which key is its target.
      const key = stepsByVerb.get(verb)!.target?.(Object.fromEntries([...pairs.keys()].map((name) => [name, name])));
      return { index: position + 1, verb, targetPath: this.paths.get(pairs.get(key as string)) };
    }
    return undefined;
  }

  nodeAt(path: NodePath): YAML.Node | undefined {
    const node = this.document.getIn(path, true);
    return YAML.isNode(node) ? node : undefined;
  }

  /** Its scalars are all text. */
  targetAt(path: NodePath): Target {
    return this.nodeAt(path)!.toJS(this.document) as Target;
  }

  /** The line of the one step that has this target. Undefined where aliases may give it to others too. */
  onlyLineWith(path: NodePath): number | undefined {
    return [...this.paths.keys()].some(YAML.isAlias) ? undefined : this.lineOf(this.nodeAt(path.slice(0, -1)));
  }

  /** The keys under which other places repeat this target, or a part of it, through an alias. */
  repeatedUnder(path: NodePath): string[] {
    const target = this.nodeAt(path);
    const isPart = (node: unknown) => path.every((key, depth) => this.paths.get(node)?.[depth] === key);
    return [...this.paths].flatMap(([node, at]) => {
      const source = YAML.isAlias(node) && node.resolve(this.document);
      return source && isPart(source) ? (source === target ? String(at.at(-1)) : '') : [];
    });
  }

  private lineOf(node: unknown): number {
    return this.lines.linePos((node as YAML.Node).range![0]).line;
  }

  private pairsOf(given: unknown): Map<string, unknown> {
    const node = YAML.isAlias(given) ? given.resolve(this.document) : given;
    if (YAML.isSeq(node)) return new Map(node.items.toReversed().flatMap((base) => [...this.pairsOf(base)]));
    if (!YAML.isMap(node)) return new Map();
    const own = new Map(node.items.map(({ key, value }) => [String(key), value]));
    return own.has('<<') ? new Map([...this.pairsOf(own.get('<<')), ...own]) : own;
  }

  private notePaths(node: unknown, path: NodePath): void {
    if (!YAML.isNode(node)) return;
    this.paths.set(node, path);
    if (YAML.isSeq(node)) node.items.forEach((item, index) => this.notePaths(item, [...path, index]));
    if (YAML.isMap(node)) for (const { key, value } of node.items) this.notePaths(value, [...path, String(key)]);
  }
}
