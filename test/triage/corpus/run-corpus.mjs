// Runs faults through the real runner and browser: first healthy, to fill the memory, then with each fault planted.
import fs from 'node:fs';
import YAML from 'yaml';
import { configText, Project } from '../../support/project.mjs';
import { serve } from '../../support/serve.mjs';
import { APPS, TESTS } from './apps.mjs';
import { asSpec } from './as-spec.mjs';
import { startProxy } from './proxy.mjs';

/** How each mode runs: which files, and whether the memory of the green run is there. */
export const MODES = {
  memory: { files: 'scenario.yaml', memory: true },
  specs: { files: 'witnessed.spec', memory: true },
  'no memory': { files: 'scenario.yaml', memory: false },
  'reporter only': { files: 'plain.spec', memory: false },
};

/**
 * A fault has `name`, `truth` (its class), `test` (a name in TESTS, or such a test), and any of:
 * - the keys of a plant (see proxy.mjs), which are planted after the green run;
 * - `healthy`: a plant that is there in the green run too;
 * - `third`: `{ healthy, broken }` handlers of a third party, whose origin replaces THIRD in a plant's HTML.
 *   `broken: 'down'` closes it;
 * - `rewrite(steps)`: the test's own mistake. A step `{ code }` is for hand-written specs, and `only` says which
 *   kind of test a fault is for: 'specs' or 'scenarios'.
 *
 * Gives, for each mode, a list of `{ fault, failure }`.
 */
export async function runCorpus(sandbox, faults, modes, { wait = 1500, log = () => {} } = {}) {
  const cases = faults.map((fault) => ({
    fault,
    test: typeof fault.test === 'string' ? TESTS[fault.test] : fault.test,
  }));
  const apps = {};
  const closers = [];
  try {
    for (const name of new Set(cases.map(({ test }) => test.app)))
      closers.push((apps[name] = await APPS[name](sandbox)));
    for (const one of cases) {
      closers.push((one.proxy = await startProxy(apps[one.test.app].url)));
      if (!one.fault.third) continue;
      one.thirdRoutes = {};
      closers.push((one.thirdServer = await serve(one.thirdRoutes)));
      closers.push((one.third = await startProxy(one.thirdServer.url, 'third-party.localhost')));
    }
    const project = new Project(sandbox, {
      'playwright.config.ts': configText({
        use: `actionTimeout: ${wait}, navigationTimeout: ${wait * 4}`,
        config: `workers: 2, fullyParallel: true, reporter: 'dot', expect: { timeout: ${wait} },
          projects: [{ name: 'once', retries: 0, grepInvert: /@again/ }, { name: 'twice', retries: 1, grep: /@again/ }]`,
      }),
    });
    const run = async (files, broken) => {
      for (const one of cases) await plant(one, broken, apps);
      project.write(testFiles(cases, broken));
      return project.run(files, { env: { SHOP_PASSWORD: broken ? '' : 'tea-for-two' } });
    };

    log('green');
    const remembering = [...new Set(modes.filter((mode) => MODES[mode].memory).map((mode) => MODES[mode].files))];
    const green = await run(
      [...(remembering.length > 0 ? remembering : [MODES[modes[0]].files]), '--retries=2'],
      false,
    );
    if (green.exitCode !== 0) throw new Error(`The healthy apps do not pass:\n${green.output}`);
    if (remembering.length > 0)
      fs.cpSync(project.path('.provewright/memory'), project.path('green-memory'), { recursive: true });

    const results = {};
    for (const mode of modes) {
      log(mode);
      project.write({ '.provewright/memory': null });
      if (MODES[mode].memory)
        fs.cpSync(project.path('green-memory'), project.path('.provewright/memory'), { recursive: true });
      const { classification, output } = await run([MODES[mode].files], true);
      if (!classification) throw new Error(output.slice(-3000));
      const kind = MODES[mode].files.includes('spec') ? 'specs' : 'scenarios';
      const ran = cases.filter(({ fault }) => (fault.only ?? kind) === kind);
      const idle = ran.filter(({ proxy }) => proxy.unapplied().length > 0).map(({ fault }) => fault.name);
      if (idle.length > 0) throw new Error(`An edit found nothing to change in: ${idle.join('; ')}`);
      results[mode] = ran.map(({ fault }) => ({
        fault,
        failure: classification.failures.find(({ title }) => title === fault.name),
      }));
    }
    return results;
  } finally {
    for (const closer of closers) closer.close();
  }
}

