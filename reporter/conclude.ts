// The end of a run: classify, write the reports, and say how the run ends.
import path from 'node:path';
import type { FullConfig, FullResult } from '@playwright/test/reporter';
import { makeIgnoredFolder, REPORT_DIR, writeIfChanged } from '../plugin/files';
import { classifyRun } from './classify/classify-run';
import { collect, type Run } from './collect';
import type { ReporterOptions } from './index';
import { renderTerminal } from './render/terminal';

export function conclude(run: Run, options: ReporterOptions): FullResult['status'] {
  const classification = classifyRun(collect(run));
  const folder = path.resolve(run.rootDir, options.outputFolder ?? REPORT_DIR);
  const file = path.join(folder, 'classification.json');
  makeIgnoredFolder(folder);
  writeIfChanged(file, `${JSON.stringify(classification, null, 2)}\n`);
  const stream = stdoutIsTaken(run.config) ? process.stderr : process.stdout;
  stream.write(renderTerminal(classification, path.relative(process.cwd(), file)));
  return run.status === 'passed' && classification.status === 'failed' ? 'failed' : run.status;
}

// A JSON or JUnit report on stdout must stay parseable.
function stdoutIsTaken({ reporter }: FullConfig): boolean {
  return reporter.some(([name, options]) => {
    const toFile = (options as { outputFile?: string } | undefined)?.outputFile;
    return ['json', 'junit'].includes(name) && !toFile;
  });
}
