// Flows from what a document or a person says. The words only choose among pages and name controls. Pure.
import { oneLine, quotedIn } from '../../plugin/format/criteria/criterion';
import { plain } from '../../plugin/match/words';
import type { Place } from '../analyze/analysis';
import type { AppMap, Stop } from './app-map';
import { MOST_STEPS, type Flow, type FlowStep } from './flow';
import { callsOf } from './from-code';

const LONGEST_TITLE = 80;
const VERB_BEFORE =
  /(?:\b(?:click|press|tap|select|choose|open|hit)(?:s|es)?(?: on)?(?: the)?|点击|单击|按下|选择)\W{0,3}$/i;
const VERB_AFTER = /^\W{0,3}(?:button|link|tab\b|버튼|링크|[을를] ?(?:누르|누른|눌러|클릭|선택|탭)|按钮)/i;
const OUTCOME = /\b(?:then|shall)\b|그러면|那么|则/i;
const A_PATH = /(?<![\w:/.~])\/[\w\-/]*(?![\w\-/]*\.\w)/g;

export interface Passage extends Partial<Place> {
  text: string;
  title?: string;
  /** Of a criterion: its id, and what it puts in bold too. */
  id?: string;
  quoted?: string[];
}

/** Only its start, where it names no page and no control. */
export function flowFrom(passage: Passage, source: Flow['source'], { start, stops }: AppMap): Flow {
  const { file, line, id } = passage;
  const text = oneLine(passage.text);
  const doing = text.split(OUTCOME)[0]!;
  const labels = new Set(stops.flatMap(({ controls }) => controls.map(({ label }) => label)));
  const quoted = (passage.quoted ?? quotedIn(text)).filter((name) => {
    const at = doing.indexOf(name);
    const isCalledOne = VERB_BEFORE.test(doing.slice(0, at)) || VERB_AFTER.test(doing.slice(at + name.length));
    return at >= 0 && !name.startsWith('/') && (isCalledOne || labels.has(name));
  });
  // A person at a prompt seldom quotes.
  const unquoted =
    source === 'description' && quoted.length === 0 ? [...labels].filter((label) => mentions(doing, label)) : [];
  const pressed = [...quoted, ...unquoted].sort(
    (a, b) => plain(doing).indexOf(plain(a)) - plain(doing).indexOf(plain(b)),
  );

  const paths: string[] = doing.match(A_PATH) ?? [];
  const reachable = stops.filter(({ way }) => way);
  const stop =
    reachable.find(({ page }) => page.routes.some((route) => paths.includes(route))) ??
    reachable.find(({ controls }) => controls.some(({ label }) => label === pressed[0])) ??
    reachable.find((one) => isNamedIn(doing, one));
  const steps: FlowStep[] = [...(stop?.way ?? [start]), ...pressed.map((press) => ({ press }))].slice(0, MOST_STEPS);
  const unknown = pressed.filter((label) => !labels.has(label));
  return {
    title: shortened(passage.title ?? text),
    source,
    signals: [
      {
        text: source === 'document' ? `${id ?? 'the section'}: ${shortened(text, 200)}` : 'your description',
        file,
        line,
      },
      ...(stop ? [{ text: `the page ${stop.page.name}`, file: stop.page.file, line: stop.page.line }] : []),
    ],
    api_calls: stop ? callsOf(stop) : [],
    risks: [
      ...unknown.map((label) => `"${label}" was not found in the code`),
      ...(stop || pressed.length > 0 ? [] : ['it names no page or control that was found, so it only opens the app']),
    ],
    steps,
    criteria: id === undefined ? undefined : [id],
  };
}

/** A document without criteria, by its headings. */
export function sectionsOf(text: string, file: string): Passage[] {
  const sections: Passage[] = [{ text: '', file, line: 1 }];
  for (const [index, line] of text.split('\n').entries()) {
    const title = /^#{1,6}\s+(.+)/.exec(line)?.[1];
    if (title) sections.push({ text: '', title, file, line: index + 1 });
    else sections.at(-1)!.text += `${line.replace(/\*\*(.+?)\*\*/g, '"$1"')}\n`;
  }
  return sections.filter((section) => section.text.trim());
}

function isNamedIn(text: string, { page }: Stop): boolean {
  const name = page.name
    .replace(/(Page|Screen|Route|View|Activity|Fragment)$/, '')
    .replace(/(?<=[a-z])(?=[A-Z])|[-_]/g, ' ');
  return name.length > 2 && mentions(text, name);
}

function mentions(text: string, name: string): boolean {
  const spaced = (words: string) =>
    ` ${plain(words)
      .replace(/[^\p{L}\p{N}]+/gu, ' ')
      .trim()} `;
  return /^[\p{sc=Han}\p{sc=Hangul}]/u.test(name) ? text.includes(name) : spaced(text).includes(spaced(name));
}

function shortened(text: string, longest = LONGEST_TITLE): string {
  const characters = [...oneLine(text)];
  return characters.length > longest ? `${characters.slice(0, longest - 1).join('')}…` : characters.join('');
}
