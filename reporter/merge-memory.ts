// After merge-reports: the shards' memories, as one.
import path from 'node:path';
import type { Suite } from '@playwright/test/reporter';
import { MEMORY_ATTACHMENT } from '../plugin/evidence/attachments';
import { memoryPath, readMemory } from '../plugin/evidence/memory';
import { makeIgnoredFolder, WORK_DIR, writeIfChanged } from '../plugin/files';

export function mergeMemory(suite: Suite, rootDir: string): void {
  makeIgnoredFolder(path.join(rootDir, WORK_DIR));
  for (const { results } of suite.allTests()) {
    const file = results.at(-1)?.attachments.find(({ name }) => name === MEMORY_ATTACHMENT)?.path;
    const memory = file === undefined ? undefined : readMemory(file);
    if (memory) writeIfChanged(memoryPath(rootDir, memory.id), JSON.stringify(memory));
  }
}
