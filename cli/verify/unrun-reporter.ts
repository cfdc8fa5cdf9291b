// Names the tests that a run skipped, which classification.json only counts.
import fs from 'node:fs';
import type { Reporter, Suite } from '@playwright/test/reporter';

export const UNRUN_FILE = 'PROVEWRIGHT_UNRUN_FILE';

export default class UnrunReporter implements Reporter {
  private suite: Suite | undefined;

  printsToStdio(): boolean {
    return false;
  }

  onBegin(_: unknown, suite: Suite): void {
    this.suite = suite;
  }

  onEnd(): void {
    const skipped = (this.suite?.allTests() ?? []).filter(({ expectedStatus }) => expectedStatus === 'skipped');
    const lines = skipped.map(({ title, annotations }) => {
      const why = annotations.find(({ type }) => type === 'skip' || type === 'fixme')?.description ?? '';
      const kind = why.startsWith('manual: ') ? 'manual' : 'skipped';
      return [kind, title, why.replace(/^manual: /, '')].filter(Boolean).join(': ');
    });
    fs.writeFileSync(process.env[UNRUN_FILE]!, JSON.stringify([...new Set(lines)]));
  }
}
