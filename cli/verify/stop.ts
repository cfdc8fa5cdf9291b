// `provewright verify stop`, the Stop hook of Claude Code. Exit 2 with a reason on stderr sends the agent back to
// work; any other code lets it stop. With nothing changed, it loads little more than this file.
import fs from 'node:fs';
import path from 'node:path';
import { isInside, makeIgnoredFolder, readCache, WORK_DIR, writeIfChanged } from '../../plugin/files';
import type { Outcome } from '../command';
import { locateProject, type ProjectPlace } from '../project/locate';
import { fingerprint, type Watched } from './fingerprint';

interface HookInput {
  session_id?: unknown;
  cwd?: unknown;
}

interface State {
  schema: 'provewright.stop.v1';
  watched?: Watched;
  /** The fingerprint of the last pass. */
  passed?: string;
  /** Sessions that were sent back since then. */
  sessions: { id: string; attempts: number; gaveUpAt?: string }[];
}

const MOST_ATTEMPTS = 3;
const MOST_SESSIONS = 20;
const TIME_FOR_INPUT = 1000;

export async function verifyStop(config: string | undefined): Promise<Outcome> {
  const input = await readInput();
  try {
    return await decide(placeOf(config, input), String(input.session_id ?? ''));
  } catch (error) {
    // The usual exit 2 would send the agent back with nothing to count its attempts by, and so for ever.
    const message = `Provewright could not check the work: ${(error as Error).message}`;
    process.stderr.write(`${message}\n`);
    return { exitCode: 1, json: { outcome: 'error', systemMessage: message }, text: '' };
  }
}

async function decide(place: ProjectPlace, id: string): Promise<Outcome> {
  const { rootDir } = place;
  const file = path.join(rootDir, WORK_DIR, 'stop.json');
  const state: State = { schema: 'provewright.stop.v1', sessions: [], ...readCache<Partial<State>>(file) };
  const before = fingerprint(rootDir, state.watched);
  const earlier = state.sessions.find((session) => session.id === id);
  const save = (changes: Partial<State>, session?: State['sessions'][number]) => {
    const others = state.sessions.filter((other) => other !== earlier).slice(-MOST_SESSIONS);
    makeIgnoredFolder(path.dirname(file));
    writeIfChanged(file, JSON.stringify({ ...state, sessions: session ? [...others, session] : [], ...changes }));
  };
  if (before === state.passed) {
    // The agent has taken its change back.
    if (earlier) save({});
    return allow('unchanged');
  }
  if (earlier?.gaveUpAt === before) return allow('gave_up', 'The exec cases failed, and nothing has changed since.');

  const { checkWork } = require('./stop-check') as typeof import('./stop-check');
  const { watched = state.watched, checked = before, verdict, text, skipped = [] } = await checkWork(place);
  if (verdict === 'cannot_run')
    return allow(verdict, `The work is not verified, as the exec cases cannot run.\n${text}`);
  if (verdict !== 'failed') {
    save({ watched, passed: checked });
    if (verdict === 'no_cases') return allow(verdict, 'No exec case ran, so the work is not verified.');
    // Skipping the failing case is the shortest way past this hook, so the person hears of it.
    return allow(
      verdict,
      skipped.length > 0 ? `The exec cases pass, but these are skipped: ${skipped.join(', ')}` : undefined,
    );
  }

  const attempts = (earlier?.attempts ?? 0) + 1;
  if (attempts > MOST_ATTEMPTS) {
    save({ watched }, { id, attempts: 0, gaveUpAt: checked });
    return allow('gave_up', `Giving up after ${MOST_ATTEMPTS} attempts: the exec cases still fail.\n${text}`);
  }
  save({ watched }, { id, attempts });
  const reason = [
    `Provewright: the work is not done, as exec cases fail (attempt ${attempts} of ${MOST_ATTEMPTS}).`,
    text,
    'For a product_defect, change the product and never an expected value. For a test_defect, mend the case.\n' +
      'If an expectation itself seems wrong, say so and leave it.',
  ].join('\n\n');
  process.stderr.write(`${reason}\n`);
  return { exitCode: 2, json: { outcome: 'blocked', attempts, reason }, text: '' };
}

/** Claude Code shows a `systemMessage` to the person. */
function allow(outcome: string, note?: string): Outcome {
  if (note === undefined) return { exitCode: 0, json: { outcome }, text: '' };
  const systemMessage = `Provewright: ${note}`;
  process.stderr.write(`${systemMessage}\n`);
  return { exitCode: 0, json: { outcome, systemMessage }, text: JSON.stringify({ systemMessage }) };
}

/** The agent may have gone down into a folder of the project, or over to another checkout. */
function placeOf(config: string | undefined, { cwd }: HookInput): ProjectPlace {
  const isElsewhere = (folder: string) => !isInside(process.cwd(), folder) || fs.existsSync(path.join(folder, '.git'));
  if (typeof cwd === 'string' && config === undefined && fs.existsSync(cwd) && isElsewhere(fs.realpathSync(cwd))) {
    const isProject = ['.git', 'package.json'].some((name) => fs.existsSync(path.join(cwd, name)));
    if (isProject) process.chdir(cwd);
  }
  return locateProject(config);
}

/** Run by hand, it may get no input, and no end of it either. */
function readInput(): Promise<HookInput> {
  if (process.stdin.isTTY) return Promise.resolve({});
  let text = '';
  const timer = setTimeout(() => setImmediate(() => process.stdin.destroy()), TIME_FOR_INPUT);
  return new Promise((resolve) => {
    const finish = () => {
      clearTimeout(timer);
      try {
        resolve(Object(JSON.parse(text)) as HookInput);
      } catch {
        resolve({});
      }
    };
    process.stdin.setEncoding('utf8').on('data', (chunk: string) => (text += chunk));
    for (const event of ['end', 'close', 'error']) process.stdin.on(event, finish);
  });
}
