// Checks a flow that no scenario runs, as far as that can be done without a caller.
import { Compilation } from '../../plugin/compile/compilation';
import { compileFlow } from '../../plugin/compile/compile-steps';
import { Names } from '../../plugin/compile/names';
import type { Settings } from '../../plugin/config/settings';
import { LimitExceeded } from '../../plugin/format/limits';
import type { Problem } from '../../plugin/format/problem';
import { asTyped, isScalar, valueAt } from '../../plugin/format/raw';

export function checkLoneFlow(file: string, settings: Settings): { sources: string[]; problems: Problem[] } {
  const compilation = new Compilation(settings);
  const source = compilation.open(file);
  const params = [valueAt(source.value ?? null, ['params'])].flat().filter(isScalar).map(asTyped);
  const given = Object.fromEntries(params.map((name) => [name, `\${${name}}`]));
  const names = new Names(settings.varNames);
  try {
    compileFlow(file, given, [], {
      compilation,
      source,
      names,
      row: new Map(),
      bindings: new Map(),
      actors: [],
      flows: [],
    });
  } catch (error) {
    if (!(error instanceof LimitExceeded)) throw error;
    source.report([], { code: 'limit_exceeded', message: error.message });
  }
  return {
    sources: [...compilation.sources.values()].map((opened) => opened.file),
    problems: compilation.problems().filter((problem) => !dependsOnCaller(problem)),
  };
}

/** A caller brings values, actors and tabs. */
function dependsOnCaller({ code, source }: Problem): boolean {
  return code === 'unknown_name' || (source.includes('${') && (code === 'invalid_value' || code === 'missing_file'));
}
