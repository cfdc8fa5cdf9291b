// Swift as `Code`.
import type { Code } from './code';
import { asLiteral, asName, child, children, descendants, each, field, fields, firstChild, holding } from './lowering';
import { nothing, operation, type Dialect, type Lowering, type Raw, type Rule } from './lowering';

const annotationsOf = (to: Lowering, node: Raw) =>
  children(child(node, 'modifiers'), 'attribute').map((one) => to.make('call', one, to.typeName(one.children[0])));

const statementsOf = (to: Lowering, node: Raw | undefined) => to.all(child(node, 'statements')?.children);

const call: Rule = (node, to) => {
  if (to.text(node.children[0]) === 'Preview') return undefined;
  const suffix = child(node, 'call_suffix', 'constructor_suffix');
  const args = children(child(suffix, 'value_arguments'), 'value_argument').map((arg) =>
    to.argument(arg, fields(arg, 'value'), to.text(child(arg, 'value_argument_label')) || undefined),
  );
  const closures = (suffix?.children ?? []).flatMap((part, n, parts) => {
    const label = parts[n - 1]?.type === 'simple_identifier' ? to.text(parts[n - 1]) : undefined;
    return part.type === 'lambda_literal' ? to.argument(part, [part], label) : [];
  });
  const type = field(node, 'constructed_type');
  const callee = type ? to.make('name', type, to.typeName(type)) : to.one(node.children[0]);
  if (callee?.kind === 'call' && args.length === 0)
    return Object.assign(callee, { parts: [...callee.parts, ...closures] });
  return to.call(node, callee?.name === 'init' ? (callee.on ?? callee) : callee, [...args, ...closures]);
};

const property: Rule = (node, to) => {
  const [pattern, computed] = [field(node, 'name'), field(node, 'computed_value')];
  const values = computed
    ? [to.make('function', node, '', statementsOf(to, child(computed, 'computed_getter') ?? computed))]
    : to.all(fields(node, 'value'));
  return to.make('variable', pattern ?? node, to.text(pattern), values, undefined, {
    types: [to.typeName(child(node, 'type_annotation'))],
    annotations: annotationsOf(to, node),
  });
};

const ifStatement: Rule = (node, to) => {
  const split = node.children.findIndex(({ type }) => type === 'statements') + 1 || node.children.length;
  const then = to.branch(node, node.children.slice(0, split - 1), node.children.slice(split - 1, split));
  return to.make('group', node, '', [then, ...to.all(node.children.slice(split))]);
};

export const swift: Dialect = {
  prepare: (source) =>
    source.replace(/^[ \t]*#(if|else|elseif|endif|error|warning)\b.*|#(?=selector\(|Preview\b)/gm, ''),
  rules: {
    simple_identifier: asName,
    self_expression: (node, to) => to.make('name', node, 'this'),
    ...each('integer_literal real_literal boolean_literal', asLiteral),

    ...each('import_declaration user_type attribute macro_invocation typealias_declaration', nothing),
    ...each('call_expression constructor_expression', call),
    ...each('line_string_literal multi_line_string_literal', (node, to) => to.string(node, 'interpolated_expression')),
    ...each('class_declaration protocol_declaration', (node, to) => {
      const name = field(node, 'name');
      return to.make('class', name ?? node, to.typeName(name), to.all(field(node, 'body')?.children), undefined, {
        supers: children(node, 'inheritance_specifier').map((type) => to.make('call', type, to.typeName(type))),
        annotations: annotationsOf(to, node),
        words: to.words(node, name),
      });
    }),
    ...each('function_declaration init_declaration', (node, to) => {
      const name = child(node, 'simple_identifier');
      const params = children(node, 'parameter').map((param): Code => {
        const [outer, inner = outer] = children(param, 'simple_identifier').map((one) => to.text(one));
        const types = [to.typeName(child(param, 'user_type', 'optional_type'))];
        return Object.assign(to.make('param', param, inner, undefined, undefined, { types }), { label: outer });
      });
      return to.make('function', name ?? node, to.text(name), statementsOf(to, field(node, 'body')), undefined, {
        params,
        annotations: annotationsOf(to, node),
      });
    }),
    lambda_literal: (node, to) =>
      to.make('function', node, '', statementsOf(to, node), undefined, {
        params: descendants(field(node, 'type'), 'lambda_parameter').map((one) =>
          to.make('param', one, to.text(one.children[0] ?? one)),
        ),
      }),
    enum_entry(node, to) {
      const entries = node.children.flatMap((name, n) => {
        if (name.field !== 'name') return [];
        const raw = node.children.slice(n + 1, n + 2).filter((next) => next.field === 'raw_value');
        const parts = raw.map((value) => to.make('variable', value, 'rawValue', to.all([value])));
        return to.make('class', name, to.text(name), parts, undefined, { words: ['entry'] });
      });
      return to.make('group', node, '', entries);
    },
    navigation_expression(node, to) {
      const suffix = field(node, 'suffix') ?? node;
      return to.make('name', suffix, to.text(suffix.children[0]), undefined, to.together(fields(node, 'target')));
    },
    dictionary_literal(node, to) {
      const keys = fields(node, 'key');
      const entries = fields(node, 'value').map((value, n) => to.entry(to.one(keys[n]), to.argument(value, [value])));
      return to.make('map', node, '', entries);
    },
    switch_entry: (node, to) => to.branch(node, children(node, 'switch_pattern'), children(node, 'statements')),
    assignment: (node, to) =>
      to.make('assign', node, '', to.all(fields(node, 'result')), to.one(field(node, 'target'))),
    property_declaration: property,
    if_statement: ifStatement,
    as_expression: firstChild,
    additive_expression: operation,
    array_literal: holding('list'),
    control_transfer_statement: holding('return'),
  },
};
