// Compiles the package into dist/, and writes its JSON Schemas.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { packGrammars } from './grammars.mjs';

const require = createRequire(import.meta.url);
process.chdir(path.join(import.meta.dirname, '..'));

fs.rmSync('dist', { recursive: true, force: true });
const tsc = path.join(path.dirname(require.resolve('typescript/package.json')), 'bin/tsc');
execFileSync(process.execPath, [tsc], { stdio: 'inherit' });
fs.chmodSync('dist/cli/main.js', 0o755);
packGrammars('dist/grammars');

// Prompts are text files, beside the code that reads them.
for (const file of fs.readdirSync('cli', { recursive: true })) {
  if (file.endsWith('.md')) fs.cpSync(path.join('cli', file), path.join('dist/cli', file));
}

// Stored plans are trusted only by the build that made them.
const build = createHash('sha1');
for (const file of fs.readdirSync('dist/plugin', { recursive: true }).sort()) {
  if (file.endsWith('.js')) build.update(fs.readFileSync(path.join('dist/plugin', file)));
}
fs.writeFileSync('dist/build-id', build.digest('hex'));

const { flowJsonSchema, scenarioJsonSchema } = require('../dist/plugin/format/json-schema.js');
const { classificationJsonSchema } = require('../dist/reporter/classification-schema.js');
const { loopReportJsonSchema } = require('../dist/cli/loop/report-schema.js');
const schemas = {
  'loop-report': loopReportJsonSchema(),
  scenario: scenarioJsonSchema(),
  flow: flowJsonSchema(),
  classification: classificationJsonSchema(),
};
fs.mkdirSync('schema', { recursive: true });
for (const [name, schema] of Object.entries(schemas)) {
  fs.writeFileSync(`schema/${name}.json`, `${JSON.stringify(schema, null, 2)}\n`);
}
