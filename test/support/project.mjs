// A user's project, written from a map of file names to contents, and run through the real Playwright.
import fs from 'node:fs';
import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { execa } from 'execa';
import { sandboxEnv } from './sandbox.mjs';

/** Takes away the indentation that a template literal has from the test around it. */
export function dedent(text) {
  if (!text.startsWith('\n')) return text;
  const lines = text.slice(1).trimEnd().split('\n');
  const indent = Math.min(...lines.filter((line) => line.trim()).map((line) => line.search(/\S/)));
  return `${lines.map((line) => line.slice(indent)).join('\n')}\n`;
}

/** A config's text. `config`, `use` and `options` are JavaScript, as they would stand between braces. */
export function configText({ baseURL, config = '', use = '', options = '', preamble = '' } = {}) {
  return `import { defineConfig } from '@playwright/test';
import { defineStep, withProvewright } from 'provewright';
${preamble}
export default withProvewright(defineConfig({
  testDir: 'e2e',
  reporter: [['list'], ['json', { outputFile: 'results.json' }]],
  use: { baseURL: ${JSON.stringify(baseURL)}, launchOptions: { executablePath: process.env.PROVEWRIGHT_CHROMIUM }, ${use} },
  ...{ ${config} },
}), { ${options} });
`;
}

export class Project {
  constructor(sandbox, files, name = 'project') {
    this.sandbox = sandbox;
    this.dir = path.join(fs.mkdtempSync(path.join(sandbox, 'p')), name);
    this.write({ 'package.json': '{}', ...files });
  }

  path(file) {
    return path.join(this.dir, file);
  }

  /** `null` removes a file. */
  write(files) {
    for (const [name, content] of Object.entries(files)) {
      fs.mkdirSync(path.dirname(this.path(name)), { recursive: true });
      if (content === null) fs.rmSync(this.path(name), { recursive: true, force: true });
      else fs.writeFileSync(this.path(name), typeof content === 'string' ? dedent(content) : content);
    }
  }

  has(file) {
    return fs.existsSync(this.path(file));
  }

  read(file) {
    return fs.readFileSync(this.path(file), 'utf8');
  }

  json(file) {
    return this.has(file) ? JSON.parse(this.read(file)) : undefined;
  }

  /** Starts a program of the sandbox's; `playwright` and `provewright` are among them. */
  spawn(program, args = [], { env, ...options } = {}) {
    const script = path.join(this.sandbox, 'node_modules/.bin', program);
    const [file, ...start] = fs.existsSync(script) ? [process.execPath, script] : [program];
    const environment = { extendEnv: false, env: { ...sandboxEnv(this.sandbox), ...env } };
    return execa(file, [...start, ...args], { cwd: this.dir, reject: false, all: true, ...environment, ...options });
  }

  async exec(program, args, options) {
    const { exitCode, stdout, stderr, all } = await this.spawn(program, args, options);
    return { exitCode, stdout, stderr, output: stripVTControlCharacters(all ?? '') };
  }

  cli(args, options) {
    return this.exec('provewright', args, options);
  }

  /** `npx playwright test`, with what it reported. */
  async run(args = [], options) {
    this.write({ 'results.json': null });
    const result = await this.exec('playwright', ['test', ...args], options);
    const report = this.json('results.json');
    const tests = (report?.suites ?? []).flatMap(testsIn);
    const classification = this.json('provewright-report/classification.json');
    const titled = (list, title) => {
      const found = list?.find((item) => item.title === title);
      if (!found) throw new Error(`Nothing is titled "${title}" here. The run printed:\n${result.output}`);
      return found;
    };
    return {
      ...result,
      report,
      tests,
      classification,
      test: (title) => titled(tests, title),
      failure: (title) => titled(classification?.failures, title),
    };
  }
}

function testsIn(suite) {
  const own = suite.specs.flatMap(({ tests, ...spec }) =>
    tests.map(({ results, projectName, annotations }) => ({
      ...spec,
      project: projectName,
      annotations,
      results,
      status: results.at(-1)?.status,
      error: stripVTControlCharacters(
        results
          .at(-1)
          ?.errors.map(({ message }) => message)
          .join('\n') ?? '',
      ),
    })),
  );
  return [...own, ...(suite.suites ?? []).flatMap(testsIn)];
}
