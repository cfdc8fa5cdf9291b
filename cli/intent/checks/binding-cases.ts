// What binding may do to an exec case: name the program, its build, its flags and its routes.
import { isMap, type RawMap } from '../../../plugin/format/raw';
import { inputOf, nameOf, partsOf, pick, scalarsIn, type Part } from './parts';
import { differs, missingFrom, type Fixed } from './same';
import { says } from './values';

const PROGRAM = /^(\$\{?(PROJECT|BIN)\b|\.{1,2}\/)/;
const SCRIPT = /\.([cm]?[jt]s|py|go|rb|sh)$/;
const INTERPRETER = /^(node|bun|deno|python3?|npx|uv|sh|bash|ruby|perl)$/;
const INLINE_CODE = /^(-[ecp]|-pe|--(eval|print|call)(=.*)?|eval|data:.*|--import=data:.*)$/;

export function caseChanges(draft: RawMap, bound: RawMap, fixed: Fixed): string[] {
  const [before, after] = [partsOf(draft), partsOf(bound)];
  const [was, now] = [draft.exec, bound.exec] as [RawMap, RawMap];
  if (
    differs(
      before.map(({ verb }) => verb),
      after.map(({ verb }) => verb),
    )
  )
    return [`${nameOf(draft)}: a program, a request or a restart was added, removed or moved`];

  const [files, filesNow] = [was.files, now.files].map((map) => (isMap(map) ? map : {})) as [RawMap, RawMap];
  const checked = before.flatMap(({ raw }) => Object.keys((raw.expect as RawMap | undefined)?.files ?? {}));
  const brought = missingFrom(suppliedBy(draft), suppliedBy(bound)).filter((word) => !PROGRAM.test(word));
  const whole = [
    differs(files, pick(filesNow, Object.keys(files))) && 'a file of `files` was changed or removed',
    checked.some((name) => name in filesNow && !(name in files)) && 'a file that is expected was added to `files`',
    ...brought
      .filter((word) => fixed.expected.some((text) => says(word, text)) && !says(fixed.stated, word))
      .map((word) => `the added ${JSON.stringify(word)} holds an expected text`),
  ];
  return [
    ...whole.filter((change) => typeof change === 'string').map((change) => `${nameOf(draft)}: ${change}`),
    ...before.flatMap((part, index) =>
      partChanges(part, after[index]!, Object.keys(filesNow), fixed).map(
        (change) => `${nameOf(draft, part)}: ${change}`,
      ),
    ),
  ];
}

function partChanges(before: Part, after: Part, files: string[], { stated, expected }: Fixed): string[] {
  const [argv, argvNow] = [scalarsIn(before.raw.argv), scalarsIn(after.raw.argv)];
  const isProgram = (word: string) => PROGRAM.test(word) || (SCRIPT.test(word) && !files.includes(word));
  // A flag or a subcommand that no criterion names was only a guess.
  const isGuess = (word: string) =>
    /^(--?[a-z][\w-]*|[a-z][a-z-]*|\$\{?PORT\}?)$/i.test(word) &&
    !files.includes(word) &&
    ![stated, ...expected].some((text) => says(text, word));
  const isKept = (word: string) =>
    argvNow.some((one) => one === word || one.endsWith(`=${word}`) || word.endsWith(`=${one}`));
  const lost = argv.slice(1).filter((word) => !isProgram(word) && !isGuess(word) && !isKept(word));
  const route = scalarsIn(before.raw.path)[0];
  const runnerFlags = argvNow.slice(1, argvNow.some(isProgram) ? argvNow.findIndex(isProgram) : undefined);
  return [
    ...[...lost, ...missingFrom(inputOf(after), inputOf(before))].map(
      (word) => `the input ${JSON.stringify(word)} was changed or removed`,
    ),
    differs(before.raw.stdin, after.raw.stdin) && '`stdin` was changed',
    route !== undefined && says(stated, route) && differs(route, after.raw.path) && `the criterion names ${route}`,
    INTERPRETER.test(argvNow[0] ?? '') &&
      runnerFlags.some((word) => INLINE_CODE.test(word)) &&
      'run the product, not code given in `argv`',
    INTERPRETER.test(argvNow[0] ?? '') && files.includes(argvNow[1] ?? '') && 'run the product, not a file of the case',
  ].filter((change) => typeof change === 'string');
}

function suppliedBy(scenario: RawMap): string[] {
  const { files = null, env = null } = scenario.exec as RawMap;
  const given = partsOf(scenario).flatMap((part) => [
    ...scalarsIn(part.raw.argv).slice(1),
    ...scalarsIn(part.path.length > 1 ? part.raw.env : null),
    ...inputOf(part),
  ]);
  return [...given, ...scalarsIn([files, env])];
}
