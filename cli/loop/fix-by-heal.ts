// Heals the drifts that have a new target: one commit for each target, and one run of the whole suite for all.
import fs from 'node:fs';
import path from 'node:path';
import { plainLine } from '../../reporter/render/shared';
import { editTarget, showTarget } from '../heal/edit-target';
import { diffOf } from '../heal/heal';
import { Healer } from '../heal/healer';
import { isInYaml, type Edit } from '../heal/proposals';
import { passes } from '../heal/replay';
import type { Cause } from './causes';
import { prove } from './prove';
import { layHeld, newAttempt, type Round } from './round';
import type { Fix } from './workbench';

export function isHealable({ failures, healTried }: Cause): boolean {
  return !healTried && [...failures.values()].some((one) => one.heal && one.step?.kind === 'action' && isInYaml(one));
}

export async function fixByHeal(round: Round): Promise<void> {
  const { ledger } = round;
  const heldFor = ({ failures }: Cause) => ledger.heldFor([...failures.keys()]);
  for (let causes = ledger.open().filter(isHealable); causes.length > 0; causes = ledger.open().filter(isHealable)) {
    // A drift behind a held fix shows only on top of it.
    const plain = causes.filter((cause) => heldFor(cause).length === 0);
    await (plain.length > 0 ? healTogether(round, plain, []) : healTogether(round, [causes[0]!], heldFor(causes[0]!)));
  }
}

async function healTogether(round: Round, causes: Cause[], held: Fix[]): Promise<void> {
  const { bench, ledger } = round;
  if (!layHeld(round, held)) return;
  for (const cause of causes) cause.healTried = true;
  const healer = new Healer({ rootDir: bench.copy.place.rootDir, replay: bench.run });
  for (const id of ledger.verdict.tests.keys()) if (passes(ledger.verdict, id)) healer.passing.add(id);
  // The others may share a step, and must then get no worse.
  const others = [...ledger.verdict.failures].filter(([, failure]) => failure.class !== 'test_drift');
  await healer.heal(new Map([...others, ...causes.flatMap(({ failures }) => [...failures])]));

  const fixes = healer.kept.map((edit) => asFix(round, edit, healer.originals.get(edit.file)!));
  const proven = fixes.filter(({ tests }) => tests.some((id) => healer.passing.has(id)));
  const claim = { tests: proven.flatMap(({ tests }) => tests.filter((id) => healer.passing.has(id))) };
  const objection = proven.length > 0 ? await prove(round, [...held, ...proven], claim) : undefined;
  if (objection) {
    for (const { attempt } of fixes) Object.assign(attempt, objection);
    return;
  }
  for (const fix of fixes) if (!proven.includes(fix)) ledger.hold(fix, healer.failures);
  noteLeft(round, healer);
}

function asFix(round: Round, edit: Edit, original: string): Fix {
  const { file, path: at, verb, from, to, failures } = edit;
  const attempt = newAttempt(round, 'heal', { diff: diffOf(file, original, editTarget(original, at, to)) });
  round.ledger.causes.record(attempt, [...failures.values()]);
  const absolute = path.resolve(round.bench.copy.place.rootDir, file);
  const body = [`${verb}: ${showTarget(from)}`, `${verb}: ${showTarget(to)}`].map(plainLine);
  return {
    message: `Heal a drifted target in ${path.basename(file)}\n\nWas ${body[0]}\nNow ${body[1]}`,
    apply: () => fs.writeFileSync(absolute, editTarget(fs.readFileSync(absolute, 'utf8'), at, to)),
    tests: [...failures.keys()],
    attempt,
  };
}

/** What was left has had its turn, also where it came to light only in a replay. */
function noteLeft(round: Round, { reasons }: Healer): void {
  for (const cause of round.ledger.open()) {
    const reason = [...cause.failures.keys()].map((id) => reasons.get(id)).find(Boolean);
    if (!reason || cause.class !== 'test_drift') continue;
    cause.healTried = true;
    if (reason.code === 'not_allowed' || reason.code === 'quoted_name') cause.offLimits = reason.message;
    if (reason.code === 'did_not_help' || reason.code === 'could_not_run') {
      cause.attempts.push(newAttempt(round, 'heal', { detail: reason.message }));
    }
  }
}
