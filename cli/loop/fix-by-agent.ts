// One attempt by an agent at one cause: ask, guard, commit in private, run its failures, then prove.
import fs from 'node:fs';
import path from 'node:path';
import type { Failure } from '../../reporter/classification-schema';
import { brief } from '../../reporter/classify/case';
import { placeOf, plainLine } from '../../reporter/render/shared';
import { promptRedactor, type Agent } from '../agents';
import { describeRefusal, Guard } from '../guard';
import { passes } from '../heal/replay';
import { firstFailure, type Cause } from './causes';
import { blocksLoading, brokenTests, describeTests, isFurther } from './judge-runs';
import { likelyBroken } from './likely-broken';
import { fixPrompt, type FixableClass } from './prompt';
import { didNotRun, prove, type Objection } from './prove';
import type { Attempt } from './report-schema';
import { layHeld, newAttempt, type Round } from './round';
import type { Fix } from './workbench';

const LONGEST_SUBJECT = 68;

/** `earlier` are the attempts of a run that this one resumes. */
export async function fixByAgent(
  round: Round,
  agent: Agent,
  cause: Cause,
  earlier: Attempt[],
): Promise<Attempt | undefined> {
  const held = round.ledger.heldFor([...cause.failures.keys()]);
  if (!layHeld(round, held)) return undefined;
  const attempt = newAttempt(round, agent.name);
  const answer = await ask(round, agent, cause, fixPrompt(round, cause, earlier), attempt);
  cause.attempts.push(attempt);
  const objection = 'outcome' in answer ? answer : await check(round, cause, held, answer).catch(didNotRun);
  return Object.assign(attempt, objection);
}

async function ask(
  round: Round,
  agent: Agent,
  cause: Cause,
  prompt: string,
  attempt: Attempt,
): Promise<Fix | Objection> {
  const { bench, config, secrets, signal } = round;
  const { copy } = bench;
  const { rootDir, configFile } = copy.place;
  const testDirs = config.folders.map(({ testDir }) => testDir);
  const guard = await Guard.open({
    rootDir,
    configFile,
    options: config.options,
    testDirs,
    checkout: copy.checkout.top,
  });
  const watch = await guard.snapshot();
  const reply = await agent.run({ kind: cause.class, prompt, cwd: rootDir, secrets, signal });
  // All of them: a change may fix this cause honestly, and special-case the test of another.
  const failures = [...round.ledger.verdict.errors, ...round.ledger.failures.values()];
  const { refusals, changes, diff, warning } = await watch.judge({ class: cause.class as FixableClass, failures });
  if (warning) round.notes.push(warning);
  Object.assign(attempt, { said: reply.text || null, cost_usd: reply.costUsd ?? null, diff, refusals });

  const message = promptRedactor(secrets)(commitMessage(cause, agent));
  const isAccepted = reply.outcome === 'done' && refusals.length === 0;
  const commit = isAccepted ? copy.commit(message, changes) : undefined;
  if (commit) {
    return {
      message,
      tests: [...cause.failures.keys()],
      attempt,
      apply: () => void copy.git('cherry-pick', '--no-commit', commit),
    };
  }
  await watch.rollBack();
  if (reply.outcome === 'cannot_fix') return { outcome: 'cannot_fix', detail: reply.reason ?? '' };
  if (reply.outcome === 'failed') return { outcome: 'agent_failed', detail: reply.reason ?? '' };
  if (refusals.length > 0) return { outcome: 'refused', detail: refusals.map(describeRefusal).join('\n') };
  return { outcome: 'no_change', detail: 'it changed no file that git would commit' };
}

async function check(round: Round, cause: Cause, held: Fix[], fix: Fix): Promise<Objection | undefined> {
  const { bench, ledger } = round;
  const fixes = [...held, fix];
  if (blocksLoading(firstFailure(cause)))
    return prove(round, fixes, { tests: [], blockers: [...cause.failures.values()] });

  const run = await bench.run({ purpose: 'Running its failures again', only: { tests: fix.tests } });
  const read = (file: string) => fs.readFileSync(path.resolve(bench.copy.place.rootDir, file), 'utf8');
  const tests = fix.tests.filter((id) => passes(run, id));
  const stuck = fix.tests.filter(
    (id) => !tests.includes(id) && !isFurther(cause.failures.get(id)!, run.failures.get(id), read),
  );
  if (stuck.length > 0) return { outcome: 'did_not_fix', detail: describeTests(stuck, run) };
  if (tests.length === 0) return void ledger.hold(fix, run.failures);

  const touched = (await likelyBroken(round)).filter((id) => !ledger.quarantined.has(id));
  const early =
    touched.length > 0 && (await bench.run({ purpose: 'Running what the change touches', only: { tests: touched } }));
  // A test may need the others before it, so one that fails here for no fault of the product waits for the whole suite.
  const broken = early
    ? brokenTests(ledger.verdict, early, touched).filter((id) => early.failures.get(id)?.class === 'product_defect')
    : [];
  if (early && broken.length > 0) return { outcome: 'broke_others', detail: describeTests(broken, early) };
  return prove(round, fixes, { tests, doubtful: tests.filter((id) => run.tests.get(id)!.state === 'flaky') });
}

function commitMessage(cause: Cause, agent: Agent): string {
  const { reason } = firstFailure(cause);
  const line = (failure: Failure) => plainLine(`- ${failure.title} (${placeOf(failure)})`);
  const tests = [...new Set([...cause.failures.values()].map(line))].slice(0, 20);
  const subject = brief(plainLine(`Fix: ${reason}`), LONGEST_SUBJECT);
  return [subject, `${cause.class}: ${plainLine(reason)}`, tests.join('\n'), `Agent: ${agent.name}`].join('\n\n');
}
