// `npm run bench` runs every benchmark; `npm run bench -- green list` only those named.
import fs from 'node:fs';
import os from 'node:os';
import { makeSandbox } from '../support/sandbox.mjs';

const all = fs.readdirSync(import.meta.dirname).flatMap((file) => /^(.+)\.bench\.mjs$/.exec(file)?.[1] ?? []);
const wanted = process.argv.length > 2 ? process.argv.slice(2) : all;
const unknown = wanted.filter((name) => !all.includes(name));
if (unknown.length > 0) {
  console.error(`No benchmark is named ${unknown.join(', ')}. There are: ${all.join(', ')}.`);
  process.exit(2);
}

const sandbox = makeSandbox();
const rows = [];
try {
  for (const name of wanted) {
    console.log(`\n== ${name}`);
    const { default: measure } = await import(`./${name}.bench.mjs`);
    rows.push(...(await measure({ sandbox })));
  }
} finally {
  if (process.env.KEEP_SANDBOX) console.log(`The projects are in ${sandbox}`);
  else fs.rmSync(sandbox, { recursive: true, force: true });
}

console.log(`\n${os.availableParallelism()} cores of ${os.cpus()[0].model}, Node ${process.versions.node}`);
for (const { name, measured, target, met } of rows)
  console.log(`${met ? 'met   ' : 'MISSED'}  ${name}: ${measured} (target: ${target})`);
process.exitCode = rows.every(({ met }) => met) ? 0 : 1;
