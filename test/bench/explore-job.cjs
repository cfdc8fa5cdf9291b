// Runs in a worker: the steps that the walk needs to find enough planted faults, and those that a random walk needs.
const path = require('node:path');

const explore = path.join(path.dirname(require.resolve('provewright/package.json')), 'dist/cli/explore');
const { blocked } = require(`${explore}/blocklist.js`);
const { seeded } = require(`${explore}/graph.js`);
const { valuesFor } = require(`${explore}/inputs.js`);
const { openApp } = require(`${explore}/open-app.js`);
const { Walk } = require(`${explore}/walk.js`);

exports.default = async (visit, { faults, enough, seeds, maxSteps }) => {
  const { app } = openApp(visit, { disposable: false, allowed: [] });
  const faultOf = ({ summary }) => faults.findIndex((source) => new RegExp(source).test(summary));
  const countOf = (troubles) => new Set(troubles.map(faultOf).filter((index) => index >= 0)).size;
  const rows = [];
  for (const seed of seeds) {
    const options = { maxSteps, seed, allowed: [] };
    const walk = new Walk(app, options, () => countOf(walk.findings) >= enough && (options.maxSteps = 0));
    await walk.run();
    const found = countOf(walk.findings);
    // Twice the walk's steps settle the comparison.
    const random = await walkAtRandom(app, seeded(seed), 2 * walk.steps, (troubles) => countOf(troubles) >= enough);
    const row = { seed, steps: walk.steps, found, extra: walk.findings.length - found };
    rows.push({ ...row, randomSteps: random.steps, randomFound: countOf(random.troubles) });
    visit.progress(JSON.stringify(rows.at(-1)));
  }
  return rows;
};

/** With the same values, blocklist and restarts, and any control as likely as another. */
async function walkAtRandom(app, random, maxSteps, isEnough) {
  const pick = (list) => list[Math.floor(random() * list.length)];
  const troubles = [];
  let steps = 0;
  let screen;
  let asked;
  for (; steps < maxSteps && !isEnough(troubles); steps++) {
    const usable = screen?.controls.filter((control) => !control.leaves && !blocked(control, screen, [])) ?? [];
    const control = pick(screen?.hasBack ? [...usable, 'back'] : usable);
    const target = control?.look && (await app.targetOf(control));
    if (!control) {
      await app.restart();
      for (const step of app.opening) await app.take(step);
    } else if (control === 'back') await app.take({ back: null });
    else if (control.kind === 'field') await app.take({ fill: target, value: pick([...valuesFor(control), '']) });
    else if (control.kind === 'select') await app.take({ select: target, option: pick(control.options) });
    else {
      const accepts = asked === JSON.stringify(target);
      if ((await app.take({ click: target, ...(accepts && { dialog: 'accept' }) })).asked)
        asked = JSON.stringify(target);
    }
    screen = await app.look();
    const fresh = (await app.troubles()).filter(
      (one) => !troubles.some(({ signature }) => signature === one.signature),
    );
    troubles.push(...fresh);
    if (fresh.length > 0) screen = undefined;
  }
  return { steps, troubles };
}
