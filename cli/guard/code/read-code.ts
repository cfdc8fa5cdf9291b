// A file's code, wherever it stands: in the file itself, in a page's scripts and handlers, or in a string that is served.
import { Parser } from 'htmlparser2';
import { grammarOf } from '../../syntax/parse';
import { isString, textOf } from './constants';
import { parse, walk, type Syn } from './tree';

export interface Code {
  /** The file's own tree first, where it has one. */
  roots: Syn[];
  /** What no parser has read, line for line: a page without its scripts, or all of a file in another language. */
  rest: string;
}

const LARGEST_PARSED = 2 ** 20;
const PAGE = /\.(x?html?|vue|svelte|astro|ejs|erb|hbs|njk|jinja2?|j2|twig|liquid|tmpl|gohtml|php|svg)$/;
const SCRIPTED = /<script\b|\son[a-z]+=/i;
const LIKE_A_SCRIPT = /^[^<]*\(.*(;|=>|\{)/s;
const HANDLER = /^(on[a-z]|@|:|v-|x-)/;
const FILLER = '__value';

export async function readCode(file: string, text: string): Promise<Code> {
  const grammar = grammarOf(file) ?? (text.startsWith('#!') ? grammarByFirstLine(text) : undefined);
  if (text.length > LARGEST_PARSED) return { roots: [], rest: text };
  if (file.endsWith('.json')) return { roots: [await parse('tsx', `(${text})`)], rest: '' };
  if (!grammar) return PAGE.test(file) ? readPage(text, 1) : { roots: [], rest: text };

  const root = await parse(grammar, text);
  const roots = [root];
  for (const node of walk(root).filter(isString)) {
    const inner = textOf(node, () => FILLER);
    if (SCRIPTED.test(inner)) roots.push(...(await readPage(inner, node.line)).roots);
    else if (LIKE_A_SCRIPT.test(inner))
      roots.push(...[await parse('tsx', inner, node.line)].filter((one) => !one.isBroken));
  }
  return { roots, rest: '' };
}

async function readPage(html: string, firstLine: number): Promise<Code> {
  const scripts: { text: string; at: number }[] = [];
  const blanked = html.split('');
  const blank = (from: number, to: number) => {
    for (let at = from; at <= to; at++) if (blanked[at] !== '\n') blanked[at] = ' ';
  };
  let isInScript = false;
  const parser: Parser = new Parser({
    onopentag: (name) => void (isInScript = name === 'script'),
    onclosetag: () => void (isInScript = false),
    onattribute: (name, text) => void (HANDLER.test(name) && scripts.push({ text, at: parser.startIndex })),
    oncomment: () => blank(parser.startIndex, parser.endIndex),
    ontext(text) {
      if (!isInScript) return;
      scripts.push({ text, at: parser.startIndex });
      blank(parser.startIndex, parser.endIndex);
    },
  });
  parser.end(html);
  const lineAt = (at: number) => firstLine + html.slice(0, at).split('\n').length - 1;
  return {
    roots: await Promise.all(scripts.map(({ text, at }) => parse('tsx', text, lineAt(at)))),
    rest: blanked.join(''),
  };
}

function grammarByFirstLine(text: string) {
  const line = text.slice(0, text.indexOf('\n'));
  return /\b(node|deno|bun|tsx)\b/.test(line) ? 'tsx' : /python/.test(line) ? 'python' : undefined;
}
