// The criteria that a scenario cites: whether its spec has them, and whether they still say what they did.
import { relativePath } from '../files';
import { besideSpec } from '../format/criteria/answers';
import { SHAPES, UnreadableCriteria, type Criterion } from '../format/criteria/criterion';
import { readCriteria } from '../format/criteria/read';
import { isStampOf, restsOnAnswers, successorOf } from '../format/criteria/stamp';
import type { Path } from '../format/raw';
import type { Scenario } from '../format/scenario';
import type { Mistake, Source } from '../format/source';
import { suggest } from '../format/suggest';
import type { Compilation } from './compilation';
import type { PlannedTest } from './plan';

export interface Citation {
  id: string;
  source: Source;
  at: Path;
}

interface CitedSpec {
  /** Undefined where the scenario names none, or one that is missing. */
  file: string | undefined;
  source: Source;
  at: Path;
  stamps: Scenario['ac_hash'];
}

export function resolveCitations(
  citations: Citation[],
  spec: CitedSpec,
  compilation: Compilation,
): Pick<PlannedTest, 'criteria' | 'stale' | 'quoted'> {
  const all = citations.length > 0 ? criteriaIn(spec, compilation) : undefined;
  if (!all) return { criteria: [...new Set(citations.map(({ id }) => id))] };

  const cited = new Set<Criterion>();
  const stale = new Set<string>();
  for (const { id, source, at } of citations) {
    const stamp = stampFor(id, spec.stamps);
    const criterion = all.find((one) => one.id === id) ?? (stamp === undefined ? undefined : successorOf(stamp, all));
    if (!criterion) source.report(at, unknown(id, all, relativePath(compilation.settings.rootDir, spec.file!)));
    else cited.add(criterion);
    if (criterion && stamp !== undefined && !isStampOf(stamp, criterion)) stale.add(criterion.id);
    // If the answers that it rests on are missing, the plan is made anew when they are back.
    if (stamp !== undefined && restsOnAnswers(stamp)) {
      compilation.needs.add(relativePath(compilation.settings.rootDir, besideSpec(spec.file!, 'questions.json')));
    }
  }
  const quoting = [...cited].filter(({ quoted }) => quoted.length > 0);
  return {
    criteria: [...cited].map(({ id }) => id),
    ...(stale.size > 0 && { stale: [...stale] }),
    ...(quoting.length > 0 && { quoted: Object.fromEntries(quoting.map(({ id, quoted }) => [id, quoted])) }),
  };
}

function criteriaIn({ file, source, at }: CitedSpec, compilation: Compilation): Criterion[] | undefined {
  if (file === undefined) return undefined;
  const name = relativePath(compilation.settings.rootDir, file);
  try {
    const read = compilation.specs.get(name) ?? readCriteria(file);
    compilation.specs.set(name, read);
    return read.criteria;
  } catch (error) {
    if (!(error instanceof UnreadableCriteria)) throw error;
    const place = [name, error.line].filter(Boolean).join(':');
    return void source.report(at, { code: 'unreadable_file', message: `${place}: ${error.message}`, fix: error.fix });
  }
}

/** One value that is not a map stands for every criterion. */
function stampFor(id: string, stamps: Scenario['ac_hash']): string | undefined {
  if (stamps === undefined || stamps === null) return undefined;
  if (typeof stamps !== 'object' || Array.isArray(stamps)) return String(stamps);
  return Object.hasOwn(stamps, id) ? String(stamps[id]) : undefined;
}

function unknown(id: string, all: Criterion[], spec: string): Mistake {
  const code = 'unknown_criterion';
  if (all.length === 0) return { code, message: `${spec} has no criteria, so none is \`${id}\``, fix: SHAPES };
  const ids = all.map((one) => one.id);
  // One digit apart is another criterion, and no slip of the hand.
  const digits = (text: string) => text.match(/\d+/g)?.map(Number).join();
  const alike = ids.filter((one) => digits(one) === digits(id) || digits(one) === undefined);
  const sharers = ids.filter((one) => one.endsWith(`/${id}`) || one.startsWith(`${id}-`));
  const listed = ids.length <= 12 ? `It has: ${ids.join(', ')}.` : `\`provewright coverage ${spec}\` lists its ids.`;
  const near = suggest(id, alike)?.match(/^Did .*/)?.[0];
  const fix =
    sharers.length > 1 ? `Several criteria go by that; cite one of: ${sharers.join(', ')}.` : (near ?? listed);
  return { code, message: `${spec} has no criterion \`${id}\``, fix };
}
