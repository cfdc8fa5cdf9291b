// Journey Packs: a pack's command becomes a case, and its lanes and variables become options of the config.
import { Compilation } from '../../plugin/compile/compilation';
import { compileScenario } from '../../plugin/compile/compile-scenario';
import type { ProvewrightOptions } from '../../plugin/config/options';
import type { Settings } from '../../plugin/config/settings';
import { kit } from '../../plugin/format/kit';
import { escapePattern } from '../../plugin/format/pattern';
import { isMap, type Raw, type RawMap } from '../../plugin/format/raw';
import type { Source } from '../../plugin/format/source';
import { validate } from '../../plugin/format/validate';
import type { Converted } from './converted';
import { asTag } from './screens';
import { convertCheck, keepText } from './test-scenarios';
import { writeYaml } from './write-yaml';

const { z, text, filledText } = kit;
const names = z.array(filledText).nullish();

// Its other keys are about evidence and policies that have no place here.
const packSchema = z.looseObject({
  id: filledText,
  title: text.nullish(),
  lanes: names,
  command: z
    .looseObject({
      argv: z.array(text).nullish(),
      run: text.nullish().refine((line) => !/[|&;<>$`"'\\*]/.test(line ?? ''), 'there is no shell: write it as `argv`'),
      env_allowlist: z.array(kit.envName).nullish(),
    })
    .nullish(),
  gui: z.looseObject({ allowed_origins: names }).nullish(),
  pass_fail_authority: text
    .nullish()
    .refine(
      (who) => who?.trim().toLowerCase() !== 'ai',
      '`pass_fail_authority: ai` is refused: here a program decides pass and fail, never a model',
    ),
});

export interface Pack {
  id: string;
  title?: string;
  lanes: string[];
  argv: string[];
  envAllowlist: string[];
  origins: string[];
  /** Its command is a run of Playwright, which scenarios are part of anyway. */
  runsPlaywright: boolean;
}

/** A pack has no `schema_version`. */
export function isPack(raw: Raw): boolean {
  return isMap(raw) && 'id' in raw && ('lanes' in raw || 'pass_fail_authority' in raw);
}

export function readPack(source: Source): Pack | undefined {
  const pack = source.value === undefined ? undefined : validate(packSchema, source.value, source, []);
  if (!pack) return undefined;
  const argv = pack.command?.argv ?? pack.command?.run?.trim().split(/\s+/).filter(Boolean) ?? [];
  return {
    id: pack.id,
    title: pack.title || undefined,
    lanes: pack.lanes ?? [],
    argv,
    envAllowlist: pack.command?.env_allowlist ?? [],
    origins: pack.gui?.allowed_origins ?? [],
    runsPlaywright: argv.some((word, index) => /(^|[\\/])playwright$/.test(word) && argv[index + 1] === 'test'),
  };
}

export function convertPack(pack: Pack, source: Source, settings: Settings): Converted {
  const { id, title, argv, runsPlaywright } = pack;
  if (runsPlaywright || argv.length === 0) {
    const why = runsPlaywright ? 'its command runs Playwright' : 'it has no command';
    return { scenarios: 0, notes: [`${why}, so only its lanes and variables carry over`], problems: [] };
  }
  const { cwd, timeout, env_allowlist } = (source.value as RawMap).command as RawMap;
  const given = Object.entries({ argv, cwd, timeout, env_allowlist }).filter(([, value]) => value && value !== '');
  const command = convertCheck(Object.fromEntries(given) as RawMap);
  const raw = keepText({ id, title: title ?? id, tags: [asTag(id)], command }, []);
  compileScenario({ compilation: new Compilation(settings), source, shared: {}, raw, path: [] });
  const written = writeYaml(raw, [`Imported from ${source.file}`], []);
  return { text: written, scenarios: 1, notes: [], problems: source.problems };
}

/** `named` are the packs that an imported scenario belongs to. A lane picks its tests by the tags of its packs. */
export function optionsOfPacks(packs: Pack[], named: Set<string>): Pick<ProvewrightOptions, 'lanes' | 'envAllowlist'> {
  const argumentsOf = (lane: string) => {
    const own = packs.filter(({ lanes }) => lanes.includes(lane));
    if (own.some((pack) => pack.runsPlaywright && !grepOf(pack) && !named.has(pack.id))) return [];
    const tags = `@(${own.map(({ id }) => escapePattern(asTag(id))).join('|')})( |$)`;
    return ['--grep', [tags, ...new Set(own.flatMap((pack) => grepOf(pack) ?? []))].join('|')];
  };
  const lanes = [...new Set(packs.flatMap((pack) => pack.lanes))];
  const envAllowlist = [...new Set(packs.flatMap((pack) => pack.envAllowlist))];
  return {
    ...(lanes.length > 0 && { lanes: Object.fromEntries(lanes.map((lane) => [lane, argumentsOf(lane)])) }),
    ...(envAllowlist.length > 0 && { envAllowlist }),
  };
}

function grepOf({ argv, runsPlaywright }: Pack): string | undefined {
  const at = runsPlaywright ? argv.findIndex((word) => /^(-g$|--grep(=|$))/.test(word)) : -1;
  return at < 0 ? undefined : argv[at]!.slice('--grep='.length) || argv[at + 1];
}
