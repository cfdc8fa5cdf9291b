// The decisions of `affected`, on plain data: what a change is a change to, and whose it is.
import { describe, expect, test } from 'vitest';
import { changedLines } from '../../cli/affected/changes.ts';
import { select } from '../../cli/affected/select.ts';
import { Users } from '../../cli/affected/users.ts';
import { attribute } from '../../cli/coverage/attribute.ts';
import { changedFunctions, outlineOf } from '../../cli/coverage/outline.ts';

const CODE = `const LIMIT = 3;
function add(a, b) { return [a].map((one) => one + b); }
function cut(list) { return list.slice(LIMIT); }
function idle() { return; }`;
const [TOP, ADD, MAPPER, CUT] = [0, 1, 2, 3];
const outline = (text, file = 'a.js') => outlineOf(file, text).outline;

describe('the functions that an edit changes', () => {
  test.each([
    ['layout, comments and line endings', `\uFEFF// Note.\r\n\r\n${CODE.replaceAll(' { ', ' {\r\n  ')}`, []],
    ['a constant', CODE.replace('3', '4'), [TOP]],
    ['a body', CODE.replace('slice', 'splice'), [CUT]],
    ['an inner function', CODE.replace('+ b', '- b'), [MAPPER]],
    ['a line break that ends a statement', CODE.replace('return list', 'return\nlist'), [CUT]],
    ['a parameter, which can be counted without a call', CODE.replace('(list)', '(list, next)'), [TOP]],
    ['an import in a body, which a bundler must find', CODE.replace('return;', 'import("./gone");'), [TOP]],
    ['JSX in a file that had none', CODE.replace('return;', 'return <b />;'), [TOP]],
    ['a syntax error', CODE.replace('return;', 'let a, a;'), [TOP]],
    ['a new function', `${CODE}\nfunction cut() {}`, [TOP]],
  ])('%s', (_, edited, functions) => {
    expect(changedFunctions(outline(CODE), outline(edited))).toEqual(functions);
  });

  test('a file that has no parser here is one piece', () => {
    expect(changedFunctions(outline('<p>a</p>', 'a.vue'), outline('<p>b</p>', 'a.vue'))).toEqual([TOP]);
  });
});

describe('the tests that are selected', () => {
  const listed = (key, more = {}) => ({ key, kind: 'scenario', sources: [`${key}.scenario.yaml`], ...more });
  const RECORDED = { 'a.js': CODE, 'adds.scenario.yaml': '', 'x.flow.yaml': '', 'setup.ts': '', 'README.md': '' };
  const TESTS = [
    listed('adds'),
    listed('cuts', { sources: ['cuts.scenario.yaml', 'x.flow.yaml'] }),
    listed('other'),
    listed('case', { kind: 'case' }),
  ];
  const REACH = {
    adds: { reach: { 'a.js': [TOP, ADD, MAPPER] } },
    cuts: { reach: { 'a.js': [TOP, CUT] } },
    other: { reach: {} },
    case: { reach: {} },
  };
  const cutting = { 'a.js': CODE.replace('slice', 'splice') };

  function selected(edits, { committed = {}, tests = TESTS, stored = {}, ...facts } = {}) {
    // A file's text stands for its hash.
    const treeOf = (files) => Object.fromEntries(Object.entries(files).map(([file, text]) => [file, `#${text}`]));
    const version = (files) => ({ tree: treeOf(files), outlineOf: (file) => outline(files[file]) });
    const coverage = {
      tree: treeOf(RECORDED),
      outlines: { 'a.js': outline(CODE) },
      testCode: [],
      shared: {},
      tests: REACH,
    };
    const selection = select({
      tests,
      errors: [],
      before: version({ ...RECORDED, ...committed }),
      after: version({ ...RECORDED, ...committed, ...edits }),
      coverage: { ...coverage, ...stored },
      hasUnseenUsers: () => false,
      isMentioned: () => false,
      importersOf: (file) => [file],
      ...facts,
    });
    return selection.reasons[0]?.code ?? [...selection.selected.keys()].map(({ key }) => key).sort();
  }

  test('a constant touches all who load its file', () => {
    expect(selected({ 'a.js': CODE.replace('3', '4') })).toEqual(['adds', 'cuts']);
  });

  test("a server's start touches all but cases", () => {
    expect(selected(cutting, { stored: { shared: { 'a.js': [TOP, CUT] } } })).toEqual(['adds', 'cuts', 'other']);
  });

  test('scenarios and flows touch their own tests, and need no coverage', () => {
    const edits = { 'x.flow.yaml': '1', 'adds.scenario.yaml': '1', 'new.candidate.yaml': '', 'README.md': '1' };
    expect(selected(edits, { coverage: undefined })).toEqual(['adds', 'cuts']);
  });

  test('a test that is new, or was edited since the recording, is taken with any code', () => {
    const [tests, committed] = [[...TESTS, listed('new')], { 'adds.scenario.yaml': '1' }];
    expect(selected(cutting, { tests, committed })).toEqual(['adds', 'cuts', 'new']);
  });

  test('an edit back to what was recorded is still a change', () => {
    expect(selected({ 'a.js': CODE }, { committed: cutting })).toEqual(['cuts']);
  });

  test('tests in series go together', () => {
    const tests = TESTS.map((one) => (one.key === 'adds' ? one : { ...one, series: 's' }));
    expect(selected(cutting, { tests })).toEqual(['case', 'cuts', 'other']);
  });

  test('a test in which code ran unseen is taken where that code could be the changed one', () => {
    const stored = { tests: { ...REACH, other: { reach: {}, isPartial: true } } };
    expect(selected(cutting, { stored })).toEqual(['cuts']);
    expect(selected(cutting, { stored, hasUnseenUsers: () => true })).toEqual(['cuts', 'other']);
    expect(selected({ 'a.js': CODE.replace('return;', '') }, { stored })).toEqual(['other']);
  });

  test('a file that a bundler has built into its importer touches the tests of that importer', () => {
    const importersOf = (file) => [file, 'page.js'];
    const tests = { ...REACH, other: { reach: { 'page.js': [TOP] } } };
    const constant = { 'a.js': CODE.replace('3', '4') };
    expect(selected(constant, { stored: { tests }, importersOf })).toEqual(['adds', 'cuts', 'other']);
    // A server has loaded the file itself, so its counts tell.
    expect(selected(cutting, { stored: { tests, shared: { 'a.js': [TOP] } }, importersOf })).toEqual(['cuts']);
  });

  test("what a tool's config imports touches all but cases", () => {
    expect(selected(cutting, { importersOf: (file) => [file, 'vite.config.ts'] })).toEqual(['adds', 'cuts', 'other']);
  });

  test.each([
    ['no_coverage', cutting, { coverage: undefined }],
    ['old_coverage', cutting, { committed: { 'data.json': '' } }],
    ['test_code', cutting, { stored: { testCode: ['a.js'] } }],
    ['load_error', cutting, { errors: ['a spec does not load'] }],
    [
      'unseen_file',
      { 'setup.ts': '1' },
      { tests: [...TESTS, listed('setup', { sources: ['setup.ts'], prepares: true })] },
    ],
    ['not_code', { 'README.md': '1' }, { isMentioned: () => true }],
  ])('everything, for %s', (code, edits, facts) => {
    expect(selected(edits, facts)).toBe(code);
  });
});

