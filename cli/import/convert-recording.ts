// A recording, of either kind, as a scenario file: relative URLs, no passwords, and a word on each line that is not in it.
import fs from 'node:fs';
import path from 'node:path';
import { stepSchema } from '../../plugin/compile/read-step';
import { redactor } from '../../plugin/evidence/redact';
import { relativePath } from '../../plugin/files';
import { LIMITS } from '../../plugin/format/limits';
import { excerpt, type Problem } from '../../plugin/format/problem';
import { stepsByVerb } from '../../plugin/steps/registry';
import { counted } from '../project/findings';
import type { Converted } from './converted';
import { asLiteral, type RecordedStep, type Recording, type Step, type Unconverted } from './recording';
import { hideSecrets, withoutTyped } from './secrets';
import { toRaw, writeYaml } from './write-yaml';

export interface RecordingOptions {
  id: string;
  title?: string;
  /** Absolute. */
  spec?: string;
  /** Without `spec`: the one that has these criteria. */
  specWith?(ids: string[]): string | undefined;
  as?: string;
  /** What URLs are relative to; by default, the origin of the first. */
  origin?: string;
  dialogs?: 'accept' | 'dismiss';
  /** What to do where a line has no step: write the rest, or write the rest and have it skipped. */
  partial?: 'allow' | 'skip';
}

export interface RecordingSource {
  /** As it is shown. */
  file: string;
  text: string;
  /** Where the files that it uploads may be. */
  folders: string[];
}

const URL_VERBS = ['goto', 'wait_url', 'expect_url'];

/** `folder` is where the result is going to be. */
export function convertRecording(
  read: Recording,
  source: RecordingSource,
  folder: string,
  options: RecordingOptions,
): Converted {
  const recording = { ...read, tests: asLiteral(read.tests), use: asLiteral(read.use) };
  const all = () => recording.tests.flatMap(({ steps }) => steps);
  const notes = [...read.notes, ...makeRelative(all(), options.origin)];
  const secrets = hideSecrets(recording);
  const redact = redactor([...secrets.keys()]);
  for (const { variable, name } of secrets.values()) notes.push(`set ${variable} to the value of ${redact(name)}`);
  notes.push(...answerDialogs(all(), options.dialogs), ...findUploads(all(), source.folders, folder));

  const unconverted = [...read.unconverted];
  for (const test of recording.tests) test.steps = test.steps.filter((step) => isValid(step, unconverted));
  const lines = source.text.split('\n');
  const shown = ({ line, endLine = line }: Unconverted) =>
    redact(withoutTyped(lines.slice(line - 1, endLine).join(' ')));
  const left = unconverted.toSorted((a, b) => a.line - b.line);
  const problems = left.slice(0, LIMITS.mistakesInFile).map((one): Problem => {
    const code = shown(one).trim();
    const place = { file: source.file, line: one.line, column: 1 };
    return { ...place, code: 'not_convertible', message: redact(one.message), ...excerpt(code, 1) };
  });
  const tests = recording.tests.filter(({ steps }) => steps.length > 0);
  if (tests.length === 0 || (left.length > 0 && !options.partial)) return { scenarios: 0, notes, problems };

  const steps = all().map(({ step }) => step);
  const unconfirmed = steps.filter(({ confirm }) => confirm).length;
  if (unconfirmed > 0)
    notes.push(`${counted(unconfirmed, 'assertion')} of an agent's must be confirmed in \`promote\``);
  if (!steps.some((step) => verbOf(step)?.kind === 'expect')) notes.push('it checks nothing yet: add an `expect`');
  const cited = steps.flatMap(({ ac }) => (typeof ac === 'string' ? ac : []));
  const spec = options.spec ?? (cited.length > 0 ? options.specWith?.(cited) : undefined);
  if (!spec && cited.length > 0) notes.push('it cites criteria, and `promote` needs their file: name it with --spec');

  const lineNumbers = [...new Set(left.map(({ line }) => line))].join(', ');
  const shared = {
    intent_source: 'recording',
    spec: spec && asLiteral(relativePath(folder, spec)),
    as: options.as,
    use: recording.use && Object.keys(recording.use).length > 0 ? recording.use : undefined,
    skip: left.length > 0 && options.partial === 'skip' ? `write the steps for lines ${lineNumbers}` : undefined,
  };
  const { id, title } = asLiteral({ id: options.id, title: options.title });
  const scenarios = tests.map((test, index) => {
    const isTold = tests.length === 1 || tests.filter((other) => other.title === test.title).length === 1;
    const own = tests.length === 1 ? id : `${id}-${index + 1}`;
    const body = test.steps.map(({ step }) => step);
    const start = body.some((step) => 'goto' in step) ? [] : [{ goto: '/' }];
    if (start.length > 0) notes.push('it opens no page, so it starts at /');
    return {
      id: own,
      title: isTold ? (test.title ?? own) : `${test.title ?? id} (${index + 1})`,
      steps: [...start, ...body],
    };
  });
  const [first] = scenarios;
  const document =
    scenarios.length > 1
      ? { title, ...shared, scenarios }
      : { id, title: title ?? first!.title, ...shared, steps: first!.steps };
  const heading = [
    `Recorded in ${source.file}`,
    ...notes.map((note) => `Note: ${note}`),
    ...left.map((one) => `Not converted, line ${one.line}: ${shown(one)}`),
  ];
  const text = writeYaml(toRaw(document), heading, []);
  return {
    text,
    scenarios: scenarios.length,
    notes,
    problems: [],
    unconverted: problems,
    isCandidate: true,
    unconfirmed,
  };
}

