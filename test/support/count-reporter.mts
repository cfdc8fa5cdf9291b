// Writes the run's counts where .ci/run can read them.
import fs from 'node:fs';

export default class CountReporter {
  onTestRunEnd(modules, errors) {
    if (!process.env.TEST_COUNTS_FILE) return;
    const states = modules.flatMap((module) => [...module.children.allTests()].map((test) => test.result().state));
    const count = (state) => states.filter((one) => one === state).length;
    const brokenFiles = modules.filter(
      (module) => module.state() === 'failed' && ![...module.children.allTests('failed')].length,
    );
    const failed = count('failed') + errors.length + brokenFiles.length;
    const skipped = count('skipped') ? `, ${count('skipped')} skipped` : '';
    fs.writeFileSync(process.env.TEST_COUNTS_FILE, `${count('passed')} passed, ${failed} failed${skipped}\n`);
  }
}
