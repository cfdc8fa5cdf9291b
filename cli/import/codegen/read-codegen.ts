// Reads what `playwright codegen` writes for its two JavaScript targets: a test file, or a script.
import { parse } from '@babel/parser';
import type { Node } from 'estree';
import { NoStep, noStep, type Recording } from '../recording';
import { bodyOf, chainOf, expressionOf, nameOf, textOf, valueOf } from './syntax';
import { TestBody } from './test-body';

/** They start and end the browser, which the config does for a scenario. */
const SCAFFOLDING = /^(require|(chromium|firefox|webkit)\.launch|(context|browser)\.close|context\.storageState)$/;
/** A script has no `expect`, so codegen writes its assertions as comments. */
const COMMENTED_ASSERTION = /^[ \t]*\/\/ await expect\((?:.*\n[ \t]*\/\/)*?.*\);$/gm;

export function readCodegen(text: string): Recording {
  const recording: Recording = { tests: [], unconverted: [], notes: [] };
  const isScript = /\b(chromium|firefox|webkit)\.launch\(/.test(text);
  const code = isScript ? text.replace(COMMENTED_ASSERTION, (lines) => lines.replace(/^([ \t]*)\/\//gm, '$1  ')) : text;
  const loose = new TestBody(code, recording);

  function readTop(statement: Node, group: string[]): void {
    const declared = statement.type === 'VariableDeclaration' && statement.declarations.length === 1;
    const expression = expressionOf((declared && statement.declarations[0]!.init) || statement);
    const chain = chainOf(expression);
    const [called, args = []] = [nameOf(chain), chain.at(-1)?.args];
    const body = bodyOf(args.at(-1));
    const script = expression.type === 'CallExpression' ? bodyOf(expression.callee) : undefined;
    if (statement.type === 'ImportDeclaration' || SCAFFOLDING.test(called)) return;
    if (called === 'test.use' || called === 'browser.newContext') {
      if (group.length > 0) noStep('options can be set for the whole file only');
      recording.use = { ...recording.use, ...(valueOf(args[0], deviceOf) as object) };
    } else if (/^test(\.only)?$/.test(called) && body) {
      const test = new TestBody(code, recording);
      const title = [...group, textOf(args[0])].join(' ');
      if (args.length > 2)
        recording.notes.push(`line ${statement.loc!.start.line}: its tags and annotations are left out`);
      for (const one of body) test.read(one);
      recording.tests.push({ title: title === 'test' ? undefined : title, steps: test.finish() });
    } else if (called === 'test.describe' && body) readAll(body, [...group, args.length > 1 ? textOf(args[0]) : '']);
    else if (called.startsWith('test.') && called !== 'test.step') noStep(`a recording has no \`${called}\``);
    else if (script) readAll(script, group);
    else loose.read(statement);
  }

  function readAll(statements: Node[], group: string[]): void {
    for (const statement of statements) {
      try {
        readTop(statement, group);
      } catch (error) {
        if (!(error instanceof NoStep)) throw error;
        const { start, end } = statement.loc!;
        recording.unconverted.push({ line: start.line, endLine: end.line, message: error.message });
      }
    }
  }

  try {
    const options = { sourceType: 'module', ranges: true, attachComment: false } as const;
    readAll(parse(code, { ...options, plugins: ['estree', 'typescript'] }).program.body as unknown as Node[], []);
  } catch (error) {
    if (!(error instanceof SyntaxError || error instanceof RangeError)) throw error;
    const { loc } = error as { loc?: { line: number } };
    const why = loc ? error.message.replace(/\.? \(\d+:\d+\)$/, '') : 'it is nested too deeply';
    return { tests: [], notes: [], unconverted: [{ line: loc?.line ?? 1, message: `this is not JavaScript: ${why}` }] };
  }
  const steps = loose.finish();
  if (steps.length > 0) recording.tests.push({ steps });
  return recording;
}

/** `devices['iPhone 13']` */
function deviceOf(node: Node): unknown {
  if (node.type !== 'MemberExpression' || nameOf(chainOf(node.object)) !== 'devices') return undefined;
  const { devices } = require('@playwright/test') as typeof import('@playwright/test');
  const name = textOf(node.property);
  // The project chooses the browser.
  const { defaultBrowserType: _, ...options } = devices[name] ?? noStep(`Playwright has no device "${name}"`);
  return options;
}
