// What scenarios need of the machine and of the config.
import { everyStep, type Plan, type PlannedTest } from '../../plugin/compile/plan';
import type { Settings } from '../../plugin/config/settings';
import { holesIn } from '../../plugin/format/holes';
import type { CheckedFile, Survey } from './inspection';

export function needsOf(plans: Plan[], { options }: Settings): Survey['needs'] {
  const needs = plans.flatMap((plan) => {
    const { file } = plan;
    const variable = (name: string) => ({ name, isSet: !!process.env[name], file });
    const ofRole = (role: string) => {
      const defined = options.roles?.[role];
      if (!defined || !('flow' in defined)) return [];
      const given = Object.entries(defined.with ?? {});
      const named = given
        .flatMap(([, value]) => holesIn(String(value)))
        .flatMap((hole) => (hole?.startsWith('env.') ? hole.slice('env.'.length) : []));
      const unset = given
        .filter(([, value]) => value === undefined)
        .map(([name]) => ({ name, role, isSet: false, file }));
      return [...[...(plan.signIns[role]?.secrets ?? []), ...named].map(variable), ...unset];
    };
    const passedOn = (test: PlannedTest) =>
      (test.case?.envAllowlist ?? []).map((name) => ({ ...variable(name), isOptional: true as const }));
    return running(plan).flatMap((test) => [
      ...test.secrets.map(variable),
      ...rolesOf(test).flatMap(ofRole),
      ...passedOn(test).filter(({ isSet }) => !isSet),
    ]);
  });
  return [
    ...new Map(needs.toReversed().map((need) => [JSON.stringify({ ...need, file: '' }), need])).values(),
  ].reverse();
}

export function needsOfBrowser(plan: Plan): Pick<CheckedFile, 'needsBrowser' | 'needsBaseURL'> {
  const stepsOf = (test: PlannedTest) => {
    const signIns = rolesOf(test).flatMap((role) => plan.signIns[role]?.steps ?? []);
    return [...everyStep([...signIns, ...test.before, ...test.steps, ...test.after])];
  };
  const isRelative = (url: unknown) => typeof url === 'string' && !url.startsWith('${') && !URL.canParse(url);
  const hasRelativeUrl = (test: PlannedTest) =>
    stepsOf(test).some(({ args }) => isRelative(args.goto ?? (args.request as { path?: string } | undefined)?.path));
  return {
    needsBrowser: running(plan).some((test) => stepsOf(test).some(({ kind }) => kind !== 'exec')),
    needsBaseURL: running(plan).some((test) => !test.use?.baseURL && hasRelativeUrl(test)),
  };
}

function running({ tests }: Plan): PlannedTest[] {
  return tests.filter(({ skip, manual }) => skip === undefined && manual === undefined);
}

function rolesOf({ role, actors = {} }: PlannedTest): string[] {
  return [...(role ? [role] : []), ...Object.values(actors)];
}
