// `provewright coverage [SPEC]`
import path from 'node:path';
import { formatProblem } from '../../plugin/format/problem';
import type { Command } from '../command';
import { coverageOf, problemsAround, showCoverage } from '../intent/coverage';
import { takeInventory, type Inventory } from '../intent/inventory';
import { everySpec, openSpec, type Spec } from '../intent/spec';
import { locateProject, shownPath } from '../project/locate';
import { UserError } from '../user-error';

interface Options {
  require?: true;
  code?: true;
}

export default {
  configure: (parser) =>
    parser
      .argument('[spec]', 'an id under specs/, or a path; by default every spec')
      .option('--require', 'fail if a criterion is uncovered or stale, or all its scenarios are skipped')
      .option('--code', 'run the scenarios and write which code each one reaches, as lcov and HTML'),

  async run([given], options) {
    const place = locateProject(options.config);
    if (options.code && (given !== undefined || options.require)) {
      const fix = 'See `provewright coverage --help`.';
      throw new UserError({ code: 'usage', message: '--code takes neither a spec nor --require', fix });
    }
    if (options.code) {
      return (require('../coverage/code-coverage') as typeof import('../coverage/code-coverage')).codeCoverage(place);
    }
    const named = given === undefined ? undefined : openSpec(given, place.rootDir);
    const inventory = await takeInventory(place);
    const specs = named ? [named] : specsOf(inventory);
    const criteria = specs.flatMap((spec) => coverageOf(spec, inventory));
    const problems = [...new Set(specs.flatMap((spec) => problemsAround(spec, inventory)))];
    const gaps = criteria.filter(({ gap }) => gap);
    const ok = problems.length === 0 && !(options.require && gaps.length > 0);

    const shown = (file: string) => shownPath(place.rootDir, file);
    const next = [
      gaps.some(({ candidates }) => candidates.length > 0) &&
        'Candidates count once `provewright promote` activates them.',
      gaps.some(({ status }) => status === 'stale') &&
        'Read each stale scenario against its criterion; then `provewright promote FILE` marks it as up to date.',
    ];
    const blocks = [
      ...problems.map((problem) => formatProblem({ ...problem, file: shown(problem.file) })),
      showCoverage(criteria, shown),
      next.filter(Boolean).join('\n'),
    ];
    return {
      exitCode: ok ? 0 : 1,
      json: { ok, criteria, gaps: gaps.length, problems: problems.map(({ indent, ...problem }) => problem) },
      text: blocks.filter(Boolean).join('\n\n'),
    };
  },
} satisfies Command<Options>;

/** Those under specs/, and those that scenarios cite. */
function specsOf({ rootDir, active }: Inventory): Spec[] {
  const cited = active.flatMap(({ citing = [] }) =>
    citing.flatMap(({ spec }) => (spec ? path.resolve(rootDir, spec) : [])),
  );
  const files = [...new Set([...everySpec(rootDir).map(({ file }) => file), ...cited])].sort();
  if (files.length > 0) return files.map((file) => openSpec(file, rootDir));
  const fix = 'Name a file of criteria, or write one with `provewright intent`.';
  throw new UserError({
    code: 'unknown_spec',
    message: 'there is no spec under specs/, and no scenario cites one',
    fix,
  });
}