async function plant(one, broken, apps) {
  const { fault, proxy, third, thirdRoutes, test } = one;
  const withThird = (given) =>
    given && third
      ? { ...given, html: given.html?.replaceAll('THIRD', third.url), head: given.head?.replaceAll('THIRD', third.url) }
      : given;
  await proxy.plant([withThird(fault.healthy), broken && withThird(fault)]);
  if (third) {
    const handler = broken ? (fault.third.broken ?? fault.third.healthy) : fault.third.healthy;
    thirdRoutes['*'] = (request, response) => handler(request, response.setHeader('access-control-allow-origin', '*'));
    await third.plant([{ down: handler === 'down' }]);
  }
  if (!test.signedIn) return;
  const body = JSON.stringify({ email: 'ada@example.test', password: 'tea-for-two' });
  const answer = await fetch(`${apps.shop.url}/api/session`, { method: 'POST', body });
  const value = broken && fault.expired ? 'expired' : /visitor=([\w-]+)/.exec(answer.headers.get('set-cookie'))[1];
  const cookie = {
    name: 'visitor',
    value,
    domain: '127.0.0.1',
    path: '/',
    expires: -1,
    httpOnly: true,
    secure: false,
    sameSite: 'Lax',
  };
  one.storageState = { cookies: [cookie], origins: [] };
}

function testFiles(cases, broken) {
  const written = cases.map(({ fault, test, proxy, storageState }, index) => ({
    fault,
    index,
    steps: broken && fault.rewrite ? fault.rewrite(structuredClone(test.steps)) : test.steps,
    use: { baseURL: proxy.url, storageState },
    tags: fault.once ? ['@again'] : [],
  }));
  const scenarios = written
    .filter(({ fault }) => fault.only !== 'specs')
    .map(({ fault, index, steps, use, tags }) => ({
      title: fault.name,
      id: `fault-${index}`,
      tags,
      use,
      intent_source: fault.intent,
      steps: index % 2 ? steps.map(inWords) : steps,
    }));
  const specs = written
    .filter(({ fault }) => fault.only !== 'scenarios')
    .map(
      ({ fault, steps, use, tags }) =>
        `test.describe(() => {\ntest.use(${JSON.stringify(use)});\ntest(${JSON.stringify(fault.name)}, { tag: ${JSON.stringify(tags)} }, async ({ page, request }) => {\n${asSpec(steps)}\n});\n});`,
    );
  const spec = (from) => `import { expect, test } from '${from}';\n${specs.join('\n')}\n`;
  return {
    'e2e/corpus.scenario.yaml':
      scenarios.length > 0 ? YAML.stringify({ scenarios }, { aliasDuplicateObjects: false }) : null,
    'e2e/witnessed.spec.ts': spec('provewright'),
    'e2e/plain.spec.ts': spec('@playwright/test'),
  };
}

/** Every other scenario names its controls with bare strings, where that means the same. */
function inWords(step) {
  const [verb] = Object.keys(step);
  const { role, name, exact, label, placeholder, ...rest } = typeof step[verb] === 'object' ? (step[verb] ?? {}) : {};
  const words = verb === 'click' && exact && role ? name : verb === 'fill' ? (label ?? placeholder) : undefined;
  return words && Object.keys(rest).length === 0 ? { ...step, [verb]: words } : step;
}
