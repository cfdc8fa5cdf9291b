// Dart as `Code`. Its grammar lays `a.b(c)`, and a function's signature and body, side by side: `siblings` joins them.
import type { Code } from './code';
import { asLiteral, asName, child, children, descendants, each, field, holding, nothing, operation } from './lowering';
import type { Dialect, Lowering, Raw, Rule } from './lowering';

const argumentsOf = (to: Lowering, node: Raw | undefined) =>
  (child(node, 'arguments')?.children ?? []).map((arg) =>
    arg.type === 'named_argument'
      ? to.argument(arg, arg.children.slice(1), to.text(arg.children[0]?.children[0]))
      : to.argument(arg, arg.children),
  );

const typesOf = (to: Lowering, node: Raw | undefined) => ({
  types: children(child(node, 'type_arguments'), 'type_identifier').map((type) => to.text(type)),
});

const paramsOf = (to: Lowering, node: Raw | undefined) =>
  descendants(child(node, 'formal_parameter_list'), 'formal_parameter').map((param) => {
    const name = child(param, 'identifier') ?? descendants(param, 'identifier').at(-1);
    const types = [to.text(child(param, 'type_identifier'))];
    return to.make('param', param, to.text(name), undefined, undefined, { types });
  });

const bodyOf = (to: Lowering, body: Raw | undefined) => to.all((child(body, 'block') ?? body)?.children);

/** Applies `.name`, `[key]` or `(arguments)` to what stands before it. */
function select(to: Lowering, target: Code | undefined, selector: Raw): Code | undefined {
  const [part] = selector.type === 'selector' ? selector.children : [selector];
  if (part?.type === 'argument_part') return to.call(part, target, argumentsOf(to, part), typesOf(to, part));
  const name = child(part, 'identifier');
  if (name) return to.make('name', name, to.text(name), undefined, target);
  const index = child(part, 'index_selector');
  return index ? Object.assign(to.make('name', index, '', undefined, target), { key: to.one(index) }) : target;
}

function siblings(nodes: Raw[], to: Lowering): Code[] {
  const done: Code[] = [];
  let annotations: Code[] = [];
  for (const node of nodes) {
    if (node.type === 'function_body') {
      const signature = done.at(-1);
      if (signature?.kind === 'function') signature.parts = bodyOf(to, node);
      continue;
    }
    const code = /selector$|^argument_part$/.test(node.type) ? select(to, done.pop(), node) : to.one(node);
    if (!code) continue;
    if (node.type === 'annotation') annotations.push(code);
    else done.push(code);
    if (code.kind === 'function' && code.head) [code.head.annotations, annotations] = [annotations, []];
  }
  return done;
}

const classOf: Rule = (node, to) => {
  const [name, body] = [field(node, 'name') ?? child(node, 'identifier'), node.children.at(-1)];
  const entries = children(body, 'enum_constant').map((entry) =>
    to.make('class', entry, to.text(field(entry, 'name')), undefined, undefined, {
      words: ['entry'],
      supers: [to.make('call', entry, to.text(name), argumentsOf(to, child(entry, 'argument_part')))],
    }),
  );
  const parent = field(node, 'superclass');
  const constructors = children(body, 'declaration', 'method_signature').flatMap((one) =>
    children(one, 'constant_constructor_signature', 'constructor_signature'),
  );
  return to.make('class', name ?? node, to.text(name), [...entries, ...to.all(body?.children)], undefined, {
    params: paramsOf(to, constructors[0]),
    supers: children(parent, 'type_identifier')
      .slice(-1)
      .map((type) => to.make('call', type, to.text(type), undefined, undefined, typesOf(to, parent))),
    annotations: children(node, 'annotation').flatMap((one) => to.one(one) ?? []),
    words: to.words(node, name),
  });
};

const construction: Rule = (node, to) => {
  const names = children(node, 'type_identifier', 'identifier', 'scoped_identifier');
  const callee = names.reduce<Code | undefined>(
    (on, name) => to.make('name', name, to.text(name), undefined, on),
    undefined,
  );
  return to.call(node, callee, argumentsOf(to, node), typesOf(to, node));
};

const variable: Rule = (node, to) => {
  const name = child(node, 'identifier');
  const value = node.children.slice(name ? node.children.indexOf(name) + 1 : 0);
  const types = [to.text(child(node, 'type_identifier'))];
  return to.make('variable', node, to.text(name), to.all(value), undefined, { types });
};

/** The first thing decides, and the rest follows. */
const branch: Rule = (node, to) => {
  const [key, ...parts] = to.all(node.children);
  return Object.assign(to.make('case', node, '', parts), { key });
};

export const dart: Dialect = {
  siblings,
  rules: {
    ...each('identifier identifier_dollar_escaped this', asName),
    ...each('decimal_integer_literal true false null_literal', asLiteral),
    ...each('import_or_export part_directive part_of_directive type_arguments enum_constant type_alias', nothing),
    ...each('constant_constructor_signature type_cast', nothing),
    ...each('class_definition enum_declaration extension_declaration mixin_declaration', classOf),
    ...each('const_object_expression new_expression constructor_invocation annotation', construction),
    ...each('static_final_declaration initialized_identifier initialized_variable_definition', variable),
    ...each('switch_statement_case switch_expression_case', branch),
    ...each('function_signature getter_signature constructor_signature factory_constructor_signature', (node, to) => {
      const name = field(node, 'name');
      const declared = node.type.includes('constructor') ? 'constructor' : to.text(name);
      return to.make('function', name ?? node, declared, undefined, undefined, {
        params: paramsOf(to, node),
        words: node.type === 'getter_signature' ? ['get'] : [],
      });
    }),
    declaration(node, to) {
      const type = to.text(child(node, 'type_identifier'));
      const declared = to.together(node.children);
      if (declared?.kind === 'variable') declared.head = { types: [type] };
      return declared;
    },
    function_expression: (node, to) =>
      to.make('function', node, '', bodyOf(to, field(node, 'body')), undefined, { params: paramsOf(to, node) }),
    qualified: (node, to) =>
      node.children.reduce<Code | undefined>(
        (on, name) => to.make('name', name, to.text(name), undefined, on),
        undefined,
      ),
    pair(node, to) {
      const [key, value] = to.all(node.children);
      return value && to.entry(key, value);
    },
    assignment_expression(node, to) {
      const [target, ...value] = to.all(node.children);
      return to.make('assign', node, '', value, target);
    },
    additive_expression: (node, to) =>
      to.text(child(node, 'additive_operator')) === '+' ? holding('join')(node, to) : operation(node, to),
    string_literal: (node, to) => to.string(node, 'template_substitution'),
    list_literal: holding('list'),
    set_or_map_literal: holding('map'),
    spread_element: holding('spread'),
    return_statement: holding('return'),
  },
};