test('coverage is kept only for a test that passed and lost no counts, and a setup counts for all', () => {
  const attempt = (id, more = {}) => ({
    id,
    test: { key: id, kind: 'spec', ...more.test },
    passed: more.passed ?? true,
  });
  const seen = (owner, more) => ({ owner, from: 'page', reach: new Map([[`${owner}.js`, new Set([0])]]), ...more });
  const { tests, shared } = attribute(
    [
      attempt('setup', { test: { prepares: true } }),
      attempt('good'),
      attempt('red', { passed: false }),
      attempt('lost'),
      attempt('unseen'),
    ],
    [seen('setup'), seen('good'), seen('red'), seen('lost', { isLost: true })],
    new Set(),
  );
  expect([Object.keys(tests), Object.keys(shared)]).toEqual([['setup', 'good'], ['setup.js']]);
});

test("a file's users are found through aliases, index files and other users", () => {
  const texts = {
    'lib/sum.ts': '',
    'lib/index.ts': "export * from './sum.js';",
    'page.tsx': "import {\n  sum,\n} from '@/lib';",
    'worker.js': "importScripts('/sum.js');",
    'apart.js': "require('./summary');",
  };
  const users = new Users(Object.keys(texts), (file) => texts[file]);
  expect([...users.of('lib/sum.ts')].sort()).toEqual(['lib/index.ts', 'lib/sum.ts', 'page.tsx', 'worker.js']);
});

test("a file's importers leave out lazy imports, types, and namesakes in other folders", () => {
  const texts = {
    'lib/sum.ts': '',
    'lib/index.ts': "export * from './sum.js';",
    'pages/near.tsx': "import {\n  sum, // it's (still) used\n} from '../lib/'",
    'pages/aliased.tsx': "import { sum } from '@/lib/sum';",
    'app.tsx': "import type { Sum } from './lib/sum';\nconst Near = lazy(() => import('./pages/near'));",
    'other/apart.ts': "import { sum } from './sum';",
  };
  const users = new Users(Object.keys(texts), (file) => texts[file]);
  expect([...users.importersOf('lib/sum.ts')].sort()).toEqual(Object.keys(texts).slice(0, 4).sort());
});

test('changed lines are counted in the new file, whatever its line endings', () => {
  expect(changedLines('a\nb\nc\nd\n', '\uFEFFnew\r\na\r\nc\r\nD\r\nE')).toEqual([
    [1, 1],
    [4, 5],
  ]);
});
