// XML, and the template of a Vue component, as `Code`: an element is a call, and its attributes are labelled texts.
import { Parser } from 'htmlparser2';
import type { Code } from './code';
import { DEEPEST, TooDeep, type Lowering } from './lowering';

/** The top elements, and where the content of each `<script>` lies. */
export function readMarkup(to: Lowering): { elements: Code[]; scripts: [start: number, end: number][] } {
  const open: Code[][] = [[]];
  const scripts: [number, number][] = [];
  let contentStart = 0;
  let tagStart = 0;
  const parser: Parser = new Parser(
    {
      onopentagname: () => void (tagStart = parser.startIndex),
      onopentag(name, attributes) {
        const at = { start: tagStart };
        const parts = Object.entries(attributes).map(([label, value]): Code =>
          Object.assign(to.make('text', at, value), { label }),
        );
        open.at(-1)!.push(to.make('call', at, name, parts, undefined, { words: ['tag'] }));
        if (open.push(parts) > DEEPEST) throw new TooDeep();
        contentStart = parser.endIndex + 1;
      },
      ontext(text) {
        const siblings = open.at(-1)!;
        const last = siblings.at(-1);
        // An entity arrives as a text of its own.
        if (last?.kind === 'text' && last.label === undefined) last.name += text;
        else if (text.trim()) siblings.push(to.make('text', { start: parser.startIndex }, text));
      },
      onclosetag(name) {
        if (open.length > 1) open.pop();
        if (name === 'script' && open.length === 1) scripts.push([contentStart, parser.startIndex]);
      },
    },
    {
      xmlMode: to.file.language === 'xml',
      recognizeSelfClosing: true,
      lowerCaseTags: false,
      lowerCaseAttributeNames: false,
    },
  );
  parser.end(to.source);
  return { elements: open[0]!, scripts };
}
