// Gherkin scenarios as criteria, read by Cucumber's own parser.
import { AstBuilder, dialects, GherkinClassicTokenMatcher, Parser } from '@cucumber/gherkin';
import type { Feature, FeatureChild, RuleChild, Scenario, Step, TableRow, Tag } from '@cucumber/messages';
import { oneLine, UnreadableCriteria, type Found } from './criterion';
import { leadingId } from './words';

/** Tried in turn where a file has no `# language:` line. */
const LANGUAGES = ['en', 'ko', 'zh-CN', 'zh-TW'];

export function gherkinCriteria(text: string): Found[] {
  const attempts = LANGUAGES.map((language) => parse(text, language, 1));
  const found = attempts.find((one) => Array.isArray(one));
  if (found) return found;
  const { message, errors } = attempts[0] as Error & { errors?: { location?: { line: number } }[] };
  const got = /got '(.*)'/.exec(message)?.[1];
  const cause = got === undefined ? oneLine(message) : `${JSON.stringify(got)} cannot stand here`;
  const fix = 'Start with `Feature:`, and each step with a keyword. Name another language with `# language: fr`.';
  throw new UnreadableCriteria('gherkin_syntax', `invalid Gherkin: ${cause}`, fix, errors?.[0]?.location?.line);
}

/** Undefined where the fence holds no Gherkin scenario. Its `Feature:` line may be left out. */
export function gherkinInFence(text: string, firstLine: number): Found[] | undefined {
  for (const language of LANGUAGES.filter((one) => mayHoldScenario(text, one))) {
    const withFeature = `${dialects[language]!.feature[0]}:\n${text}`;
    for (const found of [parse(text, language, firstLine), parse(withFeature, language, firstLine - 1)]) {
      if (Array.isArray(found) && found.length > 0) return found;
    }
  }
  return undefined;
}

function mayHoldScenario(text: string, language: string): boolean {
  const { scenario, scenarioOutline } = dialects[language]!;
  return /^\s*# ?language:/.test(text) || [...scenario, ...scenarioOutline].some((word) => text.includes(word));
}

function parse(text: string, language: string, firstLine: number): Found[] | Error {
  const parser = new Parser(new AstBuilder(() => ''), new GherkinClassicTokenMatcher(language));
  let feature: Feature | undefined;
  try {
    ({ feature } = parser.parse(
      text.replace(/^([ \t]*(?:[\p{L}]{2,8}|Scenario Outline|Background|시나리오 개요))：/gmu, (line, word: string) =>
        isTitleWord(word.trim(), language) ? `${word}:` : line,
      ),
    ));
  } catch (error) {
    return error as Error;
  }
  const found = joinedByTag(scenariosIn(feature?.children ?? [], [], feature?.name));
  return found.map((one) => ({ ...one, line: one.line + firstLine - 1 }));
}

function isTitleWord(word: string, language: string): boolean {
  const { feature, rule, background, scenario, scenarioOutline, examples } = dialects[language]!;
  return [feature, rule, background, scenario, scenarioOutline, examples].flat().includes(word);
}

interface Tagged extends Found {
  /** The ids among its tags, or else its rule's. */
  tags: string[];
}

function scenariosIn(children: readonly (FeatureChild & RuleChild)[], before: Step[], group?: string): Tagged[] {
  const background = [...before, ...children.flatMap((child) => child.background?.steps ?? [])];
  return children.flatMap(({ rule, scenario }) => {
    if (scenario) return { ...asCriterion(scenario, background, group || undefined), tags: idsIn(scenario.tags) };
    const inRule = rule ? scenariosIn(rule.children, background, rule.name) : [];
    return inRule.map((one) => (one.tags.length > 0 ? one : { ...one, tags: idsIn(rule!.tags) }));
  });
}

function idsIn(tags: readonly Tag[]): string[] {
  return tags.map(({ name }) => leadingId(name)).flatMap((one) => (one?.isAc ? one.id : []));
}

/** A tag names a criterion, of which each scenario that has the tag is an example. */
function joinedByTag(scenarios: Tagged[]): Found[] {
  const byTag = new Map<string, Found>();
  return scenarios.flatMap(({ tags, ...one }) => {
    if (one.id !== undefined || tags.length === 0) return one;
    return [...new Set(tags)].flatMap((id) => {
      const key = `${one.group} ${id}`;
      const first = byTag.get(key);
      if (!first) return byTag.set(key, { ...one, id }).get(key)!;
      first.text += `; ${one.text}`;
      return [];
    });
  });
}

function asCriterion(scenario: Scenario, background: Step[], group: string | undefined): Found {
  const written = leadingId(scenario.name);
  const name = written?.rest ?? scenario.name;
  const table = (rows: readonly (TableRow | undefined)[] = []) =>
    rows.map((row) => (row ? `| ${row.cells.map(({ value }) => value).join(' | ')} |` : ''));
  const parts = [
    name && `${name}:`,
    scenario.description,
    ...[...background, ...scenario.steps].flatMap(({ keyword, text, docString, dataTable }) => [
      keyword + text,
      docString ? `"${docString.content}"` : '',
      ...table(dataTable?.rows),
    ]),
    ...scenario.examples.flatMap((one) => [`${one.keyword}:`, ...table([one.tableHeader, ...one.tableBody])]),
  ];
  const text = oneLine(parts.join(' ')).replace(/:$/, '');
  return { id: written?.id, name: name || undefined, text, line: scenario.location.line, group };
}
