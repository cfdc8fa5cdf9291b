// `provewright discover`: baseline candidates from a crawl.
import { readIfPresent, writeIfChanged } from '../../plugin/files';
import { browse, type BrowseOptions } from '../browse/browse';
import { addBrowseOptions, wholeNumber } from '../browse/options';
import type { Command } from '../command';
import { baselineText } from '../discover/baseline';
import type { Crawl, CrawlRequest } from '../discover/crawl';
import { loadConfig } from '../exec/load-config';
import { checkId, destination, OUT_HELP, refuseToReplace } from '../import/destination';
import { isAsWritten } from '../import/edit-stamp';
import { counted } from '../project/findings';
import { locateProject, shownPath } from '../project/locate';
import { UserError } from '../user-error';

type Options = BrowseOptions & CrawlRequest & { id?: string; out?: string; force?: true };

const MOST_LISTED = 20;

export default {
  configure: (parser) =>
    addBrowseOptions(parser)
      .option('--max-pages <count>', 'stop after this many pages', wholeNumber(1, 2000), 20)
      .option('--workers <count>', 'how many pages to open at once', wholeNumber(1, 32), 4)
      .option('--id <id>', 'the name of the file (default: baseline, or baseline-ROLE)')
      .option('--out <path>', OUT_HELP)
      .option('--force', 'replace a file that has been edited'),

  async run(_, options) {
    const { origin, maxPages, workers, as: role, force } = options;
    const place = locateProject(options.config);
    const name = checkId(options.id ?? (role ? `baseline-${role.replace(/[^\p{L}\p{N}]+/gu, '-')}` : 'baseline'));
    const file = destination(options.out, place.rootDir, await loadConfig(place)).fileFor(name, true);
    if (!force && !isAsWritten(readIfPresent(file) ?? '')) refuseToReplace(file);

    const request = { origin, maxPages, workers };
    const crawl = await browse<CrawlRequest, Crawl>(place, require.resolve('../discover/crawl'), request, options);
    const { pages, leftOut, folded, unvisited, metSignIn } = crawl;
    if (pages.length === 0) throw new UserError({ code: 'unreachable', message: 'no page was the same on two visits' });
    writeIfChanged(file, baselineText(crawl, role));

    const broken = leftOut.filter(({ isBroken }) => isBroken);
    const skipped = leftOut.filter(({ isBroken }) => !isBroken);
    const shown = shownPath(file);
    const lines = [
      `${counted(pages.length, 'page')} of ${crawl.origin} -> ${shown}`,
      ...listed('Broken links', broken),
      ...listed('Left out', skipped),
      folded > 0 && `${counted(folded, 'link')} led to a kind of page that is in it already.`,
      unvisited > 0 && `${counted(unvisited, 'page')} not visited: raise --max-pages.`,
      metSignIn && !role && 'Some pages ask for a sign-in: see them with --as ROLE.',
      /\.candidate\./.test(file) && `A candidate does not run until you activate it: npx provewright promote ${shown}`,
    ];
    const entry = ({ path, from, reason }: Crawl['leftOut'][number]) => ({ path, from: from ?? null, reason });
    const json = {
      file: shown,
      origin: crawl.origin,
      pages: pages.map(({ path, outline }) => ({ path, title: outline.title ?? null, checks: outline.parts })),
      broken: broken.map(entry),
      left_out: skipped.map(entry),
      folded,
      unvisited,
    };
    return { exitCode: 0, json, text: lines.filter(Boolean).join('\n') };
  },
} satisfies Command<Options>;

function listed(heading: string, links: Crawl['leftOut']): string[] {
  const lines = links.map(({ path, from, reason }) => `  ${path}: ${reason}${from ? ` (on ${from})` : ''}`);
  const more = lines.length > MOST_LISTED ? [`  and ${lines.length - MOST_LISTED} more; --json lists all`] : [];
  return lines.length > 0 ? [`${heading}:`, ...lines.slice(0, MOST_LISTED), ...more] : [];
}
