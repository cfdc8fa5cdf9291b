// An agent's better version of the flows. It sees no code, types no value, and its expectations must be the document's.
import path from 'node:path';
import { z } from 'zod';
import { digest, makeIgnoredFolder, readCache, WORK_DIR, writeIfChanged } from '../../plugin/files';
import { oneLine } from '../../plugin/format/criteria/criterion';
import type { RawMap } from '../../plugin/format/raw';
import { fence, renderPrompt, type Agent } from '../agents';
import { toRaw } from '../import/write-yaml';
import { withAttempts, type Checked } from '../intent/attempts';
import { blindTo } from '../intent/blind';
import { draftMistakes } from '../intent/checks/draft';
import { doubtsIn } from '../intent/checks/grounding';
import type { AppMap } from './app-map';
import { scenarioSteps } from './candidates';
import { describeStep, MOST_STEPS, type Flow } from './flow';
import type { Requirements } from './read-document';

const OUTPUT = 'flows.json';
const STORED = 'provewright.refined-flows.v1';
const LONGEST_LIST = 40_000;

const words = z.string().max(200).transform(oneLine).pipe(z.string().min(1));
const step = z.union([
  z.strictObject({ open: words }),
  z.strictObject({ launch: z.literal(true) }),
  z.strictObject({ press: words }),
  z.strictObject({ send_form: z.literal(true) }),
  z.strictObject({ expect: words, ac: words }),
]);
const answer = z.object({
  flows: z.array(
    z.strictObject({
      draft: z.int(),
      title: words,
      steps: z.array(step).min(1).max(MOST_STEPS),
      risks: z.array(words).max(5).default([]),
    }),
  ),
});

export interface Refinement {
  agent: Agent;
  map: AppMap;
  requirements?: Requirements;
  /** Where the answer is kept, and then the other folders that hold the code. */
  roots: [string, ...string[]];
  secrets: string[];
  signal: AbortSignal;
}

/** The answer is kept, so that a flow's number means the same in the next command. */
export async function refine(drafts: Flow[], refinement: Refinement): Promise<Flow[]> {
  const { agent, map, requirements, roots, secrets, signal } = refinement;
  const listed = (lines: string[]) =>
    lines.length > 0 ? fence(lines.join('\n'), { secrets, limit: LONGEST_LIST }) : 'None.';
  const prompt = renderPrompt(path.join(__dirname, 'prompts/refine.md'), {
    pages: listed(
      map.stops.map(({ page, way, controls }) =>
        JSON.stringify({ page: page.name, way, controls: [...new Set(controls.map(({ label }) => label))] }),
      ),
    ),
    requirements: listed(
      requirements?.passages.map(({ id, title, text }) => `${id ?? title ?? ''}: ${oneLine(text)}`) ?? [],
    ),
    draft: listed(
      drafts.map(({ title, criteria, steps }, index) => JSON.stringify({ draft: index + 1, title, criteria, steps })),
    ),
  });
  const store = path.join(roots[0], WORK_DIR, 'plan.json');
  const stored = readCache<{ schema?: string; prompt?: string }>(store);
  const kept =
    stored?.schema === STORED && stored.prompt === digest(prompt) ? check(stored, drafts, refinement) : undefined;
  if (kept && !kept.mistakes) return kept.value;

  return blindTo(roots, async (room) => {
    const written = () => readCache<object>(path.join(room.cwd, OUTPUT));
    const assignment = {
      ...room,
      secrets,
      signal,
      prompt,
      kind: 'plan',
      doing: 'Refining the flows',
      outputs: [OUTPUT],
    };
    const flows = await withAttempts(agent, { ...assignment, check: () => check(written(), drafts, refinement) });
    makeIgnoredFolder(path.dirname(store));
    writeIfChanged(store, JSON.stringify({ ...answer.parse(written()), schema: STORED, prompt: digest(prompt) }));
    return flows;
  });
}

/** A draft that the agent leaves out stays as it was. */
function check(written: unknown, drafts: Flow[], { map, requirements }: Refinement): Checked<Flow[]> {
  const { data, error } = answer.safeParse(written);
  if (error) return { mistakes: error.issues.map((issue) => `${OUTPUT} at ${issue.path.join('.')}: ${issue.message}`) };
  const starts = new Set([map.start, ...map.stops.flatMap(({ way }) => way?.[0] ?? [])].map(describeStep));
  const intent = { criteria: requirements?.criteria ?? [], questions: [] };
  const mistakes: string[] = [];
  const flows = drafts.map((draft, index): Flow => {
    const better = data.flows.find((one) => one.draft === index + 1);
    if (!better) return draft;
    const { title, steps, risks } = better;
    const wrong = steps.flatMap((one, at) => {
      if ('expect' in one && at > 0)
        return draft.criteria?.includes(one.ac) ? [] : `${one.ac} is not among its draft's criteria`;
      if (('press' in one || 'send_form' in one) && at > 0) return [];
      return starts.has(describeStep(one)) ? [] : `${describeStep(one)} is not how any listed page is reached`;
    });
    if (wrong.length === 0 && steps.some((one) => 'expect' in one)) {
      const scenario = toRaw({ id: `flow-${index + 1}`, steps: scenarioSteps(steps) }) as RawMap;
      wrong.push(...draftMistakes(scenario, intent), ...doubtsIn(scenario, intent).map(({ reason }) => reason));
    }
    mistakes.push(...wrong.map((mistake) => `draft ${index + 1}: ${mistake}`));
    return { ...draft, title, steps, risks };
  });
  return mistakes.length > 0 ? { mistakes } : { value: flows };
}
