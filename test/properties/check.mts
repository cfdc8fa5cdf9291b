// Seeded, so that a failure repeats. PROPERTY_SEED and PROPERTY_SCALE search further.
import fc from 'fast-check';

export function check(runs, ...property) {
  const { PROPERTY_SEED = 1, PROPERTY_SCALE = 1 } = process.env;
  fc.assert(fc.property(...property), { seed: Number(PROPERTY_SEED), numRuns: runs * Number(PROPERTY_SCALE) });
}

/** Text of any script, rich in what YAML, URLs and HTML give a meaning. */
export const awkwardText = (options) =>
  fc.string({
    unit: fc.oneof(fc.constantFrom(...'abcXYZ019 :#-?,[]{}&*!|>\'"%@`\\/+=<$é한中😀'), fc.constantFrom(...'Pay now')),
    ...options,
  });
