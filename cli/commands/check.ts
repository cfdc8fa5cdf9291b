// `provewright check [files...]`
import type { Command } from '../command';
import { checkFiles } from '../project/check-files';
import { findingsOutcome } from '../project/findings';

export default {
  configure: (parser) =>
    parser
      .argument('[files...]', 'scenario files, flows or folders; the whole project by default')
      .option('--strict', 'fail on a warning too, such as a file that no project runs'),

  async run(files, { config, strict }) {
    const findings = await checkFiles(files, config);
    return findingsOutcome(findings, { strict, expectsScenarios: files.length === 0 || findings.files.length === 0 });
  },
} satisfies Command<{ strict?: boolean }>;
