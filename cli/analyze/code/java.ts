// Java as `Code`.
import { asLiteral, asName, child, children, conditional, descendants, each, field, fields, holding } from './lowering';
import { nothing, operation, type Dialect, type Lowering, type Raw, type Rule } from './lowering';

const argumentsOf = (to: Lowering, node: Raw) =>
  (field(node, 'arguments')?.children ?? []).map((arg) =>
    arg.type === 'element_value_pair'
      ? to.argument(arg, arg.children.slice(1), to.text(arg.children[0]))
      : to.argument(arg, [arg]),
  );

const annotationsOf = (to: Lowering, node: Raw) =>
  children(child(node, 'modifiers'), 'annotation', 'marker_annotation').map((one) =>
    to.make('call', one, to.typeName(field(one, 'name')), argumentsOf(to, one)),
  );

function paramsOf(to: Lowering, node: Raw | undefined) {
  const list = field(node, 'parameters');
  return (list?.type === 'identifier' ? [list] : (list?.children ?? [])).map((param) =>
    to.make('param', param, to.text(field(param, 'name') ?? param), undefined, undefined, {
      types: [to.typeName(field(param, 'type'))],
    }),
  );
}

const classOf: Rule = (node, to) => {
  const [name, body] = [field(node, 'name'), field(node, 'body')];
  const supers = [field(node, 'superclass'), child(field(node, 'interfaces'), 'type_list')];
  const entries = children(body, 'enum_constant').map((entry) =>
    to.make('class', entry, to.text(field(entry, 'name')), undefined, undefined, {
      words: ['entry'],
      supers: [to.make('call', entry, to.text(name), argumentsOf(to, entry))],
    }),
  );
  return to.make('class', name ?? node, to.text(name), [...entries, ...to.all(body?.children)], undefined, {
    params: paramsOf(to, child(child(body, 'enum_body_declarations') ?? body, 'constructor_declaration')),
    supers: supers.flatMap((list) => list?.children ?? []).map((type) => to.make('call', type, to.typeName(type))),
    annotations: annotationsOf(to, node),
    words: to.words(node, name),
  });
};

export const java: Dialect = {
  rules: {
    ...each('identifier this', asName),
    ...each('decimal_integer_literal true false null_literal', asLiteral),
    ...each('package_declaration import_declaration enum_constant modifiers', nothing),
    ...each('class_declaration interface_declaration enum_declaration record_declaration', classOf),
    ...each('method_declaration constructor_declaration lambda_expression', (node, to) => {
      const name = field(node, 'name');
      const declared = node.type === 'constructor_declaration' ? 'constructor' : to.text(name);
      return to.make('function', name ?? node, declared, to.all(fields(node, 'body')), undefined, {
        params: paramsOf(to, node),
        annotations: annotationsOf(to, node),
      });
    }),
    ...each('field_declaration local_variable_declaration constant_declaration', (node, to) => {
      const variables = fields(node, 'declarator').map((one) =>
        to.make('variable', one, to.text(field(one, 'name')), to.all(fields(one, 'value')), undefined, {
          types: [to.typeName(field(node, 'type'))],
        }),
      );
      return to.make('group', node, '', variables);
    }),
    ...each('switch_block_statement_group switch_rule', (node, to) =>
      to.branch(
        node,
        children(node, 'switch_label'),
        node.children.filter(({ type }) => type !== 'switch_label'),
      ),
    ),
    method_invocation(node, to) {
      const name = field(node, 'name') ?? node;
      return to.make('call', name, to.text(name), argumentsOf(to, node), to.one(field(node, 'object')));
    },
    object_creation_expression: (node, to) =>
      to.make('call', node, to.typeName(field(node, 'type')), [
        ...argumentsOf(to, node),
        ...to.all(children(node, 'class_body')),
      ]),
    field_access: (node, to) =>
      to.make('name', node, to.text(field(node, 'field')), undefined, to.one(field(node, 'object'))),
    class_literal: (node, to) => to.make('name', node, to.text(descendants(node, 'type_identifier').at(-1))),
    method_reference: (node, to) => to.one(node.children.at(-1)),
    assignment_expression: (node, to) =>
      to.make('assign', node, '', to.all(fields(node, 'right')), to.one(field(node, 'left'))),
    string_literal: (node, to) => to.string(node),
    if_statement: conditional,
    binary_expression: operation,
    return_statement: holding('return'),
  },
};
