// What a name stands for, across the files that were read together.
import { ancestors, bare, field, functionAround, isEntry, isFunction, isMember, isName, walk, type Syn } from './tree';

export interface Binding {
  name: string;
  node: Syn;
  /** Undefined for a parameter, a loop's variable and `x += 1`. */
  value?: Syn;
  declares: boolean;
}

const DECLARATION =
  /^(variable_declarator|(const|var)_spec|short_var_declaration|let_declaration|(const|static)_item|property_declaration|initialized_variable_definition|public_field_definition)$/;
const ASSIGNMENT = /^((augmented_|compound_)?assignment\w*|update_expression|(inc|dec)_statement)$/;

export class Scope {
  private readonly byName = new Map<string, Binding[]>();
  /** For each name, its bindings under the function or file that declares it. */
  private readonly byOwner = new Map<string, Map<Syn | undefined, Binding[]>>();

  constructor(roots: readonly Syn[]) {
    for (const binding of walk(roots).flatMap(bindingsAt)) {
      const known = this.byName.get(binding.name);
      if (known) known.push(binding);
      else this.byName.set(binding.name, [binding]);
    }
    for (const [name, named] of this.byName) {
      const declarer = ({ node }: Binding) => functionAround(node) ?? ancestors(node).at(-1);
      const owners = new Map(named.filter(({ declares }) => declares).map((one) => [declarer(one), [] as Binding[]]));
      for (const one of named) owners.get(one.declares ? declarer(one) : ownerIn(owners, one.node))?.push(one);
      this.byOwner.set(name, owners);
    }
  }

  get bindings(): Binding[] {
    return [...this.byName.values()].flat();
  }

  has(name: string): boolean {
    return this.byName.has(name);
  }

  /** Every place that gives this use of a name its value. */
  bindingsOf(use: Syn): Binding[] {
    const owners = this.byOwner.get(use.text);
    if (!owners) return [];
    return owners.get(ownerIn(owners, use)) ?? this.byName.get(use.text)!.filter(({ node }) => !functionAround(node));
  }

  /** The one expression that a name, or a key of a named object, stands for. */
  valueOf(use: Syn, depth = 0): Syn | undefined {
    if (isMember(use) && depth < 4) {
      const holder = this.valueOf(bare(use.children[0]!), depth + 1);
      const key = use.children.at(-1)!.text;
      const entry = holder?.children.find((one) => isEntry(one) && one.children[0]!.text.replace(/['"]/g, '') === key);
      return entry && bare(entry.children[1]!);
    }
    if (!isVariable(use)) return undefined;
    const [only, other] = this.bindingsOf(use);
    return only?.value && !other ? bare(only.value) : undefined;
  }
}

export function isVariable(node: Syn): boolean {
  const isKey = /^(property|attribute|field|key|name|label)$/.test(node.field ?? '');
  return isName(node) && !isKey && !/^(property|field|type)_identifier$/.test(node.type);
}

/** Where the node gives something a value, its two sides. */
export function sidesOf(node: Syn): { target: Syn; value?: Syn } | undefined {
  if (!DECLARATION.test(node.type) && !ASSIGNMENT.test(node.type)) return undefined;
  const target = field(node, 'name', 'left', 'pattern') ?? node.children[0];
  const value = node.signs.some((sign) => /^:?=$/.test(sign)) ? node.children.at(-1) : undefined;
  return target && { target: bare(target), value };
}

function ownerIn(owners: ReadonlyMap<Syn | undefined, unknown>, use: Syn): Syn | undefined {
  return ancestors(use).find((node) => owners.has(node));
}

function bindingsAt(node: Syn): Binding[] {
  const unknown = (from: Syn | undefined, at: Syn) =>
    walk(from ?? [], (part) => part.field !== 'value' && part.field !== 'type')
      .filter((part) => isName(part) && part.field !== 'value')
      .map(({ text }) => ({ name: text, node: at, declares: true }));
  if (isFunction(node)) {
    const name = field(node, 'name')?.text;
    const parameters = node.children.find((child) => /parameter/.test(child.field ?? child.type));
    return [...(name ? [{ name, node, value: node, declares: true }] : []), ...unknown(parameters, parameters!)];
  }
  if (/^(for_\w+|range_clause)$/.test(node.type)) return unknown(field(node, 'left', 'pattern'), node);
  const sides = sidesOf(node);
  if (!sides) return [];
  // In Python, to assign is to declare.
  const declares = DECLARATION.test(node.type) || node.type === 'assignment';
  const target = sides.target.type === 'variable_declaration' ? sides.target.children[0]! : sides.target;
  if (isName(target)) return [{ name: target.text, node, value: sides.value, declares }];
  return /pattern|list/.test(target.type) ? unknown(target, node) : [];
}
