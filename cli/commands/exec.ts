// `provewright exec`: runs exec and command cases without starting Playwright.
import fs from 'node:fs';
import path from 'node:path';
import { formatDuration } from '../../plugin/format/duration';
import type { Command } from '../command';
import { execReport, nameOf, showReport } from '../exec/exec-report';
import { findCases } from '../exec/find-cases';
import { untilInterrupted } from '../exec/interrupt';
import { runCases, type CaseResult } from '../exec/run-cases';
import { locateProject } from '../project/locate';
import { UserError } from '../user-error';

interface Options {
  all?: true;
  file?: string[];
  case?: string[];
  jobs?: string;
}

const more = (value: string, earlier: string[] = []) => [...earlier, value];

export default {
  configure: (parser) =>
    parser
      .option('--all', "run all of the project's cases")
      .option(
        '--file <path>',
        'run the cases of a scenario file or a qamesh test-scenarios file; may be repeated',
        more,
      )
      .option('--case <id>', 'run only the case with this id; may be repeated', more)
      .option('-j, --jobs <count>', 'how many cases run at once (default: one more than there are cores)'),

  async run(_, { all, file, case: ids, jobs, config }) {
    if (Boolean(all) === Boolean(file ?? ids)) throw usage('give --all, or else --file, --case or both');
    if (jobs !== undefined && !/^[1-9]\d*$/.test(jobs)) throw usage('--jobs takes a whole number, 1 or more');
    const found = await findCases(locateProject(config), { files: file?.map(existingFile), ids });
    if (found.cases.length + found.problems.length === 0) {
      const fix = 'Give a scenario `exec:` or `command:`. Browser scenarios run with `npx playwright test`.';
      throw new UserError({ code: 'no_cases', message: 'no exec or command case was found', fix });
    }
    const options = { jobs: jobs === undefined ? undefined : Number(jobs), onResult: showProgress };
    const report = execReport(
      await untilInterrupted((signal) => runCases(found, { ...options, signal })),
      found.problems,
    );
    return { exitCode: report.exit_code, json: report, text: showReport(report) };
  },
} satisfies Command<Options>;

function showProgress(result: CaseResult): void {
  const mark = result.status === 'passed' ? 'ok  ' : 'FAIL';
  process.stderr.write(`${mark} ${nameOf(result)} (${formatDuration(result.duration_ms)})\n`);
}

function existingFile(name: string): string {
  if (fs.existsSync(name) && fs.statSync(name).isFile()) return path.resolve(name);
  const fix = '--file takes a scenario file, from the working folder.';
  throw new UserError({ code: 'missing_file', file: name, message: 'there is no such file', fix });
}

function usage(message: string): UserError {
  return new UserError({ code: 'usage', message, fix: 'See `provewright exec --help`.' });
}
