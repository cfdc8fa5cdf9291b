// The reporter on a very large run, and under a page that floods its console.
import path from 'node:path';
import { configText, Project } from '../support/project.mjs';
import { serve } from '../support/serve.mjs';

const COPIES = 2000;
/** Loaded before Playwright; writes the most memory that the main process held. */
const PEAK =
  "if (process.argv.length > 2) process.on('exit', () => require('fs').writeFileSync('peak', String(process.resourceUsage().maxRSS / 1024)));";

export default async function scale({ sandbox }) {
  const server = await serve({
    '/': `<h1>Shop</h1><label>Name <input></label>${Array.from({ length: 40 }, (_, n) => `<a href="/${n}">Link ${n}</a>`).join('')}`,
    '/flood':
      "<h1>Shop</h1><script>let line = 0; (function more() { for (const end = line + 2000; line < end; line++) console.error('Line ' + line.toString(36)); line < 1e6 ? setTimeout(more) : document.write('Done') })()</script>",
  });
  const newProject = (files) =>
    new Project(sandbox, {
      'playwright.config.ts': configText({ baseURL: server.url, config: "reporter: 'dot'" }),
      'peak.cjs': PEAK,
      ...files,
    });
  const measured = { env: { NODE_OPTIONS: '--require ./peak.cjs' } };
  const peakOf = (project) => Math.round(Number(project.read('peak')));

  const large = newProject({
    'e2e/a.scenario.yaml': `examples: [${Array.from({ length: 10 }, (_, n) => `{heading: ${n ? 'Shop' : 'Store'}, n: ${n}}`)}]
steps: [{goto: /}, {fill: Name, value: Ada}, {expect: {role: heading}, text: "\${heading}", timeout: 500ms}]`,
  });
  await large.run([`--reporter=${path.join(import.meta.dirname, 'copying-reporter.cjs')}`], {
    env: { ...measured.env, COPIES: String(COPIES) },
  });
  const peak = peakOf(large);
  const { counts } = large.json('provewright-report/classification.json');
  if (counts.passed !== 9 * COPIES || counts.product_defect !== COPIES) throw new Error(JSON.stringify(counts));

  const peaks = [];
  for (const page of ['/', '/flood']) {
    const wait = page === '/' ? '' : '{expect: Done, timeout: 10m}, ';
    const project = newProject({
      'e2e/a.scenario.yaml': `steps: [{goto: ${page}, timeout: 5m}, ${wait}{expect: Never, timeout: 1s}]`,
    });
    await project.run(['--retries=0'], measured);
    if (project.json('provewright-report/classification.json').failures[0].expected?.includes('Done'))
      throw new Error('The flood did not end.');
    peaks.push({ peak: peakOf(project), bytes: project.read('provewright-report/classification.json').length });
  }
  server.close();

  return [
    {
      name: '20,000 results with 2,000 failures',
      measured: `${peak} MB, and ${large.read('seconds')} s to conclude`,
      target: 'under 500 MB',
      met: peak < 500,
    },
    {
      name: 'a page that logs a million lines',
      measured: `${peaks[1].peak} MB and a report of ${peaks[1].bytes} bytes (a quiet page: ${peaks[0].peak} MB, ${peaks[0].bytes} bytes)`,
      target: 'within 10% of the memory',
      met: peaks[1].peak < peaks[0].peak * 1.1,
    },
  ];
}
