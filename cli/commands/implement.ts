// `provewright implement SPEC`: from a spec to a verified change on a branch, ending in `verify`'s report.
import path from 'node:path';
import { makeIgnoredFolder, REPORT_DIR, writeIfChanged } from '../../plugin/files';
import { AGENT_FLAG } from '../agents';
import type { Command } from '../command';
import { failOnInterrupt } from '../exec/interrupt';
import { NOTHING_YET, type ImplementReport } from '../implement/report';
import { findSpec } from '../intent/spec';
import { locateProject, type ProjectPlace } from '../project/locate';
import { describeError, formatError, UserError } from '../user-error';
import { EXIT_CODES } from '../verify/report';

const HELP = `
The spec needs a goal, a done condition, a scope and a way to verify it. An agent makes the change in a
git worktree, and repairs it at most three times. Your checkout is not changed.
Prints the report of \`verify\`: DONE or DONE_WITH_CONCERNS (exit 0, with a branch), BLOCKED (1) or NEEDS_CONTEXT (2).`;

export default {
  configure: (parser) =>
    parser
      .argument('<spec>', 'an id under specs/, or the path of a file')
      .option(...AGENT_FLAG)
      .addHelpText('after', HELP),

  async run([given], { config, agent }) {
    const place = locateProject(config);
    const spec = findSpec(given!, place.rootDir);
    const report = await reportOn(spec, place, agent).catch(couldNotRun);
    const text = JSON.stringify(report, null, 2);
    makeIgnoredFolder(path.join(place.rootDir, REPORT_DIR));
    writeIfChanged(path.join(place.rootDir, REPORT_DIR, 'implement.json'), `${text}\n`);
    const branch = report.branch ? howToTake(report.branch, spec.file, place.rootDir) : '';
    process.stderr.write(`${report.status}: ${report.summary}\n${branch}`);
    return { exitCode: EXIT_CODES[report.status], json: report, text };
  },
} satisfies Command<{ agent?: string }>;

async function reportOn(
  spec: ReturnType<typeof findSpec>,
  place: ProjectPlace,
  agent?: string,
): Promise<ImplementReport> {
  const { readBrief } = require('../implement/brief') as typeof import('../implement/brief');
  const brief = readBrief(spec, place.rootDir);
  const { needs, questions } = brief;
  if (needs.length > 0) return { ...NOTHING_YET, summary: `the spec lacks ${needs.join('; ')}`, needs, questions };
  if (brief.scope.paths.length === 0) process.stderr.write('The scope names no path, so only the agent keeps to it.\n');
  const { implement } = require('../implement/implement') as typeof import('../implement/implement');
  return failOnInterrupt((signal) => implement(place, brief, agent, signal));
}

/** An orchestrator reads one kind of report, whatever happened. */
function couldNotRun(error: unknown): ImplementReport {
  if (!(error instanceof UserError) || error.details.code === 'usage') throw error;
  const { details } = error;
  const report = { ...NOTHING_YET, summary: describeError(details), error: formatError(details) };
  if (details.code === 'interrupted') return { ...report, status: 'BLOCKED', tried: [], changes_so_far: [] };
  return { ...report, needs: [details.fix ?? details.message], questions: [], setup_gap: details };
}

/** Git will not merge a file over an uncommitted one, even an equal one. */
function howToTake(branch: string, specFile: string, rootDir: string): string {
  const { tryGit } = require('../git') as typeof import('../git');
  const isUncommitted = tryGit(rootDir, 'status', '--porcelain', '--untracked-files=all', '--', specFile);
  const first = isUncommitted ? 'The branch holds the spec too, so first stash or remove your uncommitted copy.\n' : '';
  return `${first}To take it: git merge ${branch}\n`;
}
