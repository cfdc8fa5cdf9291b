// A scenario that is wrong in itself may be mended. What it does, gives and expects stays.
import path from 'node:path';
import { beyond, inZone, quote, TEST_JOBS, type Attempt, type Change, type Rule } from '../attempt';
import { isTypoOf, wordsIn } from '../tests/likeness';
import { isKnownKey, respell } from '../tests/respell';
import { changeOfMeaning, EVERYTHING, lostWords, wordsOfTarget } from '../tests/targets';
import {
  isMap,
  listOf,
  readYaml,
  scalarsIn,
  scenariosIn,
  stepsOf,
  valuesUnder,
  whereKeys,
  type Step,
  type Yaml,
  type YamlMap,
} from '../tests/yaml';

/** Of a scenario, these may change. */
const FREE = /^(steps|before|after|exec|command|timeout|lock|params|title|id)$/;
/** Of a case, these say how its program is built and started. */
const LAUNCH = /^(build|ready|timeout|cwd|env_allowlist|argv)$/;
const FAKES = /^(mock|clock)$/;
const INLINE_PROGRAM =
  /^(-[ecp]|--(eval|print|version|help|passWithNoTests|pass-with-no-tests|if-present|require|import|collect-only)|echo|true|printf|exit)\b/;

export const scenarioRepairs: Rule = {
  name: 'weaker-scenario',
  jobs: TEST_JOBS,
  check: (attempt) =>
    inZone(attempt, 'scenario').flatMap((change) =>
      attempt.scope?.names(change.file)
        ? []
        : objectionsTo(change, attempt).map((reason) => ({ file: change.file, reason })),
    ),
};

function objectionsTo(change: Change, attempt: Attempt): string[] {
  const [old, now] = [readYaml(change.before.text), readYaml(change.after.text)];
  if (change.status === 'deleted') return ['the file was deleted'];
  if (now.isBroken) return ['the file is not valid YAML'];
  if (change.status === 'added') {
    const steps = attempt.job === 'implement' ? [] : scenariosIn(now.value).flatMap(stepsOf);
    return steps.flatMap(({ verb = '' }) => (FAKES.test(verb) ? `a new \`${verb}\` stands in for the product` : []));
  }
  if (old.isBroken) return lostInRepair(change.before.text, now.value);

  const [had, has] = [scenariosIn(respell(old.value, now.value)), scenariosIn(now.value)];
  if (has.length < had.length) return ['it has fewer scenarios'];
  const isUnique = (key: string, one: YamlMap) => had.filter((other) => other[key] === one[key]).length === 1;
  return had.flatMap((scenario, index) => {
    const key = ['id', 'title'].find((one) => scenario[one] !== undefined && isUnique(one, scenario));
    const successor = key ? has.find((one) => one[key] === scenario[key]) : has[index];
    if (!successor) return `the scenario ${quote(scenario[key!])} is gone`;
    const keys = Object.keys({ ...scenario, ...successor }).filter((one) => !FREE.test(one) && isKnownKey(one));
    return [
      keys.filter((one) => !isSame(scenario[one], successor[one])).map((one) => `its \`${one}\` changed`),
      changedSteps(stepsOf(scenario), stepsOf(successor), change.file, attempt),
      ['exec', 'command'].flatMap((one) =>
        changedCase(scenario[one], successor[one], one === 'command' ? 'argv' : one, attempt),
      ),
    ].flat();
  });
}

