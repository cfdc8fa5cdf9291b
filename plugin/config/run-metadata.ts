// What the reporter must know of a run even after merge-reports, which keeps little of a config but its metadata.
import path from 'node:path';
import type { Metadata, PlaywrightTestConfig } from '@playwright/test';
import type { FailOn } from '../classes';
import { relativePath } from '../files';
import type { Invocation } from './invocation';
import type { ProvewrightOptions } from './options';

interface RunNote {
  /** From Playwright's `rootDir` to the config's folder. */
  toConfig: string;
  failOn?: FailOn[];
}

// A key for each shard, since merging keeps only the last value of a key.
const SHARD_KEY = /^provewright shard (\d+)\/(\d+)$/;

export function runMetadata(
  config: PlaywrightTestConfig,
  { failOn }: ProvewrightOptions,
  invocation: Invocation,
): Metadata {
  const { rootDir, shard = config.shard && `${config.shard.current}/${config.shard.total}` } = invocation;
  const note: RunNote = { toConfig: relativePath(path.resolve(rootDir, config.testDir ?? '.'), rootDir), failOn };
  return { provewright: note, ...(shard && { [`provewright shard ${shard}`]: rootDir + path.sep }) };
}

export function readRunMetadata(
  metadata: Metadata,
): Partial<RunNote> & { missingShards: string[]; shardRoots: string[] } {
  const seen = Object.keys(metadata).flatMap((key) => {
    const [, current, total] = SHARD_KEY.exec(key) ?? [];
    return total
      ? [{ name: `${Number(current)}/${Number(total)}`, total: Number(total), root: String(metadata[key]) }]
      : [];
  });
  const due = [...new Set(seen.map(({ total }) => total))].flatMap((total) =>
    Array.from({ length: total }, (_, index) => `${index + 1}/${total}`),
  );
  return {
    ...(metadata.provewright as RunNote | undefined),
    shardRoots: seen.map(({ root }) => root),
    missingShards: due.filter((name) => !seen.some((shard) => shard.name === name)),
  };
}
