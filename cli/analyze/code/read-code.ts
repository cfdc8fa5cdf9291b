// A file's text as `Code`.
import { grammarOf, withTree, type Grammar } from '../../syntax/parse';
import type { Code, Language } from './code';
import { dart } from './dart';
import { java } from './java';
import { kotlin } from './kotlin';
import { copyTree, Lowering } from './lowering';
import { readMarkup } from './markup';
import { script } from './script';
import { swift } from './swift';

const DIALECTS = { script, kotlin, java, swift, dart };

export function languageOf(path: string): Language | undefined {
  if (/\.(xml|storyboard|xib)$/.test(path)) return 'xml';
  const grammar = grammarOf(path);
  if (grammar === 'tsx' || grammar === 'typescript' || /\.(vue|json)$/.test(path)) return 'script';
  return grammar && grammar in DIALECTS ? (grammar as Language) : undefined;
}

/** Throws `TooDeep`. What the parser cannot make out is left out, and the rest is read. */
export async function readCode(path: string, text: string): Promise<Code> {
  const file = { path, language: languageOf(path)! };
  const whole = new Lowering(file, text);
  const lower = async (grammar: Grammar, written: string) => {
    const dialect = DIALECTS[file.language as keyof typeof DIALECTS];
    const source = dialect.prepare?.(written) ?? written;
    const to = new Lowering(file, source, dialect);
    return to.all((await withTree(grammar, source, copyTree)).children);
  };
  const root = (parts: Code[]) => whole.make('file', { start: 0 }, path, parts);

  if (file.language === 'xml') return root(readMarkup(whole).elements);
  // As a script, since a tsconfig.json may have comments.
  if (path.endsWith('.json')) return root(await lower('typescript', `export default ${text}`));
  if (!path.endsWith('.vue')) return root(await lower(grammarOf(path)!, text));

  const { elements, scripts } = readMarkup(whole);
  const parts = elements.filter(({ name }) => name === 'template');
  for (const [start, end] of scripts) {
    parts.push(...(await lower('typescript', text.slice(0, start).replace(/[^\n]/g, '') + text.slice(start, end))));
  }
  return root(parts);
}
