// What a control says on the screen.
import { attribute, dotted, has, labelled, unlabelled, type Code } from './code/code';
import type { Codebase } from './code/codebase';
import { firstOf, Reading } from './code/reading';

const SAYS = [
  'label',
  'title',
  'text',
  'labelText',
  'primary',
  'buttonText',
  'tx',
  'headlineContent',
  'android:text',
  'android:title',
];
const DESCRIBES = [
  'aria-label',
  'accessibilityLabel',
  'contentDescription',
  'android:contentDescription',
  'tooltip',
  'semanticLabel',
  'placeholder',
  'android:hint',
  'alt',
];
const HOLDS = ['child', 'children', 'content', 'icon'];
const SHOWS_ITS_ARGUMENT = /^(\w*(Text|Button)|Label|Toggle|UIAlertAction|UIAction)$/;
const TRANSLATES =
  /^(\$?t[cr]?|_|translate|stringResource|getString|NSLocalizedString|LocalizedStringKey|String|formatMessage|FormattedMessage|localized)$/;
const A_CATALOGUE = /i18n|l10n|locali[sz]|strings?\b|^(R|S|s|t|loc|lang|tr)\b/i;
const DEEPEST = 6;

export class Labels {
  constructor(
    private readonly codebase: Codebase,
    private readonly strings: Map<string, string>,
  ) {}

  of(control: Code | undefined, depth = DEEPEST): string | undefined {
    if (!control || depth === 0) return undefined;
    const inside = (part: Code) =>
      part.kind === 'function' || part.kind === 'call' ? this.of(part, depth - 1) : undefined;
    if (control.kind !== 'call' && control.kind !== 'map')
      return firstOf(control.parts, (part) => this.of(part, depth - 1));
    const from = (labels: string[]) =>
      firstOf(labels, (label) => {
        const bound = attribute(control, `:${label}`);
        const part = labelled(control, label);
        return bound ? this.inTemplate(`{{${bound}}}`) : part && (this.said(part) ?? inside(part));
      });
    const own = has(control, 'tag')
      ? this.content(control)
      : SHOWS_ITS_ARGUMENT.test(control.name)
        ? this.said(unlabelled(control)[0])
        : undefined;
    const children = [...HOLDS.flatMap((label) => labelled(control, label) ?? []), ...unlabelled(control)];
    const isModifier = control.file.language === 'swift' && control.on;
    return (
      own ??
      (isModifier ? this.of(control.on, depth - 1) : undefined) ??
      from(has(control, 'tag') ? SAYS.filter((label) => label !== 'title') : SAYS) ??
      firstOf(children, (part) => this.of(part, depth - 1)) ??
      from([...DESCRIBES, 'title']) ??
      (isComposeIcon(control) ? this.said(unlabelled(control)[1]) : undefined)
    );
  }

  /** A literal, a constant, or a string resource in any platform's way of naming one. */
  said(code: Code | undefined, depth = 3): string | undefined {
    if (!code || depth === 0) return undefined;
    if (code.kind === 'call' && TRANSLATES.test(code.name)) {
      const [first] = code.parts.length > 0 ? code.parts : [code.on];
      return this.said(labelled(first, 'defaultMessage', 'id') ?? labelled(code, 'defaultMessage') ?? first, depth - 1);
    }
    if (code.on && this.strings.has(code.name) && A_CATALOGUE.test(dotted(code.on)))
      return tidy(this.strings.get(code.name));
    const nested = code.on && this.strings.get(dotted(code).replace(/^(context\.)?\w+\./, ''));
    if (nested && A_CATALOGUE.test(dotted(code))) return tidy(nested);
    if (code.on?.kind === 'text' && code.kind === 'name') return this.translated(code.on.name);
    if (code.kind === 'group' || code.kind === 'case') return firstOf(code.parts, (part) => this.said(part, depth - 1));
    const text = new Reading(this.codebase).text(code);
    return text === undefined ? undefined : this.translated(text);
  }

  private translated(text: string): string | undefined {
    const key = text.replace(/^@string\/|^\w+:(?=\w)/, '');
    const found = this.strings.get(text) ?? this.strings.get(key) ?? this.strings.get(text.replace(':', '.'));
    return found === undefined && text.startsWith('@') ? undefined : tidy(found ?? text);
  }

  /** The text directly inside an element. */
  private content(element: Code): string | undefined {
    const parts = unlabelled(element).filter((part) => !has(part, 'tag') || TRANSLATES.test(part.name));
    if (element.file.path.endsWith('.vue')) return this.inTemplate(parts.map(({ name }) => name).join(' '));
    return tidy(
      parts
        .map((part) =>
          part.kind === 'text' ? part.name : (this.said(part) ?? (part.kind === 'group' ? '' : '{value}')),
        )
        .join(''),
    );
  }

  private inTemplate(text: string): string | undefined {
    const said = (_: string, expression: string) => {
      const key = /\bt\(\s*['"`]([^'"`]+)/.exec(expression)?.[1];
      return (key && this.translated(key)) ?? '{value}';
    };
    return tidy(text.replace(/\{\{(.*?)\}\}/gs, said));
  }
}

/** Its second argument describes it, and is seldom named. */
const isComposeIcon = ({ name, file }: Code) => file.language === 'kotlin' && /^(Icon|Image)$/.test(name);

/** Nothing, where all of it is filled in at run time. */
function tidy(text = ''): string | undefined {
  return /[\p{L}\p{N}]/u.test(text.replace(/\{\w*\}/g, '')) ? text.replace(/\s+/g, ' ').trim() : undefined;
}
