// What can be tried on a screen. Pure.
import { dangerOf } from '../browse/unsafe';
import type { Step } from '../import/recording';
import type { Control, Screen } from './app';
import { blocked, dangerOfEnter, nameOf } from './blocklist';
import { valuesFor } from './inputs';
import { familyOf, keyedControls, placeKey, screenKey } from './screen-key';

export interface Move {
  /** It counts as tried wherever it has this key. */
  key: string;
  /** The more of its family have been tried, the later it comes. */
  family?: string;
  /** 0: a control's plain use. 1: values at the edges. 2: unlikely to show anything new. */
  tier: number;
  label: string;
  isLink?: boolean;
  acts: Act[];
}

/** A step whose target is chosen when it is taken. */
export interface Act {
  verb: string;
  /** A key of `keyedControls`. */
  control?: string;
  keys?: Step;
}

type Keyed = [key: string, control: Control];

const MOST_OPTIONS = 6;
const MOST_ALIKE = 12;

export function movesOn(screen: Screen, allowed: string[]): Move[] {
  const place = placeKey(screen);
  const all = [...keyedControls(screen)].filter(([key]) => Number(key.split(' ').at(-1)) <= MOST_ALIKE);
  const isFree = ([, control]: Keyed) => !control.leaves && !blocked(control, screen, allowed);
  const forms = formsOf(all).flatMap(({ inputs, button }) => {
    const field = inputs.findLast(([, { kind }]) => kind === 'field');
    const mayEnter = !button && field && !field[1].leaves && !dangerOfEnter(field[1], screen);
    const send: Act[] =
      button && isFree(button)
        ? [{ verb: 'click', control: button[0] }]
        : mayEnter
          ? [{ verb: 'press', control: field[0] }]
          : [];
    const free = inputs.filter((input) => input[1].kind === 'field' || isFree(input));
    if (free.length === 0 || (!field && send.length === 0)) return [];
    const label = nameOf((button ?? inputs[0]!)[1]);
    return fillings(free).map(({ tier, acts }, index) => ({
      key: `${place} form ${inputs[0]![0]} ${button?.[0]} ${index}`,
      tier,
      label,
      acts: [...acts, ...send],
    }));
  });
  const singles = all.filter(isFree).flatMap(([key, control]): Move[] => {
    const { kind, look } = control;
    const family = familyOf(control, screen);
    const label = nameOf(control);
    // A link, and what is in the header of every screen, does the same everywhere.
    const scope = kind === 'link' || look.chrome ? '' : place;
    const own = kind === 'link' ? key.replace(/ \d+$/, '') : key;
    const move = {
      key: `${scope} ${own}`,
      family: family && `${scope} ${family}`,
      tier: 0,
      label,
      isLink: kind === 'link',
    };
    if (kind === 'field') return [];
    if (kind !== 'select') return [{ ...move, acts: [{ verb: 'click', control: key }] }];
    return optionsOf(control).map((option, index) => ({
      ...move,
      key: `${move.key} ${index}`,
      acts: [{ verb: 'select', control: key, keys: { option } }],
    }));
  });
  const back = screen.hasBack
    ? [{ key: `${place} back`, tier: 1, label: 'Back', isLink: true, acts: [{ verb: 'back' }] }]
    : [];
  const further = { key: `${screenKey(screen)} further`, tier: 0, label: 'Scroll', isLink: true };
  const scroll = screen.scrolls ? [{ ...further, acts: [{ verb: 'swipe', keys: { swipe: 'up' } }] }] : [];
  return [...forms, ...singles, ...back, ...scroll];
}

/** Inputs belong to the button that sends their form, or else to the next button after them. */
function formsOf(controls: Keyed[]): { inputs: Keyed[]; button?: Keyed }[] {
  const forms: { inputs: Keyed[]; button?: Keyed }[] = [];
  const open = new Map<string | undefined, Keyed[]>();
  for (const keyed of controls) {
    const { kind, form, look } = keyed[1];
    if (kind === 'link' || (kind === 'tick' && form === undefined && look.row)) continue;
    const inputs = open.get(form) ?? [];
    if (kind !== 'button') open.set(form, [...inputs, keyed]);
    else if (inputs.length > 0) {
      const hasSubmit = controls.some(([, other]) => other.form === form && other.look.type === 'submit');
      if (form !== undefined && hasSubmit && look.type !== 'submit') continue;
      // A field that stands alone, as a search box does, may well want Enter instead.
      if (form === undefined && inputs.length === 1) forms.push({ inputs });
      forms.push({ inputs, button: keyed });
      if (form === undefined) open.delete(form);
    }
  }
  const unsent = [...open.values()].filter((inputs) => !forms.some((form) => form.inputs[0] === inputs[0]));
  return [...forms, ...unsent.map((inputs) => ({ inputs }))];
}

/** Ordinary values; then every input at an edge; then one at a time, as the others' edges may be refused first. */
function fillings(inputs: Keyed[]): { tier: number; acts: Act[] }[] {
  const choices = inputs.map(choicesOf);
  const ordinary = choices.map(([first]) => first!);
  const longest = Math.max(...choices.map(({ length }) => length));
  const together = Array.from({ length: longest - 1 }, (_, edge) => choices.map((own) => own[edge + 1] ?? own[0]!));
  const alone = choices.flatMap((own, index) => own.slice(1).map((edge) => ordinary.with(index, edge)));
  const tiers = [[ordinary], together, inputs.length > 1 ? alone : []];
  return tiers.flatMap((lists, tier) => lists.map((list) => ({ tier, acts: list.flat() })));
}

function choicesOf([key, control]: Keyed): Act[][] {
  const act = (verb: string, keys?: Step) => [{ verb, control: key, keys }];
  if (control.kind === 'field') return [...valuesFor(control), ''].map((value) => act('fill', { value }));
  if (control.kind === 'select') return [...optionsOf(control).map((option) => act('select', { option })), []];
  return control.look.role === 'radio' ? [act('check'), []] : [act('check'), act('uncheck')];
}

/** The first is often chosen already, or asks for a choice, so it comes last. */
function optionsOf({ options = [] }: Control): string[] {
  const [first, ...rest] = options.filter((option) => !dangerOf(option));
  const some = rest.length < MOST_OPTIONS ? rest : [...rest.slice(0, MOST_OPTIONS - 2), rest.at(-1)!];
  return first === undefined ? [] : [...some, first];
}
