// Tries new targets as drafts, drift after drift, and keeps those that a replay bears out. It writes no file.
import fs from 'node:fs';
import path from 'node:path';
import type { Failure } from '../../reporter/classification-schema';
import { plural } from '../../reporter/render/shared';
import { compareCourses, courseOf, type Course } from './course';
import { editTarget } from './edit-target';
import { editKey, oneForEachTarget, propose, type Edit, type Reason } from './proposals';
import { quoteAgainst } from './quoted-names';
import { passes, whyNotRun, type Replay, type Replayed } from './replay';
import { YamlFile } from './yaml-file';

export interface Surroundings {
  rootDir: string;
  replay: Replay;
  /** Whether a person lets this expectation's target change. By default none may. */
  accepts?: (failure: Failure) => boolean;
}

interface Standing {
  failure: Failure;
  course: Course;
}

export class Healer {
  readonly kept: Edit[] = [];
  /** The files as they were read, and as the kept edits leave them. */
  readonly originals = new Map<string, string>();
  drafts = new Map<string, string>();
  /** The tests that have passed, with the kept edits. */
  readonly passing = new Set<string>();
  /** Why a test's present drift is left. */
  readonly reasons = new Map<string, Reason>();
  private readonly standings = new Map<string, Standing>();
  private readonly rejected = new Map<string, Reason>();

  constructor(private readonly around: Surroundings) {}

  /** The tests that fail with the kept edits. */
  get failures(): Map<string, Failure> {
    return new Map([...this.standings].map(([id, { failure }]) => [id, failure]));
  }

  /** Each kept edit takes a test further and none back, so this ends. */
  async heal(failures: Map<string, Failure>): Promise<void> {
    for (const [id, failure] of failures) this.standings.set(id, this.standingOf(failure, this.drafts));
    for (let edits = this.proposals(); edits.length > 0; edits = this.proposals()) await this.tryOut(edits);
  }

  private proposals(): Edit[] {
    this.reasons.clear();
    const drifts = [...this.failures].filter(([, failure]) => failure.class === 'test_drift');
    const edits = drifts.flatMap((drift) => {
      const proposal = propose(drift, (file) => this.read(file, this.drafts), this.around.accepts ?? (() => false));
      const reason = 'code' in proposal ? proposal : this.rejected.get(editKey(proposal));
      if (reason) this.reasons.set(drift[0], reason);
      return reason ? [] : (proposal as Edit);
    });
    return oneForEachTarget(edits);
  }

  /** Keeps all the edits, or rejects some. The rest are then proposed again, since those may have swayed their tests. */
  private async tryOut(edits: Edit[]): Promise<void> {
    const drafts = new Map(this.drafts);
    for (const edit of edits) drafts.set(edit.file, editTarget(this.read(edit.file, drafts), edit.path, edit.to));
    const lines = edits.map(({ file, path: at }) => ({ file, line: YamlFile.of(drafts.get(file)!).onlyLineWith(at) }));
    const only = { tests: edits.flatMap(({ failures }) => [...failures.keys()]), lines };
    const purpose = `Replaying ${plural(edits.length, 'new target')}`;
    const replayed = await this.around.replay({ purpose, drafts, only, hasty: true });
    await this.learnStandings([...replayed.failures.keys()]);

    const objections = edits.map((edit, index) => this.objectionTo(edit, index, replayed, drafts));
    for (const [index, reason] of objections.entries()) if (reason) this.rejected.set(editKey(edits[index]!), reason);
    if (objections.some(Boolean)) return;
    this.kept.push(...edits);
    this.drafts = drafts;
    this.note(replayed);
  }

  private objectionTo(edit: Edit, index: number, replayed: Replayed, drafts: Map<string, string>): Reason | undefined {
    const users = [...replayed.tests.values()].filter(({ id, uses }) => uses.includes(index) || edit.failures.has(id));
    const quote = quoteAgainst(edit, users, this.around.rootDir);
    if (quote) return quote;

    const headway = (id: string): number => {
      const [before, now] = [this.standings.get(id), replayed.failures.get(id)];
      if (!now) return before && passes(replayed, id) ? 1 : 0;
      return before ? compareCourses(this.standingOf(now, drafts).course, before.course) : -1;
    };
    const helps = [...edit.failures.keys()].some((id) => headway(id) > 0);
    const worse = users.find(({ id }) => headway(id) < 0);
    if (helps && !worse) return undefined;
    const failure = replayed.failures.get(helps ? worse!.id : [...edit.failures.keys()][0]!);
    if (!failure) return { code: 'could_not_run', message: `the replay could not run: ${whyNotRun(replayed)}` };
    const what = helps ? `it breaks ${JSON.stringify(failure.title)}` : 'the replay got no further';
    return {
      code: failure.class === 'environment' ? 'could_not_run' : 'did_not_help',
      message: `${what}: ${failure.reason}`,
    };
  }

  /** A test that shares the step may have been left out of the last run, and may fail without the edit too. */
  private async learnStandings(failing: string[]): Promise<void> {
    const tests = failing.filter((id) => !this.standings.has(id) && !this.passing.has(id));
    if (tests.length === 0) return;
    const purpose = `Running ${plural(tests.length, 'test')} without the new targets`;
    this.note(await this.around.replay({ purpose, drafts: this.drafts, only: { tests }, hasty: true }));
  }

  private note(replayed: Replayed): void {
    for (const id of replayed.tests.keys()) {
      const failure = replayed.failures.get(id);
      if (failure) this.standings.set(id, this.standingOf(failure, this.drafts));
      if (!passes(replayed, id)) continue;
      this.standings.delete(id);
      this.passing.add(id);
    }
  }

  private standingOf(failure: Failure, drafts: Map<string, string>): Standing {
    return { failure, course: courseOf(failure, (file) => this.read(file, drafts)) };
  }

  private read(file: string, drafts: Map<string, string>): string {
    if (!this.originals.has(file))
      this.originals.set(file, fs.readFileSync(path.resolve(this.around.rootDir, file), 'utf8'));
    return drafts.get(file) ?? this.originals.get(file)!;
  }
}
