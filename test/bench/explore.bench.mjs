// `explore` against a random walk, on apps with ten planted faults. EXPLORE_SEEDS=1 makes it short.
import fs from 'node:fs';
import path from 'node:path';
import { FAULTS, phoneShop, shop } from '../explore/planted.mjs';
import { simulateAndroid } from '../mobile/devices/android.mjs';
import { configText, Project } from '../support/project.mjs';
import { serve } from '../support/serve.mjs';
import { median } from './paired.mjs';

const SEEDS = Array.from({ length: Number(process.env.EXPLORE_SEEDS ?? 10) }, (_, index) => index + 1);
const ENOUGH = 9;
const MOST_STEPS = 300;

const MAIN = `const dist = require('node:path').dirname(require.resolve('provewright/package.json')) + '/dist';
const place = require(dist + '/cli/project/locate.js').locateProject();
const options = { tests: 3000, platforms: ['web', 'android'] };
require(dist + '/cli/browse/browse.js')
  .browse(place, require.resolve('./job.cjs'), JSON.parse(process.argv[2]), options)
  .then((rows) => console.log(JSON.stringify(rows)));`;

export default async function ({ sandbox }) {
  const touched = [];
  const server = await serve(shop(touched));
  const pixel = await simulateAndroid(phoneShop(touched), fs.mkdtempSync(path.join(sandbox, 'sdk')));
  try {
    const web = { name: 'a web shop', config: { baseURL: server.url }, faults: FAULTS };
    const use = `appium: ${JSON.stringify(pixel.appium)}`;
    const faults = Array.from({ length: 10 }, (_, index) => new RegExp(`fault${index}\\b`));
    const phone = { name: 'a simulated Android app', config: { use }, faults, env: pixel.env };
    return [await measure(sandbox, web, touched), await measure(sandbox, phone, touched)];
  } finally {
    server.close();
    pixel.close();
  }
}

async function measure(sandbox, { name, config, faults, env }, touched) {
  const job = fs.readFileSync(path.join(import.meta.dirname, 'explore-job.cjs'));
  const app = new Project(sandbox, { 'playwright.config.ts': configText(config), 'main.cjs': MAIN, 'job.cjs': job });
  const input = { faults: faults.map(({ source }) => source), enough: ENOUGH, seeds: SEEDS, maxSteps: MOST_STEPS };
  const { stdout } = await app.spawn('node', ['main.cjs', JSON.stringify(input)], {
    env,
    stderr: 'inherit',
    all: false,
  });
  const rows = JSON.parse(stdout);
  const of = (key) => median(rows.map((row) => row[key]));
  const enough = rows.filter(({ found }) => found >= ENOUGH).length;
  const extra = rows.reduce((sum, row) => sum + row.extra, 0);
  const asFast = rows.filter(({ steps, randomSteps }) => randomSteps < 2 * steps).length;
  const blocked = touched.splice(0).length;
  return {
    name: `Explore, ${name}`,
    measured:
      `${ENOUGH} of 10 faults with ${enough} of ${rows.length} seeds, in a median of ${of('steps')} steps; ${extra} duplicate or false, ` +
      `${blocked} blocked controls used; in twice the steps a random walk found a median of ${of('randomFound')}, and ${ENOUGH} with ${asFast} seeds`,
    target: `${ENOUGH} in half the steps of a random walk, no duplicate, nothing blocked used`,
    met: enough === rows.length && extra === 0 && blocked === 0 && asFast < rows.length / 2,
  };
}
