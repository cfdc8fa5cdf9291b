// How often the class is right, on faults planted in three apps. FAULT narrows the faults by name and PART by
// part; MODE lists modes between semicolons; VERBOSE shows the right verdicts too.
import { MODES, runCorpus } from '../triage/corpus/run-corpus.mjs';
import { FAULTS } from '../triage/corpus/faults.mjs';
import { LAST_FAULTS } from '../triage/corpus/last-faults.mjs';
import { LATER_FAULTS } from '../triage/corpus/later-faults.mjs';

const HARMLESS = ['test_drift', 'test_defect', 'flaky', 'environment'];
const CLASSES = ['product_defect', 'test_drift', 'test_defect', 'environment', 'flaky', 'unknown'];
const TARGETS = { memory: 95, 'no memory': 85, specs: 90 };
// The rules were written beside the first part, then mended after a look at the later one. The last is held out.
const PARTS = { first: FAULTS, later: LATER_FAULTS, last: LAST_FAULTS };

export default async function triage({ sandbox }) {
  const { FAULT = '', MODE, PART, VERBOSE } = process.env;
  const faults = Object.entries(PARTS)
    .flatMap(([part, list]) => list.map((fault) => ({ ...fault, part })))
    .filter(({ name, part }) => new RegExp(FAULT).test(name) && (PART ?? part) === part);
  const modes = MODE?.split(';') ?? Object.keys(MODES);
  const results = await runCorpus(sandbox, faults, modes, { log: (stage) => console.log(`running: ${stage}`) });

  return modes.flatMap((mode) => {
    const all = results[mode];
    console.log(`\n${mode}`);
    for (const { fault, failure } of all.filter((result) => VERBOSE || !isRight(result))) {
      console.log(
        `  ${isRight({ fault, failure }) ? 'right' : 'WRONG'}: ${fault.name}: ${failure?.class ?? 'it passed'} (${failure?.rule}) ${failure?.reason}`,
      );
    }
    printMatrix(all, ({ class: given }) => given);
    if (mode === 'memory') {
      console.log('\nthe step-kind rule, on the same failures');
      printMatrix(all, byStepKind);
    }
    const parts = [
      ['', all],
      ...['later', 'last'].map((name) => [`, ${name} part`, all.filter(({ fault }) => fault.part === name)]),
    ].filter(([, part]) => part.length > 0);
    return parts.map(([label, part]) => {
      const right = part.filter(isRight).length;
      const excused = part.filter(
        ({ fault, failure }) => fault.truth === 'product_defect' && HARMLESS.includes(failure?.class),
      ).length;
      const target = TARGETS[mode];
      return {
        name: `triage: ${mode}${label}`,
        measured: `${right} of ${part.length} right (${Math.round((100 * right) / part.length)}%); ${excused} product defects called harmless`,
        target: target ? `${target}%${mode === 'memory' ? ', none harmless' : ''}` : 'none',
        met: (100 * right) / part.length >= (target ?? 0) && (mode !== 'memory' || excused === 0),
      };
    });
  });
}

function isRight({ fault, failure }) {
  return failure?.class === fault.truth;
}

/** Where triage starts: a failed action is drift, a failed expectation a defect, a pass on the re-run flaky. */
function byStepKind(failure) {
  if (failure.class === 'flaky') return 'flaky';
  const kind = failure.step?.kind;
  return { action: 'test_drift', expect: 'product_defect', goto: 'environment' }[kind] ?? 'unknown';
}

function printMatrix(results, classOf) {
  const row = (truth) => {
    const given = results
      .filter(({ fault, failure }) => failure && fault.truth === truth)
      .map(({ failure }) => classOf(failure));
    return Object.fromEntries(CLASSES.map((name) => [name, given.filter((one) => one === name).length]));
  };
  console.table(Object.fromEntries(CLASSES.map((truth) => [`is ${truth}`, row(truth)])));
}
