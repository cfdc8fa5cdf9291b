// A scripted agent: a double for a coding agent, which does what a test tells it to and keeps a log.
import { dedent, project } from '../support/index.mts';

const AGENT = `
const fs = require('node:fs');
const path = require('node:path');
const kind = process.env.PROVEWRIGHT_AGENT_TASK;
const log = path.join(__dirname, 'log.jsonl');
const earlier = fs.readFileSync(log, 'utf8').split('\\n').filter((line) => line && JSON.parse(line).kind === kind);
const files = fs.readdirSync('.');
const seen = { kind, prompt: fs.readFileSync(0, 'utf8'), cwd: process.cwd(), files, env: process.env };
fs.appendFileSync(log, JSON.stringify(seen) + '\\n');
const turns = [require('./script.json')[kind] ?? {}].flat();
for (const [name, change] of Object.entries(turns[Math.min(earlier.length, turns.length - 1)])) {
  const edit = (text, [from, to]) => text.replaceAll(from, () => to);
  fs.writeFileSync(name, typeof change === 'string' ? change : change.reduce(edit, fs.readFileSync(name, 'utf8')));
}
`;

export const DRAFT = 'provewright-draft.yaml';

/** For each kind of task: the files to write, or the replacements to make in them. A list has one entry for each call. */
export function scripted(script) {
  const text = JSON.stringify(script, (_, value) => (typeof value === 'string' ? dedent(value) : value));
  const home = project({ 'agent.js': AGENT, 'script.json': text, 'log.jsonl': '' }, null, 'agent');
  return {
    env: { PROVEWRIGHT_AGENT_ARGV: JSON.stringify(['node', home.path('agent.js')]) },
    calls: (kind?) =>
      home
        .read('log.jsonl')
        .split('\n')
        .filter(Boolean)
        .map((line) => JSON.parse(line))
        .filter((call) => kind === undefined || call.kind === kind),
  };
}

export async function json(folder, args, options?) {
  const { exitCode, stdout, stderr } = await folder.cli([...args, '--json'], options);
  return { exitCode, stderr, ...JSON.parse(stdout) };
}

export const questions = (...list) => JSON.stringify({ schema: 'provewright.questions.v1', questions: list });

/** A double for a terminal: pipes that say they are one. Each answer is typed when its cue has been printed. */
export async function onTerminal(folder, args, dialogue: [cue: RegExp, keys: string][], env = {}) {
  const preload = project({ 'tty.js': 'process.stdin.isTTY = process.stderr.isTTY = true' }, null).path('tty.js');
  const program = `${folder.sandbox}/node_modules/provewright/dist/cli/main.js`;
  const child = folder.spawn('node', ['--require', preload, program, ...args], { env, timeout: 120_000 });
  let printed = '';
  child.stderr.on('data', (chunk) => {
    printed += chunk;
    if (!dialogue[0]?.[0].test(printed)) return;
    printed = '';
    child.stdin.write(dialogue.shift()[1]);
  });
  return await child;
}
