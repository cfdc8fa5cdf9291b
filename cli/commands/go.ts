// `provewright go [SPEC]`: from criteria to a branch on which they hold.
import { oneLine } from '../../plugin/format/criteria/criterion';
import type { Command, Outcome } from '../command';
import { failOnInterrupt } from '../exec/interrupt';
import { showOpenQuestions } from '../intent/answers';
import { asOutcome } from '../intent/attempts';
import { bringBackScenarios } from '../intent/bring-back';
import { filesToTake, prepareSpec, uncommittedIn, type Prepared } from '../intent/go';
import { isOpen, readQuestions } from '../intent/questions';
import { openSpec, type Spec } from '../intent/spec';
import { hasTerminal } from '../terminal';
import { findCheckout } from '../loop/checkout';
import { runLoop, type LoopOptions } from '../loop/loop';
import { addLoopOptions, type LoopFlags } from '../loop/options';
import { loopOutcome } from '../loop/outcome';
import { setEnvironment, type WorkingCopy } from '../loop/working-copy';
import { locateProject, shownPath, type ProjectPlace } from '../project/locate';
import { UserError } from '../user-error';

interface Options extends LoopFlags {
  auto?: true;
  as?: string;
}

const HELP = `
Generates scenarios for the criteria that have none, promotes them, and runs the loop. All of it happens in
a git worktree, and ends on provewright/loop/<run-id>. Your checkout is not changed.
Exits as \`loop\` does, and with 1 if a criterion is left without a scenario.`;

export default {
  configure: (parser) =>
    addLoopOptions(
      parser
        .argument('[spec]', 'an id under specs/, or a path; without one, the loop runs on the scenarios that exist')
        .option('--auto', 'ask nothing, and take the recommended answer to each open question')
        .option('--as <role>', 'read the pages signed in with this role'),
    ).addHelpText('after', HELP),

  run([given], { config, ...flags }) {
    const place = locateProject(config);
    return asOutcome(
      failOnInterrupt((signal) =>
        given === undefined ? goOn(place, { ...flags, signal }) : goFrom(given, place, { ...flags, signal }),
      ),
    );
  },
} satisfies Command<Options>;

async function goOn(place: ProjectPlace, options: LoopOptions): Promise<Outcome> {
  const [outcome, from] = await loopAfter(place, options, bringBackScenarios);
  const text = [from && `The scenarios come from ${from}.`, outcome.text].filter(Boolean).join('\n\n');
  return { ...outcome, json: { ...outcome.json, scenarios_from: from ?? null }, text };
}

async function goFrom(given: string, place: ProjectPlace, options: Options & LoopOptions): Promise<Outcome> {
  const spec = openSpec(given, place.rootDir);
  if (!options.auto) requirePerson(spec, given);
  findCheckout(place.rootDir);
  const takeAlong = filesToTake(spec, place.rootDir);
  const [outcome, prepared] = await loopAfter(place, { ...options, takeAlong }, (copy) =>
    prepareSpec(copy, spec, takeAlong, options),
  );

  const { recommended, promotions, coverage } = prepared;
  const gaps = coverage.filter(({ gap }) => gap).map(({ id }) => id);
  const held = promotions.filter(({ status }) => status === 'held');
  const exitCode = outcome.exitCode || (gaps.length > 0 ? 1 : 0);
  const criteria = coverage.map(({ id, text, gap, scenarios }) => ({
    id,
    text,
    gap,
    scenarios: scenarios.map(({ file }) => file),
  }));
  const promoted = promotions.flatMap(({ to }) => to ?? []);
  const inTheWay = uncommittedIn(place.rootDir, takeAlong).filter(
    (name) => !promotions.some(({ file, to }) => to && file === name),
  );
  const blocks = [
    outcome.text,
    showRecommended(prepared),
    held.map(({ file, code }) => `Left as a candidate (${code}): ${file}`).join('\n'),
    gaps.length > 0 && `NOT PROVED: no scenario that is up to date runs for ${gaps.join(', ')}.`,
    inTheWay.length > 0 &&
      `The branch has these files too, and git merges it only once yours are out of the way: ${inTheWay.map((name) => shownPath(place.rootDir, name)).join(' ')}`,
  ];
  return {
    exitCode,
    json: { ...outcome.json, ok: exitCode === 0, spec: spec.id, recommended, promoted, held, criteria, gaps },
    text: blocks.filter(Boolean).join('\n\n'),
  };
}

async function loopAfter<T>(place: ProjectPlace, options: LoopOptions, first: (copy: WorkingCopy) => Promise<T>) {
  let prepared: T;
  const prepare = async (copy: WorkingCopy) => {
    // Loading the config sets its variables here, and the loop has to tell those from the user's.
    const before = { ...process.env };
    prepared = await first(copy).finally(() => setEnvironment(before));
  };
  return [loopOutcome(await runLoop(place, { ...options, prepare })), prepared!] as const;
}

/** Before any agent is paid for. */
function requirePerson({ questionsFile }: Spec, given: string): void {
  const open = readQuestions(questionsFile).filter(isOpen);
  if (open.length > 0) {
    const fix = `${showOpenQuestions(open, given)}\nOr take the recommended answers with --auto.`;
    const message = `no answer to ${open.map(({ id }) => id).join(', ')} yet`;
    throw new UserError({ code: 'unanswered_questions', file: shownPath(questionsFile), message, fix });
  }
  if (hasTerminal()) return;
  const message = '`go` asks before it goes on, and there is no terminal to ask on';
  throw new UserError({ code: 'no_terminal', message, fix: 'Run it with --auto, which asks nothing.' });
}

function showRecommended({ recommended }: Prepared): string {
  const lines = recommended.map(({ id, question, answer }) => `  ${oneLine(`${id}: ${question} ${answer}`)}`);
  return lines.length > 0
    ? ['--auto took the recommended answers (`answered_by: recommended`):', ...lines].join('\n')
    : '';
}
