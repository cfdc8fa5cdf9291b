import fs from 'node:fs';
import path from 'node:path';
import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';
import { COMMANDS } from '../../cli/commands';
import { REPO } from '../support/index.mts';

const PAGES = globSync(['*.md', 'docs/*.md'], { cwd: REPO });
const prose = (page) => fs.readFileSync(path.join(REPO, page), 'utf8').replace(/^(`{3,})[^]*?^\1/gm, '');
const anchorsOf = (page) =>
  [...prose(page).matchAll(/^#+ (.+)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );
const linksOf = (page) =>
  [...prose(page).matchAll(/\]\((?!https?:)([^)#\s]*)(?:#([^)\s]+))?\)/g)].map(([, file, anchor]) => ({
    file: file ? path.posix.join(path.posix.dirname(page), file) : page,
    anchor,
  }));

test.each(PAGES)('every link in %s leads somewhere', (page) => {
  const broken = linksOf(page).filter(
    ({ file, anchor }) => !fs.existsSync(path.join(REPO, file)) || (anchor && !anchorsOf(file).includes(anchor)),
  );
  expect(broken).toEqual([]);
});

test('the README leads to every page, and the page on the command line names every command', () => {
  const linked = linksOf('README.md').map(({ file }) => file);
  expect(PAGES.filter((page) => page.startsWith('docs/') && !linked.includes(page))).toEqual([]);
  expect(Object.keys(COMMANDS).filter((name) => !prose('docs/cli.md').includes(`[\`${name}`))).toEqual([]);
});
