// The result of a run, in Stryker's report schema.
import path from 'node:path';
import { manifest } from '../../manifest';
import type { Found } from '../find-mutants';
import type { Entry, Ledger, Status } from '../ledger';
import type { Mutant, Position } from '../mutant';
import { digest } from '../../../plugin/files';
import { hintFor } from './hints';

export const REPORT_SCHEMA = 'provewright.mutation.v1';

export interface Shard {
  current: number;
  total: number;
}

export interface ReportedMutant extends Pick<Mutant, 'id' | 'mutatorName' | 'replacement' | 'location'> {
  status: Status;
  statusReason?: string;
  /** The hint, for one that was not detected. */
  description?: string;
  coveredBy: string[];
  killedBy: string[];
  testsCompleted: number;
}

export interface Report {
  schema: typeof REPORT_SCHEMA;
  schemaVersion: '2';
  thresholds: { high: number; low: number };
  framework: { name: string; version: string };
  files: Record<string, { language: string; source: string; mutants: ReportedMutant[] }>;
  testFiles: Record<string, { tests: { id: string; name: string; location: { start: Position } }[] }>;
  /** What Stryker's schema has no place for. */
  provewright: {
    /** `of` is the same for the shards of one run. */
    shard?: Shard & { of: string };
    /** Why, by the id of the scenario. */
    setAside: Record<string, string>;
    warnings: string[];
  };
}

/** Those that the report page can colour; it shows any other as plain text. */
const LANGUAGES = {
  typescript: /^[cm]?tsx?$/,
  javascript: /^[cm]?jsx?$/,
  html: /^html?$/,
  python: /^py$/,
  rust: /^rs$/,
};

export function buildReport(ledger: Ledger, found: Found, shard?: Shard): Report {
  const files: Report['files'] = {};
  for (const entry of ledger.entries) {
    const { file } = entry.mutant;
    files[file] ??= { language: languageOf(file), source: found.sources[file]!, mutants: [] };
    files[file].mutants.push(reported(entry, ledger, files[file].source));
  }
  const testFiles: Report['testFiles'] = {};
  for (const { id, title, file, line } of ledger.tests) {
    (testFiles[file] ??= { tests: [] }).tests.push({ id, name: title, location: { start: { line, column: 1 } } });
  }
  const everyMutant = found.mutants.map(({ id, file, location, mutatorName }) => [id, file, location, mutatorName]);
  return {
    schema: REPORT_SCHEMA,
    schemaVersion: '2',
    thresholds: { high: 80, low: 60 },
    framework: { name: 'Provewright', version: manifest.version },
    files,
    testFiles,
    provewright: {
      shard: shard && { ...shard, of: digest(JSON.stringify(everyMutant)) },
      setAside: Object.fromEntries([...ledger.setAside].map(([{ id }, why]) => [id, why])),
      warnings: found.warnings,
    },
  };
}

/** The code that a mutant replaces. */
export function originalOf(source: string, { start, end }: Mutant['location']): string {
  const lines = source.split(/\r\n|[\n\r]/).slice(start.line - 1, end.line);
  lines.push(lines.pop()?.slice(0, end.column - 1) ?? '');
  return lines.join('\n').slice(start.column - 1);
}

function reported(entry: Entry, ledger: Ledger, source: string): ReportedMutant {
  const { id, mutatorName, replacement, location, ignored } = entry.mutant;
  const status = ledger.statusOf(entry);
  const kills = ledger.killsOf(entry);
  const isUndetected = status === 'Survived' || status === 'NoCoverage';
  return {
    id,
    mutatorName,
    replacement,
    location,
    status,
    statusReason: ignored ?? entry.compileError ?? kills[0]?.reason,
    description: isUndetected
      ? hintFor({ status, mutatorName, replacement, original: originalOf(source, location) })
      : undefined,
    coveredBy: ledger
      .coverOf(entry)
      .map((test) => test.id)
      .sort(),
    killedBy: kills.map(({ test }) => test.id),
    testsCompleted: entry.passed.size + entry.kills.length,
  };
}

function languageOf(file: string): string {
  const ending = path.extname(file).slice(1);
  return Object.entries(LANGUAGES).find(([, endings]) => endings.test(ending))?.[0] ?? ending;
}
