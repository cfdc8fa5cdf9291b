// The flows that sign in the roles which a file's scenarios use.
import type { Source } from '../format/source';
import type { Compilation } from './compilation';
import { compileFlow } from './compile-steps';
import { Names } from './names';
import type { Plan, PlannedTest } from './plan';

export function compileSignIns(tests: PlannedTest[], compilation: Compilation, source: Source): Plan['signIns'] {
  const { options, rootDir, varNames } = compilation.settings;
  const signIns: Plan['signIns'] = {};
  for (const name of new Set(tests.flatMap(({ role, actors = {} }) => [role ?? 'none', ...Object.values(actors)]))) {
    const role = options.roles?.[name];
    const file = role && 'flow' in role && compilation.find(role.flow, source, ['as'], rootDir);
    if (!file) continue;
    // The values stay in the config until the run: they may be passwords, and a plan is written to disk.
    const params = Object.keys(role.with ?? {});
    const given = Object.fromEntries(params.map((param) => [param, `\${role.${param}}`]));
    const names = new Names(varNames);
    names.captured.add('role');
    const users = tests.filter(({ role: used, actors = {} }) => used === name || Object.values(actors).includes(name));
    const platforms = [...new Set(users.flatMap((test) => test.platforms))];
    const context = { compilation, source, names, row: new Map(), bindings: new Map(), actors: [], flows: [] };
    const steps = compileFlow(file, given, ['as'], { ...context, platforms });
    signIns[name] = { steps, secrets: [...names.secrets], fixtures: [...names.fixtures] };
  }
  return signIns;
}
