// Puts the instrumented code into the template and builds it, and decides whether a run can do without a failed build.
import type { ProjectConfig } from '../exec/load-config';
import { UserError } from '../user-error';
import { projectCommands, runCommand } from '../verify/commands';
import type { ProjectCopies } from './copies';
import type { Found } from './find-mutants';
import type { Ledger } from './ledger';

interface Build {
  command: string | string[];
  isRequired: boolean;
}

interface FailedBuild {
  error: string;
  output?: string;
}

export function buildCommand(
  rootDir: string,
  config: ProjectConfig,
  found: Found,
  given: string | false | undefined,
): Build | undefined {
  if (given !== undefined) return given ? { command: given, isRequired: true } : undefined;
  if (Object.keys(found.rewritten).length === 0) return undefined;
  const command = projectCommands(rootDir, config.options.verify).find(({ name }) => name === 'build')?.command;
  return command === undefined ? undefined : { command, isRequired: false };
}

/** Many scenarios need no build, so one that fails is undone and handed back, unless the user named it. */
export async function buildTemplate(
  copies: ProjectCopies,
  { rewritten }: Found,
  build: Build | undefined,
  signal: AbortSignal,
): Promise<FailedBuild | undefined> {
  const rewrite = () => Object.entries(rewritten).forEach(([file, text]) => copies.write(file, text));
  rewrite();
  if (!build) return undefined;
  copies.readyForBuild();
  const { error, evidence } = await runCommand(build.command, { rootDir: copies.template, signal });
  signal.throwIfAborted();
  if (error === undefined) return undefined;
  const output = evidence?.output_snippet;
  if (build.isRequired) throw new UserError({ code: 'build_failed', message: error, fix: output });
  copies.resetTemplate();
  rewrite();
  return { error, output };
}

/** Gives a warning, or throws where the scenarios may have needed the build: the score would then be wrong. */
export function judgeWithoutBuild({ error, output }: FailedBuild, ledger: Ledger): string {
  const doubt = signOfNeed(ledger);
  if (!doubt) return `${error}, so the scenarios ran without a build. \`--no-build\` spares the try.`;
  const remedy = 'Mend the build, name another with `--build`, or pass `--no-build` if the scenarios need none.';
  const fix = [output, remedy].filter(Boolean).join('\n');
  throw new UserError({ code: 'build_failed', message: `${error} in the copy, and without it ${doubt}`, fix });
}

/** Scenarios that need a build either fail, or run an old one, which holds no mutant. */
function signOfNeed({ entries, setAside }: Ledger): string | undefined {
  const [failing] = setAside.keys();
  if (failing) return `the scenario ${failing.title} fails`;
  const isReached = new Map<string, boolean>();
  for (const { mutant, reachedBy } of entries) {
    if (mutant.ignored !== undefined) continue;
    const place = /^(\.\.\/)*[^/]+/.exec(mutant.file)![0];
    isReached.set(place, isReached.get(place) || reachedBy.size > 0);
  }
  const [place] = [...isReached].find(([, reached]) => !reached) ?? [];
  return place && `no scenario reaches ${place}`;
}
