// Reads the output of compilers and runners for reasons why a program never got to run. Pure.
import { fileURLToPath } from 'node:url';
import { stripVTControlCharacters } from 'node:util';

export interface Finding {
  /** `compile` includes an import of a file that is not there. `target` is what the runner was told to run. */
  kind: 'compile' | 'missing_dependency' | 'missing_target' | 'missing_tool';
  message: string;
  file?: string;
  line?: number;
  /** What could not be imported. */
  module?: string;
}

/** Of a long output, this much of the start and of the end is read. */
const READ = 100_000;
const LONGEST_LINE = 1000;

const COMPILE_ERRORS = [
  // Node; `node --test` puts `# ` before each line.
  /^(?:# )?(?<file>\S.*?):(?<line>\d+)\n(?:.*\n){1,4}?(?:# )?(?<message>SyntaxError\b.*)/gm,
  // tsc, plain and with --pretty
  /^(?<file>\S.*?)(?:\(|:)(?<line>\d+)[,:]\d+(?:\):| -) error (?<message>TS\d+: .*)/gm,
  // Python; pytest puts `E` before each line.
  /^E? *File "(?<file>[^"\n]+)", line (?<line>\d+)\n(?:.*\n){0,3}?E? *(?<message>(?:Syntax|Indentation|Tab)Error: .*)/gm,
  /^Sorry: (?<message>\w+Error: .*) \((?<file>.+), line (?<line>\d+)\)$/gm,
  // Go. A failing test prints no column, and indents its line.
  /^(?:vet: )?(?<file>\S.*?\.go):(?<line>\d+):\d+: (?<message>.*)/gm,
  // Rust
  /^error(?:\[E\d+\])?: (?<message>.*)\n *--> (?<file>.+\.rs):(?<line>\d+):\d+/gm,
  // gcc, clang and javac
  /^(?<file>\S.*?\.\w+):(?<line>\d+):(?:\d+:)? (?:fatal )?error: (?<message>.*)/gm,
];

const FAILED_IMPORTS = [
  /(?<message>Cannot find module '(?<module>[^'\n]+)')\n(?:# )?Require stack:\n(?:# )?- (?<file>.+)/g,
  /(?<message>Cannot find (?:module|package) '(?<module>[^'\n]+)') imported from (?<file>.+)/g,
  /File "(?<file>[^"\n]+)", line (?<line>\d+), in .*\n(?: {4}.*\n){0,3}(?<message>ModuleNotFoundError: No module named '(?<module>[^'\n]+)'|ImportError: .*)/g,
  /^(?<file>\S.*?\.py):(?<line>\d+): in .*\n(?: {4}.*\n){0,3}E +(?<message>ModuleNotFoundError: No module named '(?<module>[^'\n]+)'|ImportError: .*)/gm,
];

const MISSING_TARGETS = [
  /^Error: Cannot find module '.*'$(?!\nRequire stack)/m,
  /^Could not find '.*'$/m,
  /^.*(?:python[\d.]*|Python)(?:\.exe)?: (?:can't open file|can't find '__main__'|No module named|Error while finding).*/m,
  /^ERROR: (?:file or directory not found|not found): .*/m,
  /Missing script: .*|Could not read package\.json|could not determine executable to run/,
  /ERR_PNPM_NO_(?:SCRIPT|IMPORTER_MANIFEST|PKG_MANIFEST).*|Command ".*" not found|Couldn't find a script named .*/,
  /^error: (?:Module|Script) not found .*|^Task not found: .*|^error: Failed to spawn: .*/m,
  /\*\*\* No (?:rule to make target|targets specified).*|^make: \*\*\* .*: No such file or directory.*/m,
  /^error: (?:no \w+ target named|manifest path .* does not exist|could not find `Cargo\.toml`|package ID spec).*/m,
  /error TS(?:5057|5058|6053|18003): .*/,
];

const MISSING_GO_TARGET =
  /^(?:(?:pattern .*: )?l?stat .*: (?:directory not found|no such file or directory)|no Go files in .*|package .* is not in (?:std|GOROOT).*|no required module provides package .*|go: (?:go\.mod file not found|cannot find main module).*)/m;

const MISSING_TOOLS = [
  /^(?:\S*(?:sh|env|pyenv)|make(?:\[\d+\])?): (?:(?:line )?\d+: )?\S+: (?:(?:command )?not found|No such file or directory)$/m,
  /^'.*' is not recognized as an internal or external command/m,
  /npx canceled due to missing packages.*|rustup could not choose a version of .*|linker `.*` not found/,
  /^.*python[\d.]*(?:\.exe)?: No module named pytest$/m,
];

/** `runner` is the program's name, where it is a runner. */
export function traceOutput(output: string, runner?: string): Finding[] {
  const ends = output.length > 2 * READ ? `${output.slice(0, READ)}\n${output.slice(-READ)}` : output;
  const text = stripVTControlCharacters(ends)
    .split(/\r?\n/)
    .map((line) => line.slice(0, LONGEST_LINE))
    .join('\n');
  const placed = (patterns: RegExp[]) => patterns.flatMap((pattern) => [...text.matchAll(pattern)].map(toFinding));
  const plain = (kind: Finding['kind'], patterns: RegExp[]) =>
    patterns.flatMap((pattern) => pattern.exec(text)?.[0] ?? []).map((message) => ({ kind, message }));
  // A Go program may print the same words as `go` does; `go run` then adds the program's exit status.
  const goFailed = runner === 'go' && !/^exit status \d+$|^--- FAIL/m.test(text);
  return [
    ...placed(COMPILE_ERRORS),
    ...placed(FAILED_IMPORTS),
    ...plain('missing_tool', MISSING_TOOLS),
    ...plain('missing_target', goFailed ? [MISSING_GO_TARGET, ...MISSING_TARGETS] : MISSING_TARGETS),
  ];
}

function toFinding({ groups }: RegExpMatchArray): Finding {
  const { file = '', line, message = '', module } = groups!;
  const isPackage = module !== undefined && !/^(?:[./#]|[a-z]:[\\/])/i.test(module);
  const isDownload = /^missing go\.sum entry|: (?:dial tcp|module lookup disabled)/.test(message);
  return {
    kind: isPackage || isDownload ? 'missing_dependency' : 'compile',
    message,
    file: file.startsWith('file://') && URL.canParse(file) ? fileURLToPath(file) : file,
    ...(line && { line: Number(line) }),
    ...(module && { module }),
  };
}
