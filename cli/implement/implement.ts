// From a reviewed spec to a verified commit: the agent's change, the guard, `verify`, and up to three repairs.
import path from 'node:path';
import type { VerifyOptions } from '../../plugin/config/options';
import { isInside, relativePath, writeIfChanged } from '../../plugin/files';
import { plainLine } from '../../reporter/render/shared';
import { fence, promptRedactor, renderPrompt, requireAgent, type Agent } from '../agents';
import { loadConfigAfresh } from '../exec/load-config';
import { describeRefusal, Guard } from '../guard';
import { buildOthers } from '../loop/builds';
import { findCheckout } from '../loop/checkout';
import { isolate } from '../loop/servers';
import { setEnvironment, withWorkingCopy, type WorkingCopy } from '../loop/working-copy';
import type { ProjectPlace } from '../project/locate';
import { verify } from '../verify/gate';
import { EXIT_CODES, verifyReport, type VerifyReport } from '../verify/report';
import type { Brief } from './brief';
import { concludedBy, withUnreached, type ImplementReport, type Turn } from './report';

const MOST_REPAIRS = 3;
const LAST_WORDS: Turn['outcome'][] = ['verified', 'cannot_fix', 'agent_failed'];

export function implement(place: ProjectPlace, brief: Brief, flag: string | undefined, signal: AbortSignal) {
  const { top } = findCheckout(place.rootDir);
  return withWorkingCopy(place, { takeAlong: brief.files.filter((file) => isInside(top, file)) }, async (copy) => {
    copy.commit(plainLine(`Add the spec ${brief.spec.id}`));
    const config = await apartFromAgent(() => loadConfigAfresh(copy.place));
    const agent = requireAgent({ flag, option: config.options.agent });
    const { outOfReach } = await isolate(copy, config);
    const unreached = Object.keys(config.addresses?.baseURLs ?? {}).flatMap((project) => outOfReach({ project }) ?? []);
    const testDirs = config.wrapped ? config.folders.map(({ testDir }) => testDir) : [];
    const guard = await Guard.open({ ...copy.place, options: config.options, testDirs, checkout: top });
    const report = await new Work(copy, brief, agent, guard, config.options.verify, signal).finish();
    return withUnreached(report, unreached);
  });
}

class Work {
  private readonly base: string;
  private readonly history: Turn[] = [];
  /** The last change that the guard accepted, as one commit on the base. */
  private accepted?: { commit: string; diff: string; checked: VerifyReport };

  constructor(
    private readonly copy: WorkingCopy,
    private readonly brief: Brief,
    private readonly agent: Agent,
    private readonly guard: Guard,
    private readonly commands: VerifyOptions | undefined,
    private readonly signal: AbortSignal,
  ) {
    this.base = copy.head;
  }

  async finish(): Promise<ImplementReport> {
    const { copy, history } = this;
    do {
      say(
        `Asking ${this.agent.name} to ${history.length > 0 ? `repair it (${history.length} of ${MOST_REPAIRS})` : `implement ${this.brief.spec.id}`}`,
      );
      history.push(await this.turn());
      say(`  ${history.at(-1)!.outcome}: ${history.at(-1)!.detail.split('\n')[0]}`);
    } while (history.length <= MOST_REPAIRS && !LAST_WORDS.includes(history.at(-1)!.outcome));

    const report = concludedBy(history, this.accepted?.checked ?? (await this.check(this.base, [])));
    if (EXIT_CODES[report.status] === 0) {
      copy.publish();
      return { ...report, branch: copy.branch };
    }
    if (!this.accepted) return report;
    const patch = path.join(copy.runDir, 'unverified.patch');
    writeIfChanged(patch, promptRedactor(copy.secrets)(this.accepted.diff));
    return { ...report, patch };
  }

