// The tests that a project has now, as Playwright lists them.
import path from 'node:path';
import { makeTempFolder, removeFolder } from '../../plugin/drivers/exec/watchdog';
import { readCache } from '../../plugin/files';
import { findCases } from '../exec/find-cases';
import { loadConfig } from '../exec/load-config';
import { runAdapted } from '../project/adapted-run';
import { notWrapped } from '../project/inspect';
import { configFailed } from '../project/load-error';
import type { ProjectPlace } from '../project/locate';
import { listedCase } from './listed-test';
import type { Listing } from './listing';

/** Without those that are skipped or manual. */
export async function listTests(place: ProjectPlace): Promise<Listing> {
  if (!place.configFile) {
    const { cases, problems } = await findCases(place, {});
    const tests = cases.filter(({ skip, manual }) => skip === undefined && manual === undefined).map(listedCase);
    return { tests, errors: problems.map(({ file, message }) => `${file}: ${message}`) };
  }
  const folder = makeTempFolder('list');
  const answer = path.join(folder, 'listing.json');
  try {
    const run = { module: require.resolve('./listing'), given: answer, args: ['--list'] };
    const { stderr, exitCode } = await runAdapted(place, run);
    const listing = readCache<Listing>(answer);
    if (listing) return listing;
    if (!(await loadConfig(place)).wrapped) throw notWrapped(place);
    throw configFailed(place.configFile, stderr || `Playwright ended with code ${exitCode}`);
  } finally {
    removeFolder(folder);
  }
}
