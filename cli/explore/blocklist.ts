// Which controls a walk leaves alone. Pure.
import { identifierWords, plain, senseOf, wordsOf } from '../../plugin/match/words';
import { dangerOf, dangerOfLink, dangerOfUrl, type Danger } from '../browse/unsafe';
import type { Control, Screen } from './app';

/** Why the control is not used. `allowed` are names that the person has let through. */
export function blocked(control: Control, screen: Screen, allowed: string[]): Danger | undefined {
  return isAllowed(nameOf(control), allowed) ? undefined : dangerOfControl(control, screen);
}

export function isAllowed(name: string, allowed: string[]): boolean {
  return name !== '' && allowed.some((one) => plain(one) === plain(name));
}

export function nameOf({ look }: Control): string {
  return look.name ?? look.text ?? look.testId ?? look.id ?? '';
}

/** Enter in a field sends its form, by the form's first button. */
export function dangerOfEnter(field: Control, screen: Screen): Danger | undefined {
  const buttons = screen.controls.filter(({ kind, form }) => kind === 'button' && form === field.form);
  return (
    dangerOf(nameOf(field)) ??
    dangerAround(field, screen) ??
    buttons.map((button) => dangerOfControl(button, screen)).find(Boolean)
  );
}

function dangerOfControl(control: Control, screen: Screen): Danger | undefined {
  const { look, kind, url } = control;
  if (kind === 'field') return undefined;
  const names = [look.name, look.text, look.title].filter((name) => name !== undefined);
  // An icon says what it does only in its markup; behind a name, markup is trusted only for what cannot be undone.
  const byMarkup = dangerOf([look.id, look.testId, look.hook, look.icon, look.classes].join(' '));
  const isNamed = names.some((name) => /\p{L}{2}/u.test(name));
  const marked = !isNamed || /delete|close_account|sign_out/.test(byMarkup ?? '') ? byMarkup : undefined;
  if (kind === 'link') return dangerOfLink(names, new URL(url!)) ?? marked;

  const own = names.map(dangerOf).find(Boolean) ?? marked;
  if (own || kind !== 'button') return own;
  // "OK" under "Delete this account?" is that deed.
  const words = wordsOf(nameOf(control));
  const onlyAssents = words.every((word) => senseOf(word) === 'assent');
  return (url ? dangerOfUrl(new URL(url)) : undefined) ?? (onlyAssents ? dangerAround(control, screen) : undefined);
}

function dangerAround({ look, form, url }: Control, { controls }: Screen): Danger | undefined {
  const asksForCard = controls.some(
    (other) =>
      other.kind === 'field' &&
      other.form === form &&
      [...wordsOf(nameOf(other)), ...identifierWords(other.look.field ?? '')].some((word) =>
        /^(card|cv[cv])$/.test(word),
      ),
  );
  const question = /dialog/.test(look.area ?? '') || look.near?.match(/[?？]/) ? look.near : undefined;
  const said = [look.areaName, look.heading, question].map((text) => dangerOf(text ?? '')).find(Boolean);
  return asksForCard ? 'pay' : (said ?? (url ? dangerOfUrl(new URL(url)) : undefined));
}
