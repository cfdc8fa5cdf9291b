// Turns parsed YAML nodes into raw values, within the limits on nesting and aliases.
import * as YAML from 'yaml';
import { LimitExceeded, LIMITS } from './limits';
import type { Report } from './parse-yaml';
import { isMap, unquoted, type Raw } from './raw';
import type { Mistake } from './source';

/** Here a `#word` after the value is more likely a part of it than a comment. */
const TEXT_KEYS = /^(css|expect|expect_title|text|has_text|(not_)?contains|matches|value|name|option)$/;

export function readValues(root: unknown, text: string, report: Report) {
  const anchors = new Map<string, YAML.Node>();
  const aliases = new Map<YAML.Alias, YAML.Node>();
  let aliasDepth = 0;
  let aliasedValues = 0;
  let jsonDepth = 0;
  let offset = 0;

  function read(node: unknown, depth: number, key?: string): Raw {
    if (!YAML.isNode(node)) return null;
    if (aliasDepth === 0) offset = node.range?.[0] ?? offset;
    else aliasedValues += YAML.isScalar(node) ? 1 + Math.floor(String(node.value).length / 100) : 1;
    if (aliasedValues > LIMITS.valuesFromAliases) {
      throw new LimitExceeded(`aliases expand to more than ${LIMITS.valuesFromAliases} values`);
    }
    if (depth > LIMITS.nesting) {
      const cause = aliasDepth > 0 ? ', or an alias refers to itself' : '';
      throw new LimitExceeded(`values are nested more than ${LIMITS.nesting} deep${cause}`);
    }
    if (YAML.isAlias(node)) return readAlias(node, depth);
    if (node.anchor && aliasDepth === 0) anchors.set(node.anchor, node);
    if (node.tag && !node.tag.startsWith('tag:yaml.org,2002:')) {
      complain({ code: 'yaml_syntax', message: `\`${node.tag}\` is a YAML tag`, fix: 'Put the value in quotes.' });
    }
    if (YAML.isSeq(node)) return node.items.map((item) => read(item, depth + 1));
    return YAML.isMap(node) ? readMap(node, depth) : readScalar(node as YAML.Scalar, key);
  }

  function readAlias(alias: YAML.Alias, depth: number): Raw {
    const target = aliases.get(alias) ?? anchors.get(alias.source);
    if (!target) {
      const fix = 'Put quotes around text that starts with `*`.';
      complain({ code: 'yaml_syntax', message: `no anchor is named \`${alias.source}\``, fix });
      return `*${alias.source}`;
    }
    aliases.set(alias, target);
    aliasDepth++;
    const value = read(target, depth + 1);
    aliasDepth--;
    return value;
  }

  function readMap(map: YAML.YAMLMap, depth: number): Raw {
    const own = new Map<string, Raw>();
    const merged: [string, Raw][] = [];
    for (const pair of map.items) {
      if (aliasDepth === 0 && YAML.isNode(pair.key)) offset = pair.key.range?.[0] ?? offset;
      if (!YAML.isScalar(pair.key)) {
        complain({ code: 'yaml_syntax', message: 'a key must be text', fix: 'Put quotes around text with { or [.' });
        continue;
      }
      const key = String(pair.key.value);
      if (own.has(key)) {
        const fix = 'Remove one; a new step starts with `- `.';
        complain({ code: 'duplicate', message: `\`${key}\` is given twice`, fix });
      }
      // JavaScript would drop it from a map of names without a word.
      if (key === '__proto__' && jsonDepth === 0) {
        complain({ code: 'not_allowed', message: '`__proto__` can be a key only inside `json`' });
      }
      const opensJson = Number(key.endsWith('json'));
      jsonDepth += opensJson;
      const value = read(pair.value, depth + 1, key);
      jsonDepth -= opensJson;
      const bases = [value].flat();
      if (key === '<<' && bases.every(isMap)) merged.push(...bases.toReversed().flatMap(Object.entries<Raw>));
      else own.set(key, value);
    }
    return Object.fromEntries([...merged, ...own]);
  }

  function readScalar(scalar: YAML.Scalar, key: string | undefined): Raw {
    const typed = String(scalar.value ?? '');
    if (scalar.type !== 'PLAIN' || scalar.tag?.endsWith(':str')) return typed;
    // `Order #12` would quietly check only "Order".
    const end = scalar.range?.[1] ?? 0;
    if (typed && (TEXT_KEYS.test(key ?? '') ? /^ #\S/ : /^ #[\d$]/).test(text.slice(end, end + 3))) {
      complain({
        code: 'invalid_value',
        message: `an unquoted \`#\` starts a comment, so this value ends after "${typed}"`,
        fix: 'Put the whole value in quotes; if it is a comment, put a space after the `#`.',
      });
    }
    return unquoted(typed);
  }

  // What an alias repeats was reported where it stands.
  function complain(mistake: Mistake): void {
    if (aliasDepth === 0) report(offset, mistake);
  }

  try {
    return { value: read(root, 0), aliases };
  } catch (error) {
    if (!(error instanceof LimitExceeded)) throw error;
    report(offset, { code: 'limit_exceeded', message: error.message });
    return { value: undefined, aliases };
  }
}
