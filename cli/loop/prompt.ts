// What an agent is told about a cause. The words are in prompts/; all that a run or an agent said goes in fenced.
import path from 'node:path';
import type { Failure } from '../../reporter/classification-schema';
import { nameOf, placeOf } from '../../reporter/render/shared';
import { fence, renderPrompt } from '../agents';
import { citedBy } from '../heal/quoted-names';
import type { Cause } from './causes';
import type { Attempt } from './report-schema';
import type { Round } from './round';

export type FixableClass = 'product_defect' | 'test_defect' | 'test_drift';

const MOST_FAILURES = 5;
const MOST_ATTEMPTS = 4;

export function fixPrompt({ bench, ledger, config, secrets }: Round, cause: Cause, earlier: Attempt[]): string {
  const render = (name: string, values?: Record<string, string>) =>
    renderPrompt(path.join(__dirname, 'prompts', `${name}.md`), values).trim();
  const quote = (text: string) => fence(text, { secrets });
  const failures = [...cause.failures.values()];
  const criteria = [...cause.failures].flatMap(([id, { step }]) => {
    const test = ledger.verdict.tests.get(id);
    const cited = test ? citedBy(test, bench.copy.place.rootDir) : [];
    return cited
      .filter((one) => !step?.ac || one.id === step.ac)
      .map((one) => `${one.id} (${test!.spec}): ${one.text}`);
  });
  const more = failures.length > MOST_FAILURES ? [`And ${failures.length - MOST_FAILURES} more tests.`] : [];
  const attempts = [...earlier, ...cause.attempts].slice(-MOST_ATTEMPTS);
  const { productPaths } = config.options;
  return render('fix', {
    class: cause.class,
    rules: render(cause.class.replace('_', '-'), {
      product: productPaths
        ? productPaths.map((one) => `\`${one}\``).join(', ')
        : 'all that is not test code or test settings',
    }),
    criteria: criteria.length > 0 ? quote([...new Set(criteria)].join('\n')) : render('no-criterion'),
    failures: [...failures.slice(0, MOST_FAILURES).map((failure) => quote(describe(failure))), ...more].join('\n\n'),
    attempts: attempts.map((attempt) => quote(describeAttempt(attempt))).join('\n\n') || 'Nothing.',
  });
}

function describe(failure: Failure): string {
  const { step, blamed, expected, received, heal, evidence } = failure;
  return [
    `Test: ${nameOf(failure)}`,
    failure.file && `At: ${placeOf(failure)}${step ? `, ${step.title}` : ''}`,
    ...(step?.callers ?? []).map((caller) => `Called from: ${placeOf(caller)}`),
    blamed && `Went wrong at: ${placeOf(blamed)}, ${blamed.step?.title}`,
    `Verdict: ${failure.class} (${failure.rule}, ${failure.confidence} confidence): ${failure.reason}`,
    expected !== null && `Expected: ${expected}`,
    received !== null && `Received: ${received}`,
    heal && `The element may now be: ${JSON.stringify(heal.target)}`,
    ...evidence.map(({ kind, detail }) => `Evidence (${kind}): ${detail}`),
  ]
    .filter(Boolean)
    .join('\n');
}

function describeAttempt({ by, outcome, detail, diff }: Attempt): string {
  const fate = outcome === 'committed' || outcome === 'held' ? 'is in place' : 'was rolled back';
  return [`An attempt by ${by} ${fate} (${outcome}):`, detail, diff].filter(Boolean).join('\n');
}
