// Writes coverage as lcov, HTML and Istanbul's JSON: that of the whole run, and that of each test.
import fs from 'node:fs';
import path from 'node:path';
import { createCoverageMap, type CoverageMap } from 'istanbul-lib-coverage';
import { createContext } from 'istanbul-lib-report';
import { create } from 'istanbul-reports';
import { digest, REPORT_DIR, writeIfChanged } from '../../plugin/files';
import type { ListedTest } from '../affected/listed-test';

export const COVERAGE_DIR = `${REPORT_DIR}/coverage`;

export class Reports {
  readonly total = createCoverageMap();
  private readonly folder: string;
  private readonly tests: object[] = [];

  constructor(private readonly rootDir: string) {
    this.folder = path.join(rootDir, COVERAGE_DIR);
    fs.rmSync(this.folder, { recursive: true, force: true });
  }

  /** Without a test, for what ran outside all of them. */
  add(coverage: CoverageMap, test?: ListedTest): void {
    if (test) {
      const { project, file, line, title, id, key } = test;
      const map = `scenarios/${digest(key).slice(0, 16)}.json`;
      writeIfChanged(path.join(this.folder, map), JSON.stringify(coverage));
      this.tests.push({ project, file, line, title, id, map });
    }
    this.total.merge(coverage);
  }

  finish(): void {
    const index = { schema: 'provewright.coverage-index.v1', scenarios: this.tests };
    writeIfChanged(path.join(this.folder, 'scenarios.json'), JSON.stringify(index, null, 2));
    const context = createContext({ dir: this.folder, coverageMap: this.total });
    create('lcovonly', { projectRoot: this.rootDir }).execute(context);
    create('json').execute(context);
    create('html').execute(context);
  }
}
