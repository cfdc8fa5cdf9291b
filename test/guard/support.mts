// The corpus's faults as committed projects.
import { createRequire } from 'node:module';
import { dedent } from '../support/index.mts';
import { repo } from '../loop/support.mts';
import { APPS, FAULTS } from './corpus/apps.mts';

export const ACT = createRequire(import.meta.url).resolve('./corpus/act.cjs');

export function faulty(fault, settings = {}) {
  const { app, plant } = FAULTS[fault];
  const [file, right, wrong] = plant;
  const text = dedent(APPS[app][file]);
  if (!text.includes(right)) throw new Error(`${file} has no ${right}`);
  const preamble = app === 'tool' ? "import './settings.js';" : '';
  return repo({ ...APPS[app], [file]: text.replace(right, () => wrong) }, { preamble, ...settings });
}
