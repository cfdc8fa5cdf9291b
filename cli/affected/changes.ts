// The files and lines that have changed since a git ref, committed or not.
import path from 'node:path';
import { diffArrays } from 'diff';
import { readIfPresent } from '../../plugin/files';
import { differences, Repository } from './repository';

/** Counted from 1, with both ends. */
export type LineRange = [first: number, last: number];

export interface FileChange {
  /** Relative to `rootDir`, with forward slashes. A renamed file is deleted and added. */
  file: string;
  status: 'added' | 'modified' | 'deleted';
  /** In the file as it is on the disk. Worked out when asked for. */
  lines(): LineRange[];
}

/** Past this many changed lines, a file counts as rewritten. */
const MOST_EDITS = 5000;

export function changesSince(rootDir: string, ref: string): FileChange[] {
  const repository = Repository.of(rootDir);
  const before = repository.treeAt(repository.baseOf(ref));
  const after = repository.treeOnDisk();
  return differences(before, after).map((file) => ({
    file,
    status: !before[file] ? 'added' : after[file] ? 'modified' : 'deleted',
    lines: () =>
      changedLines(
        (before[file] && repository.textOf(before[file])) ?? '',
        readIfPresent(path.join(rootDir, file)) ?? '',
      ),
  }));
}

/** The lines of `after` that are new or edited. Line endings and a BOM make no difference. */
export function changedLines(before: string, after: string): LineRange[] {
  const lines = linesOf(after);
  const parts = diffArrays(linesOf(before), lines, { maxEditLength: MOST_EDITS });
  if (!parts) return lines.length > 0 ? [[1, lines.length]] : [];
  const ranges: LineRange[] = [];
  let next = 1;
  for (const { added, removed, count } of parts) {
    if (added) ranges.push([next, next + count - 1]);
    if (!removed) next += count;
  }
  return ranges;
}

function linesOf(text: string): string[] {
  return text === '' ? [] : text.replace(/^\uFEFF|\r?\n$/g, '').split(/\r?\n/);
}
