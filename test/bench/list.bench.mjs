// What `--list` costs on a large suite, against the same tests as plain specs.
import { Project } from '../support/project.mjs';
import { median, paired, ratioRow, seconds, timeRun } from './paired.mjs';
import { benchConfig, scenarioFile, specFile } from './todomvc.mjs';

const IN_FILE = 10;

export default async function ({ sandbox }) {
  function lister(wrapped, tests) {
    const [ending, text] = wrapped ? ['scenario.yaml', scenarioFile] : ['spec.ts', specFile];
    const files = Array.from({ length: tests / IN_FILE }, (_, n) => [
      `e2e/todo-${n}.${ending}`,
      text(IN_FILE, { first: n * IN_FILE }),
    ]);
    const project = new Project(sandbox, {
      'playwright.config.ts': benchConfig({ wrapped }),
      ...Object.fromEntries(files),
    });
    return () => timeRun(project, ['--list'], `Total: ${tests} tests`);
  }

  const [ours, plain, large] = [lister(true, 2000), lister(false, 2000), lister(true, 20_000)];
  const cold = { ours: await ours(), plain: await plain(), large: await large() };
  const warm = await paired(7, ours, plain);
  const warmLarge = median([await large(), await large(), await large()]);
  const growth = (name, small, big) => ({
    name: `--list of 20,000 scenarios, ${name}`,
    measured: `${(big / small).toFixed(1)}x the time of 2,000 (${seconds(big)})`,
    target: 'at most 10x',
    met: big / small <= 10,
  });
  console.log(
    `The first --list of 2,000 compiles them: ${seconds(cold.ours)}; plain specs take ${seconds(cold.plain)}.`,
  );
  return [
    ratioRow('--list of 2,000 scenarios in 200 files, compiled', warm, 1.2),
    growth('compiled', warm.ours, warmLarge),
    growth('first run', cold.ours, cold.large),
  ];
}
