// A candidate's text: what in it is unconfirmed, and how it reads once it is promoted. Its comments stay.
import path from 'node:path';
import * as YAML from 'yaml';
import type { Criterion } from '../../plugin/format/criteria/criterion';
import { readCriteria } from '../../plugin/format/criteria/read';
import { stampOf, successorOf } from '../../plugin/format/criteria/stamp';
import { isMap, valueAt, type Path, type Raw, type RawMap } from '../../plugin/format/raw';
import { Source } from '../../plugin/format/source';
import type { CheckedFile } from '../project/inspection';
import { mapsIn, omit, partsOf, stepsIn, textOf } from './checks/parts';
import { differs } from './checks/same';

export interface Assertion {
  file: string;
  line: number;
  /** As YAML. */
  text: string;
  /** The criteria that it cites. */
  criteria: Criterion[];
}

const STYLE = { lineWidth: 0, flowCollectionPadding: false };

export class Candidate {
  private readonly source: Source;

  /** The file is valid. */
  constructor(
    file: string,
    private readonly rootDir: string,
    private readonly citing: NonNullable<CheckedFile['citing']>,
  ) {
    this.source = new Source(file, rootDir);
  }

  unconfirmed(): Assertion[] {
    const document = this.parse();
    return this.marked().map(({ at, scenario, ac }) => ({
      ...this.source.place(at),
      text: YAML.stringify(nodeAt(document, at), { ...STYLE, schema: 'failsafe', verifyAliasOrder: false })
        .replace(/(?!\n)\p{Cc}/gu, ' ')
        .trimEnd(),
      criteria: this.citedBy(scenario).filter(({ id }) => ac === undefined || id === ac),
    }));
  }

  /** With every assertion confirmed, and the cited criteria's text in `ac_hash`. */
  promotedText(): string {
    const document = this.parse();
    const marked = this.marked();
    for (const { at } of marked) for (const map of mergedInto(nodeAt(document, at), document)) map.delete('confirm');
    const stamped = scenariosOf(this.source.value!).filter(([, at]) => this.citedBy(at).length > 0);
    for (const [scenario, at] of stamped) {
      const criteria = this.citedBy(at);
      const before = scenario.ac_hash ?? valueAt(this.source.value!, ['ac_hash']);
      // A reworded criterion has another derived id, by which it has to be cited from now on.
      const renamed = renamedIn(before, criteria);
      const node = nodeAt(document, at)!;
      if (renamed.size > 0)
        YAML.visit(document, (_, one, holders) => {
          const key = holders.findLast((holder) => YAML.isPair(holder))?.key;
          const cites = YAML.isScalar(key) && ['ac', 'acceptance_refs'].includes(key.value as string);
          if (cites && YAML.isScalar(one)) one.value = renamed.get(one.value as string) ?? one.value;
        });
      node.set('ac_hash', document.createNode(stampsOf(criteria), { flow: node.flow }));
    }
    return marked.length + stamped.length === 0 ? this.source.text : document.toString(STYLE);
  }

  /** Apart from what promoting changes. */
  isSameAs(file: string): boolean {
    const bare = (raw: Raw | undefined): Raw =>
      Array.isArray(raw)
        ? raw.map(bare)
        : isMap(raw)
          ? Object.fromEntries(
              Object.entries(omit(raw, ['confirm', 'ac_hash'])).map(([key, item]) => [key, bare(item)]),
            )
          : (raw ?? null);
    return !differs(bare(this.source.value), bare(new Source(file, this.rootDir).value));
  }

  private parse(): YAML.Document {
    return YAML.parseDocument(this.source.text, { schema: 'failsafe', uniqueKeys: false });
  }

  private marked(): { at: Path; scenario: Path; ac?: string }[] {
    const whole = this.source.value as RawMap;
    const holders = scenariosOf(whole);
    return ('scenarios' in whole ? [[whole, []] as [RawMap, Path], ...holders] : holders).flatMap(([raw, scenario]) => {
      const hooks = ['before', 'after'].flatMap((hook) => stepsIn(raw[hook], [hook]));
      return [{ raw, path: [], ac: textOf(raw.ac) }, ...hooks, ...partsOf(raw)]
        .filter((part) => part.raw.confirm !== undefined)
        .map((part) => ({ at: [...scenario, ...part.path], scenario, ac: part.ac }));
    });
  }

  private citedBy(scenario: Path): Criterion[] {
    const { line, column } = this.source.place(scenario);
    const tests = this.citing.filter((test) => test.line === line && test.column === column && test.spec !== undefined);
    const cited = tests.flatMap(({ spec, criteria }) =>
      readCriteria(path.resolve(this.rootDir, spec!)).criteria.filter(({ id }) => criteria.includes(id)),
    );
    return [...new Set(cited)];
  }
}

export function stampsOf(criteria: Criterion[]): Record<string, string> {
  return Object.fromEntries(criteria.map((one) => [one.id, stampOf(one)]));
}

function renamedIn(stamps: Raw | undefined, criteria: Criterion[]): Map<string, string> {
  const lost = Object.entries(isMap(stamps) ? stamps : {}).filter(([id]) => !criteria.some((one) => one.id === id));
  return new Map(lost.map(([id, stamp]) => [id, successorOf(textOf(stamp) ?? '', criteria)?.id ?? id]));
}

function scenariosOf(file: Raw): [RawMap, Path][] {
  const listed = valueAt(file, ['scenarios']);
  return listed === undefined
    ? [[file as RawMap, []]]
    : mapsIn(listed).map((raw, index) => [raw, ['scenarios', index]]);
}

/** Through aliases and merge keys, as the scenario is read. */
function nodeAt(document: YAML.Document, at: Path): YAML.YAMLMap | undefined {
  const resolved = (node: unknown) => (YAML.isAlias(node) ? node.resolve(document) : node);
  const child = (node: unknown, key: PropertyKey) =>
    resolved((YAML.isSeq(node) ? node : mergedInto(node, document).find((map) => map.has(key)))?.get(key, true));
  return at.reduce<unknown>(child, document.contents) as YAML.YAMLMap | undefined;
}

function mergedInto(node: unknown, document: YAML.Document): YAML.YAMLMap[] {
  if (YAML.isAlias(node)) return mergedInto(node.resolve(document), document);
  if (YAML.isSeq(node)) return node.items.flatMap((item) => mergedInto(item, document));
  return YAML.isMap(node) ? [node, ...mergedInto(node.get('<<', true), document)] : [];
}