function makeRelative(steps: RecordedStep[], given: string | undefined): string[] {
  let origin = given;
  const others = new Set<string>();
  for (const { step } of steps) {
    const verb = URL_VERBS.find((name) => typeof step[name] === 'string');
    const written = (verb && step[verb]) as string;
    if (!verb || !/^https?:\/\//i.test(written) || !URL.canParse(written)) continue;
    const url = new URL(written);
    origin ??= url.origin;
    // A path that starts with two slashes would read as a host.
    if (url.origin !== origin || url.pathname.startsWith('//')) others.add(url.origin);
    else step[verb] = written.replace(/^\w+:\/\/[^/?#]*\/?/, '/');
  }
  return [
    ...(origin && !given ? [`URLs are relative to ${origin}, which \`use.baseURL\` stands for`] : []),
    ...[...others].map((other) => `URLs of ${other} stay as they are`),
  ];
}

function answerDialogs(steps: RecordedStep[], answer: RecordingOptions['dialogs']): string[] {
  const dismissed = steps.filter(({ step }) => step.dialog === 'dismiss');
  for (const { step } of dismissed) step.dialog = answer ?? 'dismiss';
  const advice = 'codegen writes "dismiss" whatever you chose; if you accepted, write `dialog: accept`';
  return answer ? [] : dismissed.map(({ line }) => `line ${line}: ${advice}`);
}

/** Codegen knows only a file's name. */
function findUploads(steps: RecordedStep[], folders: string[], home: string): string[] {
  const notes: string[] = [];
  for (const { line, step } of steps.filter((one) => one.step.files !== undefined)) {
    step.files = [step.files].flat().map((name) => {
      if (typeof name !== 'string') return name;
      const found = [home, ...folders].map((folder) => path.resolve(folder, name)).find((file) => fs.existsSync(file));
      if (!found) notes.push(`line ${line}: put ${name} beside the scenario`);
      return found ? relativePath(home, found) : name;
    });
  }
  return notes;
}

function isValid({ line, step }: RecordedStep, unconverted: Unconverted[]): boolean {
  const definition = verbOf(step)!;
  const { data, error } = stepSchema(definition).safeParse(toRaw(step));
  const [issue] = error?.issues ?? [];
  const message = issue
    ? `\`${String(issue.path[0] ?? definition.verb)}\` is not valid here`
    : definition.mistake?.(data!);
  if (message) unconverted.push({ line, message });
  return !message;
}

function verbOf(step: Step) {
  return stepsByVerb.get(Object.keys(step)[0]!);
}
