// The only reporter of an errand: passes the job's progress on, and notes what kept the job from running.
import fs from 'node:fs';
import path from 'node:path';
import type { Reporter, TestCase, TestError, TestResult } from '@playwright/test/reporter';
import { currentErrand } from '../../plugin/config/errand';
import { FILES, PROGRESS } from './job';

export default class ErrandReporter implements Reporter {
  private readonly errors: string[] = [];

  onStdOut(chunk: string | Buffer): void {
    if (String(chunk).startsWith(PROGRESS)) process.stdout.write(chunk);
  }

  onError({ message, value }: TestError): void {
    this.errors.push(message ?? value ?? '');
  }

  onTestEnd(test: TestCase, { error }: TestResult): void {
    if (!error) return;
    const isErrand = test.title.startsWith('errand ');
    this.onError({ message: (isErrand ? '' : `the setup "${test.title}" failed: `) + (error.message ?? error.value) });
  }

  onEnd(): void {
    fs.writeFileSync(path.join(currentErrand()!.folder, FILES.errors), JSON.stringify(this.errors));
  }
}
