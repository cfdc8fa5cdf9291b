// Where a program failed before it could do its work, decides whose fault that is.
import fs from 'node:fs';
import path from 'node:path';
import { isInside, readIfPresent, relativePath } from '../../files';
import { CaseError, type CaseRule } from './case-error';
import type { Launch, Output } from './processes';
import { productMatcher } from './product-code';
import { traceOutput, type Finding } from './trace';

export interface Scene {
  launch: Launch;
  /** `argv[0]`, where it is a runner. */
  runner?: string;
  /** A build or a command case, which starts a tool and not the program under test. */
  isTool?: boolean;
  rootDir: string;
  productPaths?: readonly string[];
}

/** A product that does not compile breaks its tests too, so it comes first. */
const GRAVEST_FIRST: CaseRule[] = [
  'exec-product-compile-error',
  'exec-test-compile-error',
  'exec-missing-tool',
  'exec-missing-path',
];
const DEPENDENCY = /[\\/](node_modules|site-packages)[\\/]/;
const INTERPRETERS = /^(node|bun|deno|python3?)$/;
const TAKES_VALUE = /^(-r|-C|-W|-X|--(require|import|loader|experimental-loader|conditions|env-file))$/;
const RUNS_NO_SCRIPT = /^(-[ecmp]|-pe|--(eval|print|test|check|run))(=|$)/;
const BAD_OPTION =
  /^(?:\S*node(?:\.exe)?: bad option: (\S+)|[Uu]nknown option:? (\S+)\r?\nusage: \S*python\S* \[option])/;

/** Undefined where the output shows no such failure. */
export function blame(output: Output, exitCode: number | undefined, scene: Scene): CaseError | undefined {
  const option = refusedOption(output, scene);
  if (option) return new CaseError('exec-missing-path', `nothing ran: ${scene.runner} has no option ${option}`);
  const entry = scene.isTool ? undefined : entryOf(scene);
  const errors = traceOutput(`${output.stderr}\n${output.stdout}`, scene.runner).flatMap((finding) => {
    // Once a program of the project's runs, what it says of missing things is its own answer.
    if (finding.kind === 'missing_target') return entry ? [] : missingTarget(finding, scene);
    if (finding.kind !== 'missing_tool') return inSource(finding, entry, scene) ?? [];
    return entry && exitCode !== 127 ? [] : new CaseError('exec-missing-tool', finding.message);
  });
  return GRAVEST_FIRST.flatMap((rule) => errors.find((error) => error.rule === rule) ?? [])[0];
}

/** An option that the interpreter itself does not know. One after the script's name is the product's to refuse. */
function refusedOption({ stderr }: Output, { launch: { args, cwd }, runner = '' }: Scene): string | undefined {
  const option = INTERPRETERS.test(runner) ? BAD_OPTION.exec(stderr)?.slice(1).find(Boolean) : undefined;
  const index = option === undefined ? -1 : args.indexOf(option);
  return index >= 0 && !args.slice(0, index).some((arg) => stat(cwd, arg)?.isFile()) ? option : undefined;
}

/** The program or script that was started, where there is one and it exists. */
function entryOf({ launch: { file, args, cwd }, runner }: Scene): string | undefined {
  if (runner === undefined) return file;
  if (!INTERPRETERS.test(runner)) return undefined;
  const index = args.findIndex((arg, at) => !/^-|^run$/.test(arg) && !TAKES_VALUE.test(args[at - 1] ?? ''));
  if (index < 0 || args.slice(0, index).some((arg) => RUNS_NO_SCRIPT.test(arg))) return undefined;
  const script = path.resolve(cwd, args[index]!);
  return [script, `${script}.js`].find((candidate) => stat(candidate)?.isFile());
}

function missingTarget({ message }: Finding, { launch: { args, cwd }, rootDir }: Scene): CaseError {
  const inProject = args.find((arg) => /^[\w.].*[./]/.test(arg) && !stat(cwd, arg) && stat(rootDir, arg));
  const detail = inProject && `The case's folder holds only its \`files\`. Did you mean $PROJECT/${inProject}?`;
  return new CaseError('exec-missing-path', `there is nothing to run: ${message.replace(`${cwd}${path.sep}`, '')}`, {
    detail,
  });
}

function inSource(finding: Finding, entry: string | undefined, scene: Scene): CaseError | undefined {
  const { launch, rootDir, productPaths } = scene;
  const file = locate(finding.file!, scene);
  const root = fs.realpathSync.native(rootDir);
  const started = entry && fs.realpathSync.native(entry);
  const isProduct = (one: string) => isInside(root, one) && productMatcher(productPaths)(relativePath(root, one));
  if (!file || (entry && isInput(finding, file === started ? undefined : file, launch))) return undefined;

  const name = relativePath(isInside(root, file) ? root : launch.cwd, file);
  const at = `${name}${finding.line ? `:${finding.line}` : ''}`;
  const isOwn = finding.module !== undefined && isProjectPackage(finding.module, file, root);
  if (DEPENDENCY.test(file) || (finding.kind === 'missing_dependency' && !isOwn)) {
    return new CaseError('exec-missing-tool', `a dependency is missing or broken: ${at}: ${finding.message}`);
  }
  if (isProduct(file) && !inRustTests(file, finding.line)) {
    return new CaseError('exec-product-compile-error', `the product does not compile: ${at}: ${finding.message}`);
  }
  // Any other file is to blame only where it is the test's own code, and not something that the product was given.
  const isTestCode = file === started || (isInside(root, file) && !(started && isProduct(started)));
  if (!isTestCode || (started && !isInside(root, started) && file !== started)) return undefined;
  return new CaseError('exec-test-compile-error', `test code does not compile: ${at}: ${finding.message}`);
}

/** A compiler or a linter under test reports errors in what it is given. */
function isInput({ module }: Finding, file: string | undefined, { args, cwd }: Launch): boolean {
  const named = args.map((arg) => arg.replace(/^-[^=]*=/, ''));
  const isNamed = (arg: string) => arg === module || [file, module].includes(path.resolve(cwd, arg));
  return named.some(isNamed);
}

/** A compiler names files from its own folder, which an argument such as `-C` or `--manifest-path` may have set. */
function locate(name: string, { launch: { args, cwd }, rootDir }: Scene): string | undefined {
  const given = args.map((arg) => path.resolve(cwd, arg.replace(/^-[^=]*=/, '')));
  const folders = [cwd, ...given, ...given.map((arg) => path.dirname(arg)), rootDir];
  const folder = folders.find((candidate) => stat(candidate, name)?.isFile());
  return folder && fs.realpathSync.native(path.resolve(folder, name));
}

/** Python says the same of a package that is not installed and of a module that is gone from the project's own. */
function isProjectPackage(module: string, importer: string, root: string): boolean {
  const [first = '', ...rest] = module.split('.');
  const folders = [root, path.join(root, 'src'), path.dirname(importer), path.dirname(path.dirname(importer))];
  return importer.endsWith('.py') && rest.length > 0 && folders.some((folder) => stat(folder, first));
}

/** Rust keeps unit tests at the end of the file that they test. */
function inRustTests(file: string, line = 0): boolean {
  const before = file.endsWith('.rs') ? readIfPresent(file)?.split('\n', line).join('\n') : undefined;
  return /^#\[cfg\(test\)\]\s*mod \w+ \{(?![^]*\n\})/m.test(before ?? '');
}

// An argument may be anything, and need not be fit for a path.
function stat(...parts: string[]): fs.Stats | undefined {
  const file = path.resolve(...parts);
  return fs.existsSync(file) ? fs.statSync(file) : undefined;
}