  private async turn(): Promise<Turn> {
    const { copy, brief, accepted, signal } = this;
    const { rootDir } = copy.place;
    // The whole change is judged each time, so that the agent may correct the tests that it wrote itself.
    copy.reset(this.base);
    const watch = await this.guard.snapshot();
    if (accepted) copy.git('read-tree', '--reset', '-u', accepted.commit);
    const reply = await this.agent.run({
      kind: 'implement',
      prompt: this.prompt(),
      cwd: rootDir,
      secrets: copy.secrets,
      signal,
    });
    const spec = { file: relativePath(rootDir, copy.inCopy(brief.spec.file)), scope: brief.scope };
    const { refusals, changes, diff, warning } = await watch.judge({ class: 'implement', spec });
    if (warning) say(warning);
    const redact = promptRedactor(copy.secrets);
    const ended = (outcome: Turn['outcome'], detail: string): Turn => ({
      outcome,
      detail: redact(warning ? `${detail}\n${warning}` : detail),
      refusals: refusals.map((one) => ({ ...one, reason: redact(one.reason) })),
      cost_usd: reply.costUsd ?? null,
    });
    if (reply.outcome !== 'done')
      return ended(reply.outcome === 'failed' ? 'agent_failed' : 'cannot_fix', reply.reason!);
    if (refusals.length > 0) return ended('refused', refusals.map(describeRefusal).join('\n'));
    const commit = diff !== accepted?.diff && copy.commit(plainLine(`Implement ${brief.spec.id}`), changes);
    if (!commit) return ended('no_change', 'the agent changed nothing');

    const checked = await this.check(commit, changes);
    this.accepted = { commit, diff, checked };
    return ended(EXIT_CODES[checked.status] === 0 ? 'verified' : 'not_verified', checked.summary);
  }

  /** Verifies what is in the commit, and nothing that lies beside it. */
  private async check(commit: string, changed: string[]): Promise<VerifyReport> {
    const { copy, signal } = this;
    copy.reset(commit);
    const error = await buildOthers(copy, this.commands, signal);
    const report = error
      ? verifyReport({ checks: {}, changes: [], error })
      : (await apartFromAgent(() => verify(copy.place, signal))).report;
    signal.throwIfAborted();
    const changes = changed.map((file) => relativePath(copy.place.rootDir, path.join(copy.top, file)));
    const redact = promptRedactor(copy.secrets);
    const clean = JSON.parse(
      JSON.stringify(report, (key, value: unknown) =>
        typeof value === 'string' && !/^(status|schema)$/.test(key) ? redact(value) : value,
      ),
    ) as VerifyReport;
    return { ...clean, changes, ...(report.changes_so_far && { changes_so_far: changes }) };
  }

  private prompt(): string {
    const {
      brief,
      history,
      accepted,
      copy: { secrets },
    } = this;
    const checks = Object.values(accepted?.checked.evidence ?? {}).filter(({ exit_code }) => exit_code !== 0);
    const failed = [
      accepted?.checked.error ?? accepted?.checked.needs?.join(' ') ?? [],
      checks.map((one) => `$ ${one.command}\n${one.output_snippet}`),
    ].flat();
    const tried = history.map(({ outcome, detail }, index) => `Attempt ${index + 1}, ${outcome}: ${detail}`);
    const file = (name: string) => path.join(__dirname, 'prompts', name);
    return renderPrompt(file('implement.md'), {
      spec: fence(brief.text, { secrets, limit: Infinity }),
      repair:
        history.length > 0
          ? renderPrompt(file('repair.md'), { tried: fence([...tried, ...failed].join('\n\n'), { secrets }) })
          : '',
    });
  }
}

/** What a config puts in the environment, as from a .env file, is the product's. */
async function apartFromAgent<T>(work: () => Promise<T>): Promise<T> {
  const before = { ...process.env };
  return work().finally(() => setEnvironment(before));
}

function say(line: string): void {
  process.stderr.write(`${plainLine(line)}\n`);
}
