// Kotlin as `Code`.
import type { Code } from './code';
import { asLiteral, asName, child, children, conditional, descendants, each, fields, firstChild } from './lowering';
import { holding, nothing, operation, type Dialect, type Lowering, type Raw, type Rule } from './lowering';

const argumentsOf = (to: Lowering, node: Raw | undefined) =>
  children(child(node, 'value_arguments'), 'value_argument').map((arg) =>
    arg.children.length > 1
      ? to.argument(arg, arg.children.slice(1), to.text(arg.children[0]))
      : to.argument(arg, arg.children),
  );

/** An annotation or a supertype. */
function invocation(to: Lowering, node: Raw): Code {
  const invoked = child(node, 'constructor_invocation') ?? node;
  return to.make('call', node, to.typeName(child(invoked, 'user_type')), argumentsOf(to, invoked));
}

const annotationsOf = (to: Lowering, node: Raw) =>
  children(child(node, 'modifiers'), 'annotation').map((one) => invocation(to, one));

function paramsOf(to: Lowering, node: Raw | undefined): Code[] {
  return descendants(node, 'parameter', 'class_parameter', 'variable_declaration').map((param) => {
    const name = child(param, 'identifier');
    const types = [to.typeName(child(param, 'user_type', 'nullable_type'))];
    // A function's default value comes after its parameter, and a constructor's inside it.
    const after = param.type === 'parameter' ? node!.children[node!.children.indexOf(param) + 1] : undefined;
    const last = after && !after.type.startsWith('parameter') ? after : param.children.at(-1);
    return to.make('param', param, to.text(name), to.all(last === name ? [] : [last!]), undefined, { types });
  });
}

const classOf: Rule = (node, to) => {
  const name = child(node, 'identifier');
  const body = to.all(child(node, 'class_body', 'enum_class_body')?.children);
  for (const entry of body) if (entry.head?.words?.[0] === 'entry') entry.head.supers![0]!.name = to.text(name);
  return to.make('class', name ?? node, to.text(name), body, undefined, {
    params: paramsOf(to, child(node, 'primary_constructor')),
    supers: children(child(node, 'delegation_specifiers'), 'delegation_specifier').map((one) => invocation(to, one)),
    annotations: annotationsOf(to, node),
    words: to.words(node, name),
  });
};

const functionOf: Rule = (node, to) => {
  // After some annotations the grammar takes a declaration for an anonymous function, with its name as an error.
  const name = child(node, 'identifier') ?? child(node, 'ERROR');
  const body = child(node, 'function_body', 'block');
  const statements = (child(body, 'block') ?? body)?.children;
  return to.make('function', name ?? node, to.typeName(name), to.all(statements), undefined, {
    params: paramsOf(to, child(node, 'function_value_parameters')),
    annotations: annotationsOf(to, node),
    words: to.words(node, name),
  });
};

const call: Rule = (node, to) => {
  const [callee, lambda] = [to.one(node.children[0]), to.all(children(node, 'annotated_lambda'))];
  if (callee?.kind === 'call' && !child(node, 'value_arguments')) {
    return Object.assign(callee, { parts: [...callee.parts, ...lambda] });
  }
  const types = children(child(node, 'type_arguments'), 'type_projection').map((type) => to.text(type));
  return to.call(node, callee, [...argumentsOf(to, node), ...lambda], types.length > 0 ? { types } : undefined);
};

/** The grammar takes `composable<Home> { }` for two comparisons. */
const genericCall: Rule = (node, to) => {
  const [left, lambda] = node.children;
  const [callee, type] = left?.type === 'binary_expression' ? left.children : [];
  if (!callee || !type || lambda?.type !== 'lambda_literal' || to.source[callee.end] !== '<') return undefined;
  return to.call(node, to.one(callee), to.all([lambda]), { types: [to.text(type)] });
};

/** The grammar leaves `$name` in the text. */
const string: Rule = (node, to) => {
  const whole = to.string(node, 'interpolation');
  const parts = (whole.kind === 'join' ? whole.parts : [whole]).flatMap((part) =>
    part.kind === 'text'
      ? part.name.split(/\$([a-z_]\w*)/i).map((piece, n) => to.make(n % 2 ? 'name' : 'text', node, piece))
      : part,
  );
  return parts.length === 1 ? parts[0] : to.make('join', node, '', parts);
};

export const kotlin: Dialect = {
  rules: {
    ...each('identifier this_expression', asName),
    ...each('number_literal float_literal character_literal', asLiteral),
    ...each('package_header import user_type nullable_type function_type type_alias label annotation', nothing),
    ...each('class_declaration object_declaration object_literal', classOf),
    ...each('function_declaration anonymous_function secondary_constructor', functionOf),
    ...each('string_literal multiline_string_literal', string),
    companion_object: (node, to) => to.together(child(node, 'class_body')?.children ?? []),
    enum_entry: (node, to) =>
      to.make(
        'class',
        node,
        to.text(child(node, 'identifier')),
        to.all(child(node, 'class_body')?.children),
        undefined,
        {
          words: ['entry'],
          supers: [to.make('call', node, '', argumentsOf(to, node))],
        },
      ),
    annotated_expression(node, to) {
      const inner = to.together(node.children);
      inner?.head?.annotations?.push(...children(node, 'annotation').map((one) => invocation(to, one)));
      return inner;
    },
    property_declaration(node, to) {
      const declared = child(node, 'variable_declaration');
      const value = node.children.filter((part) => part !== declared && !/^(modifiers|setter)$/.test(part.type));
      const types = [to.typeName(child(declared, 'user_type', 'nullable_type'))];
      return to.make('variable', node, to.text(declared?.children[0]), to.all(value), undefined, { types });
    },
    lambda_literal(node, to) {
      const params = child(node, 'lambda_parameters');
      return to.make('function', node, '', to.all(node.children.filter((part) => part !== params)), undefined, {
        params: params ? paramsOf(to, params) : [to.make('param', node, 'it')],
      });
    },
    navigation_expression(node, to) {
      const name = node.children.at(-1)!;
      return to.make('name', name, to.text(name), undefined, to.one(node.children[0]));
    },
    when_entry: (node, to) =>
      to.branch(
        node,
        fields(node, 'condition'),
        node.children.filter((part) => !part.field),
      ),
    ...each('type_test callable_reference', (node, to) => to.make('name', node, to.typeName(node.children.at(-1)))),
    assignment: (node, to) => to.make('assign', node, '', to.all(node.children.slice(1)), to.one(node.children[0])),
    infix_expression(node, to) {
      const [left, name, right] = node.children;
      return right && to.make('call', name!, to.text(name), [to.argument(right, [right])], to.one(left));
    },
    call_expression: call,
    as_expression: firstChild,
    if_expression: conditional,
    binary_expression: (node, to) => genericCall(node, to) ?? operation(node, to),
    collection_literal: holding('list'),
    return_expression: holding('return'),
  },
};
