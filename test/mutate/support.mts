// Projects to mutate, and what a run said of them.
import fs from 'node:fs';
import path from 'node:path';
import { project } from '../support/index.mts';

export const scenarios = (cases) => `scenarios:\n${cases.map((one) => `  - ${JSON.stringify(one)}\n`).join('')}`;

/** A case that runs a script of the project with Node. */
export function nodeCase(id, script, args, expect, more = {}) {
  return { id, exec: { argv: ['node', `$PROJECT/${script}`, ...args], expect, ...more } };
}

export function productWith(files, cases) {
  return project({ ...files, 'e2e/all.scenario.yaml': scenarios(cases) }, null);
}

export async function mutate(app, args = [], options = {}) {
  const result = await app.cli(['mutate', '--json', ...args], options);
  const report = app.json('provewright-report/mutation.json');
  const mutants = Object.entries(report?.files ?? {}).flatMap(([file, { mutants }]) =>
    mutants.map((one) => ({ ...one, file, line: one.location.start.line })),
  );
  const statusOf = (line, replacement) =>
    mutants.find((one) => one.line === line && one.replacement === replacement)?.status;
  const verdicts = mutants.map(({ file, line, replacement, status }) => `${file}:${line} ${replacement} ${status}`);
  return { ...result, summary: JSON.parse(result.stdout), report, mutants, statusOf, verdicts };
}

/** Every file but those that a run is meant to write, with its text and time. */
export function snapshot({ dir }) {
  return fs
    .readdirSync(dir, { recursive: true })
    .filter((name) => !/^(\.provewright|provewright-report)/.test(name) && fs.lstatSync(path.join(dir, name)).isFile())
    .map((name) => [name, fs.readFileSync(path.join(dir, name), 'utf8'), fs.statSync(path.join(dir, name)).mtimeMs]);
}