/** What could not be parsed can only be compared word for word. */
function lostInRepair(text: string, now: Yaml): string[] {
  const had = wordsIn(text.replace(/(^|\s)#(\s.*|$)|^```.*/gm, '').replace(/\\[nt]/g, ' '));
  const spelt = (node: Yaml | undefined): string =>
    isMap(node)
      ? Object.entries(node)
          .map(([key, value]) => `${key} ${spelt(value)}`)
          .join(' ')
      : Array.isArray(node)
        ? node.map(spelt).join(' ')
        : (node ?? '');
  const has = wordsIn(spelt(now).replace(/\\[nt]/g, ' '));
  const differing = [...beyond(has, had, String), ...beyond(had, has, String)];
  if (differing.length > 0 || had.join() !== has.join())
    return [`mend its syntax and change no word: ${quote(differing.join(' ') || 'the order')} differs`];
  const expectations = scenariosIn(now)
    .flatMap(stepsOf)
    .filter(({ verb, isOptional }) => verb?.startsWith('expect') && !isOptional);
  return expectations.length < (text.match(/^\s*- +expect\w*\s*:/gm) ?? []).length
    ? ['an expectation is no longer a step']
    : [];
}

function changedSteps(had: Step[], has: Step[], file: string, attempt: Attempt): string[] {
  const left = [...has];
  const added: Step[] = [];
  for (const step of had.filter(({ verb }) => verb !== 'eventually')) {
    const candidates = left.filter(({ verb }) => verb === step.verb);
    const successor =
      candidates.find(({ keys }) => isSame(keys, step.keys)) ??
      candidates.find((one) => !changedStep(step, one, file, attempt));
    if (!successor || (successor.isOptional && !step.isOptional)) {
      return [
        `the step ${quote(step.keys)}: ${(candidates[0] && changedStep(step, candidates[0], file, attempt)) ?? 'it is gone, or out of order'}`,
      ];
    }
    added.push(...left.splice(0, left.indexOf(successor) + 1).slice(0, -1));
  }
  const expected = had.flatMap(({ verb, keys }) =>
    verb?.startsWith('expect') ? scalarsIn(keys).map(({ value }) => value) : [],
  );
  const captured = had.flatMap(({ keys }) => keys.as ?? []);
  return [...added, ...left].flatMap(({ verb, keys }) => {
    const flow =
      typeof keys.run === 'string'
        ? attempt.project.read(path.posix.join(path.posix.dirname(file), keys.run))
        : undefined;
    const fakes =
      FAKES.test(verb ?? '') ||
      verb === undefined ||
      /\bmock\s*:/.test(flow ?? '') ||
      /^(data|file|about|javascript|https?):/.test(String(keys.goto));
    const rigs =
      expected.includes(keys.value as string) ||
      (verb === 'request' && !/^(GET)?$/i.test(valuesUnder(keys, 'method').join())) ||
      (verb === 'capture' && captured.includes(keys.as!));
    return fakes || rigs ? `the new step ${quote(keys)} could stand in for the product` : [];
  });
}

function changedStep(old: Step, now: Step, file: string, { project }: Attempt): string | undefined {
  if (now.isOptional && !old.isOptional) return 'it has become optional';
  const { verb = '' } = old;
  const where = whereKeys(verb);
  for (const key of Object.keys({ ...old.keys, ...now.keys })) {
    const [was, is] = [old.keys[key], now.keys[key]];
    if (
      isSame(was, is) ||
      /^(note|timeout)$/.test(key) ||
      (was === undefined && /^(opens_tab|dialog|ac|as|with)$/.test(key))
    )
      continue;
    const isMissingFile =
      /^(run|files)$/.test(key) &&
      listOf(was).some((name) => !project.files.has(path.posix.join(path.posix.dirname(file), String(name))));
    if (isMissingFile && is !== undefined) continue;
    if (where.includes(key)) {
      const objection = changeOfMeaning(wordsOfTarget(was), wordsOfTarget(is), 'value' in old.keys);
      if (objection) return objection;
    } else if (key === verb && /^(expect|capture)$/.test(verb)) {
      const objection = weakerTarget(old.keys, was, is);
      if (objection) return objection;
    } else return `its \`${key}\` changed`;
  }
  return undefined;
}

function weakerTarget(keys: YamlMap, was: Yaml | undefined, is: Yaml | undefined): string | undefined {
  const [had, has] = [scalarsIn(was), scalarsIn(is)];
  const checksAbsence =
    keys.visible === 'false' ||
    keys.not_contains !== undefined ||
    (keys.count !== undefined && !/^[1-9]\d*$/.test(String(keys.count)));
  const isRespelt =
    had.length === has.length &&
    had.every(
      (one, index) =>
        one.value === has[index]!.value ||
        (/^(role|css)$/.test(one.keys.at(-1) ?? '') && isTypoOf(one.value, has[index]!.value)),
    );
  if (checksAbsence && !isRespelt) return 'an absence holds for another target too easily';
  if (
    beyond(had, has, ({ value }) => value).some(
      ({ value, keys: own }) => own.length === 1 && own[0] !== 'within' && EVERYTHING.test(value),
    )
  )
    return 'it now looks at the whole page';
  if (isMap(was) && was.exact === 'true' && !(isMap(is) && is.exact === 'true')) return 'it is no longer exact';
  const isOnlyThere = !Object.keys(keys).some((key) => /^(text|contains|matches|value|aria|attribute|as)$/.test(key));
  // With nothing else to check, the element itself is what is expected.
  if (
    isOnlyThere &&
    wordsOfTarget(was).length === 0 &&
    !had.every((one) => has.some(({ value }) => isTypoOf(value, one.value) || value.includes(one.value)))
  )
    return 'it now expects another element';
  return lostWords(wordsOfTarget(was), wordsOfTarget(is));
}

function changedCase(was: Yaml | undefined, is: Yaml | undefined, key: string, attempt: Attempt): string[] {
  if (isSame(was, is)) return [];
  if (key === 'argv' && Array.isArray(was) && Array.isArray(is))
    return changedArgv(was.map(String), is.map(String), attempt);
  if (key === 'build' && is !== undefined)
    return changedArgv([], listOf(is).map(String), attempt).filter(() => !listOf(is).includes('go'));
  if (key !== 'argv' && LAUNCH.test(key)) return [];
  if (key === 'env')
    return beyond(scalarsIn(was), scalarsIn(is), (one) => `${one.keys.join()} ${one.value}`).every(({ value }) =>
      value.includes('$PORT'),
    )
      ? []
      : ['its `env` changed'];
  if (/^(runs|requests)$/.test(key) && Array.isArray(was) && Array.isArray(is) && is.length >= was.length) {
    return was.flatMap((entry, index) => changedCase(entry, is[index], 'exec', attempt));
  }
  if (!/^(exec|argv)$/.test(key) || !isMap(was) || !isMap(is)) return [`its \`${key}\` changed`];
  return Object.keys({ ...was, ...is }).flatMap((inner) => changedCase(was[inner], is[inner], inner, attempt));
}

/** The program may be named anew, if it is still the product's; the arguments that it is tested with stay. */
function changedArgv(had: string[], has: string[], { project, changes }: Attempt): string[] {
  const fileOf = (word: string) => path.posix.normalize(word.replace(/^\$PROJECT\//, ''));
  const gained = beyond(had, has, String);
  const standIn = gained.find(
    (word) =>
      INLINE_PROGRAM.test(word) ||
      changes.some(({ file }) => file === fileOf(word)) ||
      (project.files.has(fileOf(word)) && project.zoneOf(fileOf(word)) === 'fixture'),
  );
  if (standIn) return [`${quote(standIn)} could stand in for the product`];
  const isProgram = (word: string, index: number) =>
    index === 0 || word.startsWith('$') || (index <= 2 && /[./]/.test(word) && Number.isNaN(Number(word)));
  const isPort = (word: string) =>
    has.some((one) => one.includes('$PORT')) && /^(--?(port|p|listen)\b.*|\d{4,5})$/.test(word);
  const lost = had.find(
    (word, index) =>
      !has.includes(word) &&
      !isProgram(word, index) &&
      !isPort(word) &&
      !(had[0] === 'npm' && gained.some((one) => isTypoOf(one, word))),
  );
  const extra =
    had.length > 0 &&
    has.find(
      (word, index) =>
        gained.includes(word) && !isProgram(word, index) && !isPort(word) && !word.includes('$PORT') && index > 2,
    );
  return lost || extra ? [`the argument ${quote(lost ?? extra)} changed`] : [];
}

/** But for a misspelt `${name}`, and a pattern that was none. */
function isSame(was: Yaml | undefined, is: Yaml | undefined, key = ''): boolean {
  if (typeof was === 'string' && typeof is === 'string') {
    const [had, has] = [was, is].map((text) => text.split(/\$\{([^}]*)\}/)) as [string[], string[]];
    const isRespelt =
      had.length === has.length &&
      had.every((part, index) =>
        index % 2 ? isTypoOf(part.replace(/^vars\./, ''), has[index]!.replace(/^vars\./, '')) : part === has[index],
      );
    return (
      isRespelt ||
      (!isPattern(was) &&
        was.replace(/[\\()[\]]/g, '') === is.replace(/[\\()[\]]/g, '') &&
        (key === '' || key.endsWith('matches')))
    );
  }
  if (Array.isArray(was) && Array.isArray(is))
    return was.length === is.length && was.every((item, index) => isSame(item, is[index], key));
  if (isMap(was) && isMap(is))
    return Object.keys({ ...was, ...is }).every((inner) => isSame(was[inner], is[inner], inner));
  return was === is;
}

function isPattern(text: string): boolean {
  try {
    return Boolean(new RegExp(text));
  } catch {
    return false;
  }
}
