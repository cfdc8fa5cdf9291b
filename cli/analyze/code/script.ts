// JavaScript and TypeScript as `Code`. An import is a variable whose value is a member of a module.
import { DomUtils, parseDocument } from 'htmlparser2';
import type { Code } from './code';
import { asLiteral, asName, child, conditional, descendants, each, field, firstChild, holding } from './lowering';
import { nothing, operation, type Dialect, type Lowering, type Raw, type Rule } from './lowering';

const variable = (to: Lowering, at: Raw, name: string, value?: Code) =>
  to.make('variable', at, name, value ? [value] : []);
const member = (to: Lowering, at: Raw, name: string, on?: Code) => to.make('name', at, name, undefined, on);
const moduleOf = (to: Lowering, source: Raw) => to.make('module', source, to.text(source).slice(1, -1));
const keyText = (to: Lowering, key: Raw | undefined) => to.text(key).replace(/^['"]|['"]$/g, '');
/** A destructured value gets a name that no source can hold. */
const nameOf = (to: Lowering, pattern: Raw) => (pattern.type === 'identifier' ? to.text(pattern) : `#${pattern.start}`);

function destructure(to: Lowering, pattern: Raw): Code[] {
  if (!pattern.type.endsWith('_pattern')) return [];
  return pattern.children.flatMap((part, index) => {
    const whole = member(to, part, nameOf(to, pattern));
    if (part.type === 'rest_pattern') return variable(to, part, to.text(part.children[0]), whole);
    const written = field(part, 'value') ?? part;
    const target = field(written, 'left') ?? written;
    const key = pattern.type === 'array_pattern' ? String(index) : keyText(to, field(part, 'key') ?? target);
    const name = target.children.length > 0 ? nameOf(to, target) : to.text(target);
    return [variable(to, part, name, member(to, part, key, whole)), ...destructure(to, target)];
  });
}

function functionOf(to: Lowering, node: Raw, params: Raw[], name = ''): Code {
  const patterns = params.map((param) => field(param, 'pattern') ?? param);
  const body = field(node, 'body');
  const statements = body?.type === 'statement_block' ? body.children : body && [body];
  return to.make(
    'function',
    node,
    name,
    [...patterns.flatMap((one) => destructure(to, one)), ...to.all(statements)],
    undefined,
    {
      params: patterns.map((pattern) => to.make('param', pattern, nameOf(to, pattern))),
    },
  );
}

const call: Rule = (node, to) => {
  const [callee, args] = [field(node, 'function') ?? field(node, 'constructor'), field(node, 'arguments')];
  const first = args?.children[0];
  if (first?.type === 'string' && /^(require|import)$/.test(to.text(callee))) return moduleOf(to, first);
  const list = args?.type === 'arguments' ? args.children : [];
  return to.call(
    node,
    to.one(callee),
    list.map((arg) => to.argument(arg, [arg])),
  );
};

const element: Rule = (node, to) => {
  const tag = field(node, 'open_tag') ?? node;
  const attributes = tag.children
    .filter((part) => part.field === 'attribute')
    .map((part) => {
      if (part.type !== 'jsx_attribute') return to.argument(part, [part], '...');
      return to.argument(part, part.children.slice(1), to.text(part.children[0]));
    });
  const content = tag === node ? [] : to.all(node.children.filter((part) => !part.field));
  return to.call(node, to.one(field(tag, 'name')), [...attributes, ...content], { words: ['tag'] });
};

const importStatement: Rule = (node, to) => {
  const source = field(node, 'source') ?? field(child(node, 'import_require_clause'), 'source');
  if (!source) return undefined;
  const names = descendants(node, 'identifier', 'namespace_import', 'import_specifier').map((part) => {
    if (part.type === 'namespace_import') return variable(to, part, to.text(part.children[0]), moduleOf(to, source));
    const imported = part.type === 'identifier' ? 'default' : to.text(part.children[0]) || 'default';
    return variable(to, part, to.text(part.children.at(-1) ?? part), member(to, part, imported, moduleOf(to, source)));
  });
  return to.make('group', node, '', names);
};

// Whatever a file declares at its top counts as exported: a working program imports nothing else.
const exportStatement: Rule = (node, to) => {
  const [source, declaration] = [field(node, 'source'), field(node, 'declaration')];
  if (declaration) {
    const declared = to.one(declaration);
    if (!declared || !/\bdefault\s+$/.test(to.source.slice(node.start, declaration.start))) return declared;
    return to.make('group', node, '', [declared, variable(to, node, 'default', member(to, node, declared.name))]);
  }
  const clause = child(node, 'export_clause');
  if (!source && !clause) return variable(to, node, 'default', to.together(node.children));
  if (source && !clause) {
    const name = to.text(child(node, 'namespace_export')?.children[0]);
    return to.make(name ? 'variable' : 'spread', node, name, [moduleOf(to, source)]);
  }
  const names = clause!.children.flatMap((part) => {
    const [inner = '', outer = inner] = to.text(part).split(/\s+as\s+/);
    if (!source && inner === outer) return [];
    return variable(to, part, outer, member(to, part, inner, source && moduleOf(to, source)));
  });
  return to.make('group', node, '', names);
};

const assignment: Rule = (node, to) => {
  const [target, value] = [field(node, 'left'), to.one(field(node, 'right'))];
  const exported = /^(?:module\.exports|(?:module\.)?exports\.(\w+))$/.exec(to.text(target));
  if (!exported) return to.make('assign', node, '', value && [value], to.one(target));
  const name = exported[1] ?? 'default';
  return value?.kind === 'name' && !value.on && value.name === name ? undefined : variable(to, node, name, value);
};

const object: Rule = (node, to) => {
  const entries = node.children.map((part) => {
    if (part.type === 'spread_element') return to.argument(part, [part]);
    if (part.type !== 'pair') return to.argument(part, [part], to.text(field(part, 'name') ?? part));
    const [key, value] = [part.children[0]!, to.argument(part, part.children.slice(1))];
    if (key.type === 'computed_property_name') return to.entry(to.one(key), value);
    return Object.assign(value, { label: keyText(to, key) });
  });
  return to.make('map', node, '', entries);
};

export const script: Dialect = {
  rules: {
    ...each('identifier shorthand_property_identifier this', asName),
    ...each('number true false null undefined regex', asLiteral),
    ...each('type_annotation type_arguments type_alias_declaration interface_declaration ambient_declaration', nothing),
    ...each('as_expression satisfies_expression', firstChild),
    ...each('call_expression new_expression', call),
    ...each('jsx_element jsx_self_closing_element', element),
    ...each('string template_string', (node, to) => to.string(node, 'template_substitution')),
    jsx_text: (node, to) => (to.text(node).trim() ? to.make('text', node, to.text(node)) : undefined),
    html_character_reference: (node, to) => to.make('text', node, DomUtils.textContent(parseDocument(to.text(node)))),
    ...each('function_declaration function_expression arrow_function method_definition', (node, to) => {
      const lone = field(node, 'parameter');
      const params = lone ? [lone] : (field(node, 'parameters')?.children ?? []);
      return functionOf(to, node, params, to.text(field(node, 'name')));
    }),
    ...each('class class_declaration abstract_class_declaration enum_declaration internal_module', (node, to) => {
      const supers = to.all(child(node, 'class_heritage')?.children).map((one) => to.call(node, one, []));
      const body = to.all(field(node, 'body')?.children);
      return to.make('class', node, to.text(field(node, 'name')), body, undefined, { supers });
    }),
    ...each('public_field_definition enum_assignment', (node, to) =>
      variable(to, node, keyText(to, field(node, 'name')), to.one(field(node, 'value'))),
    ),
    variable_declarator(node, to) {
      const pattern = node.children[0]!;
      const declared = variable(to, node, nameOf(to, pattern), to.one(field(node, 'value')));
      return to.make('group', node, '', [declared, ...destructure(to, pattern)]);
    },
    member_expression(node, to) {
      const property = field(node, 'property') ?? node;
      return member(to, property, to.text(property), to.one(field(node, 'object')));
    },
    subscript_expression(node, to) {
      const named = member(to, node, '', to.one(field(node, 'object')));
      return Object.assign(named, { key: to.one(field(node, 'index')) });
    },
    // As `items.forEach(item => ...)`, which is how loops are followed.
    for_in_statement(node, to) {
      const body = functionOf(to, node, node.children.slice(0, 1));
      return to.make('call', node, 'forEach', [body], to.one(field(node, 'right')));
    },
    switch_case: (node, to) => to.branch(node, node.children.slice(0, 1), node.children.slice(1)),
    if_statement: conditional,
    ternary_expression: conditional,
    binary_expression: operation,
    array: holding('list'),
    spread_element: holding('spread'),
    return_statement: holding('return'),
    object,
    import_statement: importStatement,
    export_statement: exportStatement,
    assignment_expression: assignment,
  },
};
