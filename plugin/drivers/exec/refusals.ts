// What a case may not do, as far as that shows before it runs. It costs that case alone, not its whole file.
import path from 'node:path';
import type { PlannedStep, PlannedTest } from '../../compile/plan';
import type { ProvewrightOptions } from '../../config/options';
import type { ExpectedRun } from '../../format/exec';
import { fillSome } from '../../format/holes';
import { CaseError } from './case-error';
import { checkFileName } from './folder';
import { allowProgram } from './program';

export interface Refusal {
  step: PlannedStep;
  error: CaseError;
}

export function refusals(
  planned: PlannedTest,
  { rootDir, options }: { rootDir: string; options: Pick<ProvewrightOptions, 'runners'> },
): Refusal[] {
  if (!planned.case) return [];
  const { steps } = planned;
  // Any folder will do for `$BIN`.
  const bin = path.join(rootDir, '..', 'bin');
  const places: Record<string, string> = { PROJECT: rootDir, BIN: bin };
  const fill = (text: string) => fillSome(text, '', (name) => (Object.hasOwn(places, name) ? places[name] : undefined));

  return steps.flatMap((step) => {
    const { argv, cwd = '.', expect } = step.args as { argv?: string[]; cwd?: string; expect?: ExpectedRun };
    try {
      const files = { ...(step === steps[0] && planned.case!.files), ...expect?.files };
      for (const name of Object.keys(files)) checkFileName(name);
      if (steps[0]!.verb !== 'build' && /(?<!\$)\$\{BIN\}/.test(JSON.stringify(step.args))) {
        const detail = 'Give each case the `build` that it needs. The same one runs only once.';
        throw new CaseError('exec-missing-path', 'the case has no `build`, so $BIN holds nothing', { detail });
      }
      const [program, base] = [fill(argv?.[0] ?? '${}'), path.resolve(rootDir, fill(cwd))];
      if (!program.includes('${')) allowProgram(program, { rootDir, bin, base, runners: options.runners });
      return [];
    } catch (error) {
      if (!(error instanceof CaseError)) throw error;
      return { step, error };
    }
  });
}
