// What a CSS selector says about the element that it was meant to find. This is a reading of its words, not a parse.
import { STATE_WORDS } from './vocabulary';
import { partsOf } from './words';

export interface SelectorWords {
  tag?: string;
  type?: string;
  href?: string;
  text?: string;
  /** The ids, classes and attribute values of the element itself. */
  own: string[];
  /** Those of its ancestors. */
  outer: string[];
  classes: string[];
  /** It goes by an attribute that only controls have. */
  isControl: boolean;
  /** The states that it asks for, such as `completed` and `checked`. */
  states: string[];
  /** It counts or compares elements, or is not CSS at all. */
  positional: boolean;
}

const ATTRIBUTE = /\[\s*([\w-]+)\s*(?:[~|^$*]?=\s*(?:"([^"]*)"|'([^']*)'|([^\]\s]*)))?[^\]]*\]/g;
const TEXT = /(?::(?:has-text|text-is|text)\(|^text=)\s*(?:"([^"]*)"|'([^']*)'|([^)]*))\)?/;
const COMPOUND = /(?:\[[^\]]*\]|\([^)]*\)|[^\s>+~])+/g;

export function readSelector(selector: string): SelectorWords {
  if (/^(xpath=|\(*\/\/|\.\.)/.test(selector))
    return { own: [], outer: [], classes: [], isControl: false, states: [], positional: true };
  const [, ...quoted] = TEXT.exec(selector) ?? [];
  const css = selector.replace(TEXT, '').replace(/^css=/, '');
  const compounds = (css.match(COMPOUND) ?? []).map(readCompound);
  const last = compounds.at(-1) ?? readCompound('');
  return {
    tag: last.tag,
    type: last.attributes.get('type'),
    href: last.attributes.get('href'),
    text: quoted.find(Boolean),
    own: last.identifiers,
    outer: compounds.slice(0, -1).flatMap(({ identifiers }) => identifiers),
    classes: last.classes,
    isControl: [...last.attributes.keys()].some((name) => /^(name|href|type)$|-(action|toggle|widget)$/.test(name)),
    states: compounds.flatMap(({ states }) => states),
    positional: /:(nth|first|last|not|has\()|nth=/.test(css),
  };
}

function readCompound(compound: string) {
  const pairs = [...compound.matchAll(ATTRIBUTE)].map(
    ([, name, ...value]) => [name!, value.find(Boolean) ?? ''] as const,
  );
  const attributes = new Map(pairs);
  const bare = compound.replace(ATTRIBUTE, '').replace(/\([^)]*\)/g, '');
  const after = (mark: string) => bare.match(new RegExp(`(?<=[${mark}])[\\p{L}\\p{N}_-]+`, 'gu')) ?? [];
  const classes = after('.');
  const flags = [...classes.filter((name) => !name.startsWith('btn')), ...after(':'), ...attributes.keys()];
  const values = pairs.filter(([name]) => !/^(type|href|role)$/.test(name)).map(([, value]) => value);
  const stated = pairs.filter(([name]) => /state|status/.test(name)).map(([, value]) => value);
  return {
    tag: /^[a-z][\w-]*/i.exec(bare)?.[0].toLowerCase(),
    attributes,
    classes,
    identifiers: [...after('#'), ...classes, ...values],
    states: [
      ...flags
        .filter((flag) => flag !== 'visible')
        .flatMap(partsOf)
        .filter((part) => STATE_WORDS.includes(part)),
      ...stated,
    ],
  };
}
