// The names that `${...}` may read at a point of a scenario, and what its steps turn out to need.
import { holesIn } from '../format/holes';
import { textsIn, type Path, type Raw } from '../format/raw';
import type { Mistake, Source } from '../format/source';
import { closest, suggest } from '../format/suggest';
import type { Citation } from './citations';

const LITERAL_HINT = 'Write `$${` for a literal `${`.';

export class Names {
  readonly captured = new Set(['worker', 'unique']);
  readonly tabs = new Set(['main']);
  readonly secrets = new Set<string>();
  readonly fixtures = new Set<string>();
  readonly citations: Citation[] = [];
  steps = 0;
  /** After a flow that could not be read, any name may have been captured. */
  incomplete = false;

  constructor(private readonly vars: readonly string[]) {}

  /** `bound` are the columns and parameters in reach, for suggestions. */
  check(raw: Raw, source: Source, path: Path, bound: Iterable<string>): void {
    for (const [text, at] of textsIn(raw, path)) {
      for (const name of holesIn(text)) {
        const mistake = this.mistakeIn(name, bound);
        if (mistake) source.report(at, mistake);
      }
    }
  }

  private mistakeIn(name: string | undefined, bound: Iterable<string>): Mistake | undefined {
    if (!name) return { code: 'invalid_value', message: '`${` needs a name and a closing `}`', fix: LITERAL_HINT };
    const [first = '', second = ''] = name.split('.');
    if (/^env\.[a-z_]\w*$/i.test(name)) return void this.secrets.add(second);
    if (first === 'vars' && second) {
      if (this.vars.includes(second)) return undefined;
      const fix = suggest(second, this.vars) ?? 'Add it to `vars` in the options of withProvewright.';
      return { code: 'unknown_name', message: `the config's \`vars\` has no \`${second}\``, fix };
    }
    if (this.captured.has(first) || this.incomplete) return undefined;
    const near = closest(name, [...this.captured, ...bound, ...this.vars.map((known) => `vars.${known}`)]);
    const fix = near
      ? `Did you mean \`\${${near}}\`?`
      : /^[A-Z_\d]+$/.test(name)
        ? `For an environment variable, write \`\${env.${name}}\`.`
        : `Capture it in an earlier step, or give it as an example or a parameter. ${LITERAL_HINT}`;
    return { code: 'unknown_name', message: `nothing is named \`${name}\` here`, fix };
  }
}
