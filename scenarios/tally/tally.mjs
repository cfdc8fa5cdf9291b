// Counts lines or words, in files or on stdin.
import fs from 'node:fs';
import { parseArgs } from 'node:util';

const { values, positionals: files } = parseArgs({
  options: { words: { type: 'boolean' }, json: { type: 'boolean' }, out: { type: 'string' } },
  allowPositionals: true,
});

const missing = files.find((file) => !fs.existsSync(file));
if (missing !== undefined) {
  console.error(`tally: there is no file ${missing}`);
  process.exit(2);
}

const count = (text) => text.match(values.words ? /\S+/g : /.*\n|.+/g)?.length ?? 0;
const counts = (files.length > 0 ? files : ['-']).map((file) => ({
  file,
  count: count(fs.readFileSync(file === '-' ? 0 : file, 'utf8')),
}));
const lines = values.json ? [JSON.stringify(counts)] : counts.map((one) => `${one.count} ${one.file}`);

if (values.out === undefined) console.log(lines.join('\n'));
else fs.writeFileSync(values.out, `${lines.join('\n')}\n`);
