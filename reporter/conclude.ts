// The end of a run: classify, write the reports, and say how the run ends.
import path from 'node:path';
import type { FullConfig, FullResult } from '@playwright/test/reporter';
import { makeIgnoredFolder, writeIfChanged } from '../plugin/files';
import type { Classification, Failure } from './classification-schema';
import { classifyRun } from './classify/classify-run';
import type { Attempt } from './classify/outcome';
import { collect, type Run } from './collect';
import { mergeMemory } from './merge-memory';
import { renderAnnotations } from './render/github';
import { renderHtml } from './render/html';
import { renderMarkdown } from './render/markdown';
import { renderTerminal } from './render/terminal';

export function conclude(run: Run, folder: string): FullResult['status'] {
  const { classification, attempts } = classifyRun(collect(run));
  if (run.isMerge) mergeMemory(run.suite, run.rootDir);
  writeReports(classification, attempts, folder);

  const stream = stdoutIsTaken(run.config) ? process.stderr : process.stdout;
  // A shard's failures are annotated once, after the merge.
  if (process.env.GITHUB_ACTIONS === 'true' && !run.config.shard) {
    stream.write(
      renderAnnotations(classification, path.relative(process.env.GITHUB_WORKSPACE ?? process.cwd(), run.rootDir)),
    );
  }
  stream.write(`\n${renderTerminal(classification, path.relative(process.cwd(), folder))}\n`);
  return finalStatus(run, classification);
}

export function writeReports(classification: Classification, attempts: Map<Failure, Attempt>, folder: string): void {
  makeIgnoredFolder(folder);
  writeIfChanged(path.join(folder, 'index.html'), renderHtml(classification, attempts));
  writeIfChanged(path.join(folder, 'summary.md'), renderMarkdown(classification));
  writeIfChanged(path.join(folder, 'classification.json'), `${JSON.stringify(classification, null, 2)}\n`);
}

function finalStatus({ status, config }: Run, { ok, failures, counts }: Classification): FullResult['status'] {
  // Without a failure of ours to go by, Playwright's own word stands: --pass-with-no-tests, for one.
  if (failures.length === 0 || (status !== 'passed' && status !== 'failed')) return status;
  const flakyFails = config.failOnFlakyTests && counts.flaky > 0;
  return ok && !flakyFails && (status === 'passed' || failures.length > counts.flaky) ? 'passed' : 'failed';
}

// A JSON or JUnit report on stdout must stay parseable.
function stdoutIsTaken({ reporter }: FullConfig): boolean {
  return reporter.some(([name, options]) => {
    const toFile = (options as { outputFile?: string } | undefined)?.outputFile;
    return ['json', 'junit'].includes(name) && !toFile;
  });
}
