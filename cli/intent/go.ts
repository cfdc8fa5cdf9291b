// What `go` does in the loop's working copy before the loop starts: from a spec to the branch's first commit.
import fs from 'node:fs';
import path from 'node:path';
import { CANDIDATE, readIfPresent, relativePath } from '../../plugin/files';
import { requireAgent } from '../agents';
import { gitList } from '../git';
import type { WorkingCopy } from '../loop/working-copy';
import { SCENARIO } from '../project/yaml-files';
import { UserError } from '../user-error';
import { withRecommended } from './answers';
import { Rejected } from './attempts';
import { coverageOf, showCoverage, type CoverageRow } from './coverage';
import { folderFor, generate, intentFor, showGenerated } from './generate/generate';
import { isSameFile, secretsOf, takeInventory, type Inventory } from './inventory';
import { askToConfirm, promote, showPromotions, type Promotion } from './promote';
import { answerOf, isOpen, readQuestions, writeQuestions } from './questions';
import { filesOf, openSpec, type Spec } from './spec';
import { confirm } from '../terminal';

export interface GoOptions {
  auto?: boolean;
  agent?: string | false;
  as?: string;
  signal: AbortSignal;
}

export interface Prepared {
  /** The questions that `--auto` answered. */
  recommended: { id: string; question: string; answer: string }[];
  promotions: Promotion[];
  coverage: CoverageRow[];
}

/** The spec's files, and the scenarios and candidates for it that are not committed either. */
export function filesToTake(spec: Spec, rootDir: string): string[] {
  const namesSpec = (file: string) => readIfPresent(file)?.includes(relativePath(path.dirname(file), spec.file));
  const uncommitted = uncommittedIn(rootDir)
    .filter((name) => (SCENARIO.test(name) || CANDIDATE.test(name)) && !name.includes('node_modules/'))
    .map((name) => path.join(rootDir, name));
  return [...filesOf(spec).filter((file) => fs.existsSync(file)), ...uncommitted.filter(namesSpec)];
}

/** New, staged or edited, and relative to `rootDir`. `only` narrows it to some files. */
export function uncommittedIn(rootDir: string, only: string[] = []): string[] {
  return [
    ...gitList(rootDir, 'ls-files', '--others', '--exclude-standard', '--', ...only),
    ...gitList(rootDir, 'diff', '--name-only', '--relative', 'HEAD', '--', ...only),
  ];
}

export async function prepareSpec(
  copy: WorkingCopy,
  given: Spec,
  taken: string[],
  options: GoOptions,
): Promise<Prepared> {
  const { place } = copy;
  const spec = openSpec(copy.inCopy(given.file), place.rootDir);
  const recommended = options.auto ? takeRecommended(spec) : [];
  for (const { id } of recommended) console.error(`Taking the recommended answer to ${id}`);
  const proposed = await withCandidates(copy, spec, options);

  const promotions: Promotion[] = [];
  const own = proposed.candidates.filter(({ sources }) =>
    sources.some((name) => isSameFile(name, spec.file, place.rootDir)),
  );
  for (const one of own) promotions.push(await promote(one, proposed, options.auto ? () => false : askToConfirm));
  const coverage = coverageOf(spec, promotions.length > 0 ? await takeInventory(place) : proposed);
  console.error([showPromotions(promotions, String), showCoverage(coverage, String)].filter(Boolean).join('\n\n'));

  // By name, since reading the pages has started the product, which may have left files of its own.
  const written = promotions.flatMap(({ file, to = file }) => [file, to]).map((name) => path.join(place.rootDir, name));
  const files = [...taken.map((file) => copy.inCopy(file)), ...written].map((file) => relativePath(copy.top, file));
  const answers = recommended.map(({ id }) => id).join(', ');
  const body = answers && `\n\nNo person has answered ${answers}: the recommended answers were taken.`;
  copy.commit(`Add scenarios for ${spec.id}${body}`, files);

  if (coverage.every(({ scenarios }) => scenarios.length === 0))
    throw stopped(copy, 'nothing_to_run', 'no scenario could be promoted');
  const goesOn = options.auto || (await confirm('Run these scenarios, and fix what fails?', true));
  if (!goesOn) throw stopped(copy, 'declined', 'nothing was run or fixed');
  return { recommended, promotions, coverage };
}

function takeRecommended({ questionsFile }: Spec): Prepared['recommended'] {
  const before = readQuestions(questionsFile);
  const questions = withRecommended(before);
  const taken = questions.filter((_, index) => isOpen(before[index]!));
  if (taken.length > 0) writeQuestions(questionsFile, questions);
  return taken.map((one) => ({ id: one.id, question: one.question, answer: answerOf(one)! }));
}

async function withCandidates(
  copy: WorkingCopy,
  spec: Spec,
  { agent: flag, as, signal }: GoOptions,
): Promise<Inventory> {
  const { place } = copy;
  const inventory = await takeInventory(place);
  refuseStale(coverageOf(spec, inventory));
  const intent = intentFor(spec, inventory);
  if (intent.criteria.length === 0) return inventory;
  if (flag === false) {
    const message = `${intent.criteria.map(({ id }) => id).join(', ')} has no scenario, and only an agent can write one`;
    throw new UserError({ code: 'usage', message, fix: 'Leave --no-agent out, or write the scenarios first.' });
  }
  const generated = await generate({
    place,
    spec,
    intent,
    signal,
    folder: folderFor(spec, inventory),
    agent: requireAgent({ flag, option: inventory.config.options.agent }),
    browser: { as },
    hidden: [copy.checkout.top],
    secrets: [...copy.secrets, ...secretsOf(inventory)],
  });
  console.error(showGenerated(generated, String));
  return takeInventory(place);
}

/** A stale scenario may contradict its successor, and then every right fix would be refused for breaking it. */
function refuseStale(coverage: CoverageRow[]): void {
  const stale = coverage.flatMap(({ id, scenarios }) =>
    scenarios.filter(({ status }) => status === 'stale').map(({ file }) => `${file} (${id})`),
  );
  if (stale.length === 0) return;
  throw new UserError({
    code: 'stale_scenarios',
    message: `a criterion or an answer has changed since these were written: ${[...new Set(stale)].join(', ')}`,
    fix: 'Correct each and run `provewright promote FILE`; or remove it and commit that, and `go` writes a new one.',
  });
}

/** What an agent has written is kept, for a person to read or to go on from. */
function stopped(copy: WorkingCopy, code: string, message: string): Rejected {
  copy.publish();
  const fix = copy.published && `What was written is on ${copy.branch}; --resume goes on from there.`;
  return new Rejected({ code, message, fix });
}
