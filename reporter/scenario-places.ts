// Puts the YAML's name where reports would show that of the generated spec.
import path from 'node:path';
import type { FullConfig, Suite } from '@playwright/test/reporter';
import { GENERATED_SPEC } from '../plugin/compile/generated-spec';

/** Call it after Playwright has chosen the tests, which under --only-changed needs them to stand in the spec. */
export function showScenarioPlaces(root: Suite, { rootDir }: FullConfig): void {
  for (const file of root.suites.flatMap((project) => project.suites)) {
    if (!GENERATED_SPEC.test(file.title)) continue;
    const tests = file.allTests();
    for (const test of tests) {
      if (GENERATED_SPEC.test(test.location.file) && test.parent.location) test.location = test.parent.location;
    }
    const scenarioFile = tests[0]?.location.file;
    if (!scenarioFile) continue;
    file.title = path.relative(rootDir, scenarioFile);
    file.location = { file: scenarioFile, line: 0, column: 0 };
  }
}
