import { expect, test } from 'vitest';
import { wrapConfig } from '../../cli/init/wrap-config';

const IMPORT = "import { withProvewright } from 'provewright';";
const REQUIRE = "const { withProvewright } = require('provewright');";

// Each case is the edited config; «» marks what is inserted.
test.for([
  [
    'ts',
    `import { defineConfig } from '@playwright/test'; // why«\n${IMPORT}»\n\n/** doc */\nexport default «withProvewright(»defineConfig({\n  // export default\n})«)»;\n`,
  ],
  [
    'ts',
    `import type { C } from "x"«\nimport { withProvewright } from "provewright"»\nconst config: C = {}\nexport default «withProvewright(»config«)»\n`,
  ],
  ['mts', `«${IMPORT}\n\n»export default «withProvewright(»{ retries: 1 } satisfies C«)»;`],
  ['ts', `\uFEFFimport a from 'a';«\r\n${IMPORT}»\r\n\r\nexport default «withProvewright(»<C>a«)»;\r\n`],
  ['ts', `\uFEFF«${IMPORT}\n\n»export default «withProvewright(»{ name: '😀' }«)»;`],
  ['ts', `import a from 'a';«\n${IMPORT}» /* one\ntwo */\nexport = «withProvewright(»(a, a)«)»;`],
  [
    'js',
    `// @ts-check\nconst { defineConfig } = require('@playwright/test');«\n${REQUIRE}»\nmodule.exports = «withProvewright(»defineConfig({})«)»;`,
  ],
  ['cjs', `// @ts-check\n'use strict';\n«${REQUIRE}\n\n»/** @type {C} */\nmodule.exports = «withProvewright(»{}«)»;`],
  ['mjs', `${IMPORT}\nexport default «withProvewright(»await make()«)»;\nfunction make() {}`],
])('%s: %j', ([ending, marked]) => {
  expect(wrapConfig(marked.replace(/«[^»]*»/g, ''), `playwright.config.${ending}`)).toBe(marked.replace(/[«»]/g, ''));
});

test.for([
  'const config = {};\nexport { config as default };',
  "export { default } from './base';",
  'if (process.env.CI) module.exports = {};\nelse module.exports = {};',
  'const config = {};\nexport default defineConfig(config);\nconfig.retries = 2;',
  'module.exports = {};\nmodule.exports.retries = 2;',
  'export default async () => ({});',
  'export default {',
])('%j is left to the user, with the lines to write', (text) => {
  const details = { code: 'edit_by_hand', fix: expect.stringContaining(IMPORT) };
  expect(() => wrapConfig(text, 'playwright.config.ts')).toThrow(
    expect.objectContaining({ details: expect.objectContaining(details) }),
  );
});
