// Tells the witness of each step on a phone, and ties what the device logged to the step that brought it about.
import { crashError, type Trouble } from '../drivers/mobile/crashes/trouble';
import type { Listener } from '../drivers/mobile/phone';
import type { Evidence, StepRef } from '../evidence/evidence';
import type { Sought } from '../evidence/inspect';
import { messagePattern, partyOf, pathPattern } from '../evidence/signature';
import { Witness } from '../evidence/witness';
import type { TakenStep } from './observer';
import { signalOf, type PhoneUse } from './phone-use';
import { keyOf, soughtBy } from './scene';
import type { Given } from './stage';

const RESOURCES: Record<string, string> = { fetch: 'fetch', xmlhttprequest: 'xhr', script: 'script' };

export class PhoneObserver {
  evidence: Evidence | undefined;
  private readonly witness: Witness;
  private readonly taken: { ref: StepRef; at: number; sought?: Sought; failed?: true }[] = [];
  private url = '';

  constructor(
    private readonly use: PhoneUse,
    provided: Given,
    secrets: string[],
  ) {
    this.witness = Object.assign(Witness.of(provided.testInfo, provided.baseURL), { scripted: true, secrets });
  }

  get lastStep(): StepRef | undefined {
    return this.taken.at(-1)?.ref;
  }

  readonly listener: Listener = {
    saw: (survey) => !this.evidence && this.witness.saw(survey),
    readPage: ({ page, errors, refused }) => {
      const { recorder } = this.witness;
      this.url = page.url;
      for (const detail of errors)
        recorder.note({ kind: 'pageerror', detail, signature: messagePattern(detail), party: 'own' });
      for (const { url, status, by } of refused) {
        const { pathname } = new URL(url);
        const party = partyOf(url, new Set([new URL(page.url).origin].filter((origin) => origin !== 'null')));
        const said = {
          detail: `${pathname} ${status}`,
          signature: `${pathPattern(pathname)} ${status}`,
          call: pathname,
        };
        recorder.note({ kind: 'response', ...said, party, status, resource: RESOURCES[by] ?? by });
      }
    },
  };

  async observe({ step, args, ref }: TakenStep<unknown>, perform: () => Promise<void>): Promise<void> {
    // The `after` steps of a failed scenario add nothing to its story.
    if (this.evidence) return perform();
    const taken: PhoneObserver['taken'][number] = { ref, at: Date.now(), sought: soughtBy(step, args) };
    this.taken.push(taken);
    this.witness.begin({ key: keyOf(step), kind: step.kind, page: { url: () => this.url }, ref: () => ref });
    try {
      await perform();
      const crash = await this.use.phone!.watch.crash('now and then');
      if (crash) throw crashError(crash);
    } catch (error) {
      taken.failed = true;
      throw error;
    }
  }

  async testify(): Promise<void> {
    const { phone } = this.use;
    const last = this.taken.at(-1);
    if (!phone || !last) return;
    const { inspectPhone } = require('../evidence/inspect-phone') as typeof import('../evidence/inspect-phone');
    this.evidence = await this.witness.testifyBy(async (known) => {
      const found = await inspectPhone(phone, last.failed && last.sought, known).catch(() => ({}));
      this.note(await this.use.troubles());
      return found;
    });
  }

  async remember(): Promise<void> {
    this.note(this.use.phone?.watch.errors() ?? []);
    await this.witness.remember();
  }

  private note(troubles: Trouble[]): void {
    for (const trouble of troubles) {
      const step = this.taken.findLastIndex(({ ref, at }) => at <= trouble.at && ref.kind !== 'expect');
      this.witness.recorder.note(signalOf(trouble), { step, at: trouble.at });
    }
  }
}
