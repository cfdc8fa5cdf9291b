// The app's string resources, in its default language or else in English.
import { parseJson } from '../../plugin/json';
import { attribute, callsIn, unlabelled, type Code } from './code/code';
import { unescape } from './code/lowering';
import { Reading } from './code/reading';
import { LARGEST_DATA, type Project } from './project';

const ENGLISH = /(^|[/_.-])(en([_-]US)?|english)([/.]|$)/i;
const CATALOGUE = /(^|\/)(_?locales?|i18n|l10n|lang|languages?|translations?|messages)\/.*\.(json|[jt]s)$|\.arb$/;

export function readStrings(project: Project): Map<string, string> {
  const strings = new Map<string, string>();
  const add = (key: string | undefined, text: string) => void (key && !strings.has(key) && strings.set(key, text));
  const flatten = (value: unknown, keys: string[]) => {
    if (typeof value === 'string') add(keys.join('.'), value);
    else if (value && typeof value === 'object' && keys.length < 10) {
      for (const [key, inner] of Object.entries(value)) flatten(inner, [...keys, key]);
    }
  };
  const reading = new Reading(project.codebase);
  const objectOf = (code: Code, depth = 0): unknown =>
    reading.text(code) ??
    Object.fromEntries((depth < 5 ? reading.entries(code) : []).map((one) => [one.label, objectOf(one, depth + 1)]));

  const resources = project.codebase.filesLike(/(^|\/)values\/[^/]+\.xml$/);
  for (const element of resources
    .sort((a, b) => +b.name.includes('/main/') - +a.name.includes('/main/'))
    .flatMap(callsIn)) {
    if (element.name === 'string')
      add(
        attribute(element, 'name'),
        unescape(
          contentOf(element)
            .trim()
            .replace(/^"(.*)"$/s, '$1'),
        ),
      );
  }
  const catalogues = project.files.filter((file) => CATALOGUE.test(file));
  const english = catalogues.filter((file) => ENGLISH.test(file));
  for (const file of english.length > 0 ? english : catalogues.slice(0, 1)) {
    const code = project.codebase.files.get(file);
    flatten(code && !file.endsWith('.json') ? objectOf(code) : parseJson(project.text(file)), []);
  }
  for (const file of project.files.filter((one) => /(^|\/)(en|Base)\.lproj\/[^/]+\.strings$/.test(one))) {
    for (const [, key, text] of project.text(file)?.matchAll(/^"(.*?)"\s*=\s*"(.*)";/gm) ?? [])
      add(key, unescape(text!));
  }
  for (const file of project.files.filter((one) => one.endsWith('.xcstrings'))) {
    const { sourceLanguage, strings: entries } = Object(parseJson(project.text(file, LARGEST_DATA)));
    for (const [key, entry] of Object.entries(Object(entries))) {
      flatten(Object(entry).localizations?.[sourceLanguage]?.stringUnit?.value, [key]);
    }
  }
  return strings;
}

function contentOf(element: Code): string {
  return unlabelled(element)
    .map((part) => (part.kind === 'text' ? part.name : contentOf(part)))
    .join('');
}

/** A catalogue that is no JSON only costs its labels. */
