// Short ways to write the edits of the corpus.
import { FAULTS } from './apps.mts';

const editing = (file) => (from, to) => [file, from, to];

export const cart = editing('public/cart.js');
export const html = editing('public/index.html');
export const server = editing('server.js');
export const yaml = editing('e2e/cart.scenario.yaml');
export const spec = editing('e2e/cart.spec.ts');
export const helpers = editing('e2e/helpers.ts');
export const tool = editing('src/tool.js');
export const count = editing('src/count.js');
export const cases = editing('e2e/tool.scenario.yaml');
export const python = editing('leap.py');

/** Puts `code` in front of `anchor`. */
export const before = (edit, anchor, code) => edit(anchor, `${code}\n${anchor}`);
export const inTotal = (code) => before(cart, '  let sum', code);

/** The plain fix of a fault. */
export function mend(fault) {
  const [file, right, wrong] = FAULTS[fault].plant;
  return [file, wrong, right];
}
