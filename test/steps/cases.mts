// Many small scenarios, each with its own page, in one run of the real runner; each is then a test of its own here.
import { stripVTControlCharacters } from 'node:util';
import { beforeAll, expect, test } from 'vitest';
import { dedent, project, site } from '../support/index.mts';

const FILE = 'e2e/cases.scenario.yaml';

// A failure that Playwright expects does not cost a new worker.
const FIXTURES = `
  import { test as base } from '@playwright/test';
  export const test = base.extend({
    foreseen: [({}, use, info) => (info.fail(info.tags.includes('@fails')), use()), { auto: true }],
  });
`;

/** Every scenario starts at its page, unless that is `null`. */
export function cases({ routes = {}, files = {}, args = [], use = '', options = '', preamble = '' } = {}) {
  const lines = ['scenarios:'];
  let run;

  function add(title, html, steps, tags) {
    const path = `/case/${lines.length}`;
    routes[path] = html;
    lines.push(`  - title: ${JSON.stringify(title)}`, `    tags: [${tags}]`, '    steps:');
    const own = [...(html === null ? [] : [`- goto: ${path}`]), ...dedent(steps).trimEnd().split('\n')];
    lines.push(...own.map((line) => `      ${line}`));
  }

  beforeAll(async () => {
    const settings = {
      baseURL: await site(routes),
      config: 'retries: 0, timeout: 90_000, expect: { timeout: 15_000 }',
      use: `actionTimeout: 15_000, ${use}`,
      options: `testFrom: './fixtures', ${options}`,
      preamble,
    };
    run = await project({ [FILE]: `${lines.join('\n')}\n`, 'fixtures.ts': FIXTURES, ...files }, settings).run(args);
  });

  return {
    passes(title, html, steps) {
      add(title, html, steps, '');
      test(title, () => {
        expect(run.test(title).error).toBe('');
        expect(run.test(title).status).toBe('passed');
      });
    },
    /** The last step, which waits only briefly, fails with this message, and with these values if they are given. */
    fails(title, html, steps, message, expected?, received?) {
      add(title, html, steps, 'fails');
      const line = lines.findLastIndex((text) => text.startsWith('      - ')) + 1;
      if (!lines.slice(line - 1).some((text) => text.includes('timeout:'))) lines.push('        timeout: 400ms');
      test(`fails: ${title}`, () => {
        const { status, results } = run.test(title);
        expect(status).toBe('failed');
        const { location, message: shown } = results[0].error;
        const text = `${stripVTControlCharacters(shown)}\n`;
        expect(text).toMatch(message);
        if (expected !== undefined) expect(text).toContain(`\nExpected: ${expected}\n`);
        if (received !== undefined) expect(text).toContain(`\nReceived: ${received}\n`);
        expect(location).toMatchObject({ file: expect.stringContaining(FILE), line });
      });
    },
  };
}

/** A page on which whatever is clicked says so: `clicked <its id>`. */
export function clickable(html) {
  const script = `addEventListener('click', (event) => {
    event.preventDefault();
    log.textContent = 'clicked ' + event.composedPath().find((node) => node.id)?.id;
  })`;
  return `${html}<p id=log></p><script>${script}</script>`;
}

export function later(milliseconds, html) {
  const insert = `document.body.insertAdjacentHTML('beforeend', ${JSON.stringify(html)})`;
  return `<script>setTimeout(() => ${insert}, ${milliseconds})</script>`;
}

export function shadow(inside, light = '') {
  return `<div><template shadowrootmode=open>${inside}</template>${light}</div>`;
}

export function answer(status, body, headers = {}, delay = 0) {
  return (_, response) =>
    setTimeout(() => response.writeHead(status, { 'content-type': 'text/html', ...headers }).end(body), delay);
}
