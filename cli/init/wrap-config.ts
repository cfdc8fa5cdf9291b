// Puts withProvewright around what a config exports. It only inserts text, so layout and comments stay.
import { parse } from '@babel/parser';
import { UserError } from '../user-error';

type Statement = ReturnType<typeof parse>['program']['body'][number];
type Expression = Extract<Statement, { type: 'ExpressionStatement' }>['expression'];
type Span = { start?: number | null; end?: number | null };

const NAME = 'withProvewright';
const COMMONJS_EXPORT = /^(module\.exports|(module\.)?exports\.default)$/;

export function wrapConfig(text: string, file: string): string {
  const textOf = ({ start, end }: Span) => text.slice(start!, end!);
  const { body } = parseConfig(text, file).program;
  const exports = body.flatMap((statement) => {
    const value = exportedBy(statement, textOf);
    return value ? [{ statement, value }] : [];
  });
  if (exports.length !== 1) throw byHand(file, 'it has no single `export default ...` or `module.exports = ...`');
  const { statement, value } = exports[0]!;
  const refuse = (why: string) => byHand(file, why, { line: value.loc?.start.line, text: textOf(value) });
  if (/Function|Class/.test(value.type)) throw refuse('it exports a function');

  const position = body.indexOf(statement);
  // withProvewright copies the config, so the copy would miss a change that is made afterwards.
  const names = new Set(['exports', ...heldNames(value)]);
  const later = body
    .slice(position + 1)
    .filter(({ type }) => !/^(Function|Import|TS\w+)Declaration$|^ExportNamed/.test(type));
  if (
    later.some((one) =>
      textOf(one)
        .split(/[^\w$]+/)
        .some((word) => names.has(word)),
    )
  )
    throw refuse('the config is used again after it is exported');

  const isCommonJs = statement.type === 'ExpressionStatement' && !body.some(({ type }) => type === 'ImportDeclaration');
  const loads = body
    .slice(0, position)
    .filter((one) =>
      isCommonJs ? /^(const|let|var) [^=]+= *require\(/.test(textOf(one)) : one.type === 'ImportDeclaration',
    );
  const isLoaded = loads.some((one) => new RegExp(`\\b${NAME}\\s*[,}][^]*['"]provewright['"]`).test(textOf(one)));
  const wrapped = `${text.slice(0, value.start!)}${NAME}(${textOf(value)})${text.slice(value.end!)}`;
  if (isLoaded) return wrapped;

  const model = textOf(loads.at(-1) ?? statement);
  const quote = /['"]/.exec(model)?.[0] ?? "'";
  const from = `${quote}provewright${quote}`;
  const load =
    (isCommonJs ? `const { ${NAME} } = require(${from})` : `import { ${NAME} } from ${from}`) +
    (model.endsWith(';') ? ';' : '');
  const [at, inserted] = placeFor(load, text, loads.at(-1), statement);
  return wrapped.slice(0, at) + inserted + wrapped.slice(at);
}

export function byHand(file: string, why: string, exported?: { line?: number; text: string }): UserError {
  const config = exported && /^[\w$]+$/.test(exported.text) ? exported.text : 'config';
  const fix = [
    'Nothing was changed. Make these two edits, then run `npx provewright init` again:',
    `  import { ${NAME} } from 'provewright';  // CommonJS: const { ${NAME} } = require('provewright');`,
    `  export default ${NAME}(${config});  // last, around the finished config object`,
  ].join('\n');
  return new UserError({
    code: 'edit_by_hand',
    file,
    line: exported?.line,
    message: `this config cannot be edited safely: ${why}`,
    fix,
  });
}

function parseConfig(text: string, file: string) {
  try {
    const plugins = /ts$/.test(file) ? (['typescript'] as const) : [];
    return parse(text, { sourceType: 'unambiguous', plugins: [...plugins], createParenthesizedExpressions: true });
  } catch (error) {
    throw byHand(file, (error as Error).message);
  }
}

function exportedBy(statement: Statement, textOf: (node: Span) => string): Expression | undefined {
  if (statement.type === 'ExportDefaultDeclaration') return statement.declaration as Expression;
  if (statement.type === 'TSExportAssignment') return statement.expression;
  if (statement.type !== 'ExpressionStatement' || statement.expression.type !== 'AssignmentExpression')
    return undefined;
  const { left, right } = statement.expression;
  return COMMONJS_EXPORT.test(textOf(left)) ? right : undefined;
}

/** The variables that may be the exported object itself. */
function heldNames(value: Expression): string[] {
  if (value.type === 'Identifier') return [value.name];
  if (value.type === 'CallExpression') return value.arguments.flatMap((argument) => heldNames(argument as Expression));
  if (value.type === 'ConditionalExpression') return [value.consequent, value.alternate].flatMap(heldNames);
  return 'expression' in value && typeof value.expression === 'object' ? heldNames(value.expression) : [];
}

/** On a line of its own: below the last import, or else above the export and its doc comment. */
function placeFor(load: string, text: string, lastLoad: Span | undefined, statement: Statement): [number, string] {
  const newline = text.includes('\r\n') ? '\r\n' : '\n';
  if (lastLoad) {
    const restOfLine = /^[ \t]*(\/\/.*)?(?=\r?\n)/.exec(text.slice(lastLoad.end!))?.[0] ?? '';
    return [lastLoad.end! + restOfLine.length, newline + load];
  }
  const comment = statement.leadingComments?.at(-1);
  return [(comment?.value.includes('@type') ? comment : statement).start!, load + newline + newline];
}
