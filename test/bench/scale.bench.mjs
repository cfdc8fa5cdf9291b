// The reporter on a very large run, and under a page that floods its console.
import fs from 'node:fs';
import { strToU8, unzipSync, zipSync } from 'fflate';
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

  // Nine passes and one failure with its re-run are really run; their events are then repeated under new ids.
  const large = newProject({
    'e2e/a.scenario.yaml': `examples: [${Array.from({ length: 10 }, (_, n) => `{heading: ${n ? 'Shop' : 'Store'}, n: ${n}}`)}]
steps: [{goto: /}, {fill: Name, value: Ada}, {expect: {role: heading}, text: "\${heading}", timeout: 500ms}]`,
  });
  await large.run(['--reporter=blob']);
  multiply(large.path('blob-report/report.zip'));
  const merge = async (reporter) => {
    const start = performance.now();
    await large.exec('playwright', ['merge-reports', '--reporter', reporter, 'blob-report'], measured);
    return { peak: peakOf(large), seconds: (performance.now() - start) / 1000 };
  };
  const [without, ours] = [await merge('null'), await merge('provewright/reporter')];
  const { counts } = large.json('provewright-report/classification.json');
  if (counts.passed !== 9 * COPIES || counts.product_defect !== COPIES) throw new Error(JSON.stringify(counts));

  const peaks = [];
  for (const path of ['/', '/flood']) {
    const wait = path === '/' ? '' : '{expect: Done, timeout: 10m}, ';
    const project = newProject({
      'e2e/a.scenario.yaml': `steps: [{goto: ${path}, timeout: 5m}, ${wait}{expect: Never, timeout: 1s}]`,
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
      measured: `${ours.peak} MB and ${ours.seconds.toFixed(1)} s (Playwright with no reporter: ${without.peak} MB and ${without.seconds.toFixed(1)} s)`,
      target: 'under 500 MB',
      met: ours.peak < 500,
    },
    {
      name: 'a page that logs a million lines',
      measured: `${peaks[1].peak} MB and a report of ${peaks[1].bytes} bytes (a quiet page: ${peaks[0].peak} MB, ${peaks[0].bytes} bytes)`,
      target: 'within 10% of the memory',
      met: peaks[1].peak < peaks[0].peak * 1.1,
    },
  ];
}

function multiply(file) {
  const entries = unzipSync(fs.readFileSync(file));
  const events = Buffer.from(entries['report.jsonl']).toString().trim().split('\n');
  const renamed = (text, copy) =>
    text.replace(/("(?:testId|resultId)":")/g, `$1${copy}-`).replace(/("result":\{"id":")/g, `$1${copy}-`);
  const copies = (text) => Array.from({ length: COPIES }, (_, copy) => renamed(text, copy));
  const ofTests = events.filter((line) => /^\{"method":"on(Test|Step|Attach)/.test(line));
  const others = events
    .filter((line) => !ofTests.includes(line))
    .map((line) => {
      const event = JSON.parse(line);
      for (const suite of event.params?.project?.suites ?? []) {
        suite.entries = copies(JSON.stringify(suite.entries)).flatMap((text, copy) =>
          JSON.parse(text).map((test) => ({ ...test, title: `${test.title} ${copy}` })),
        );
      }
      return JSON.stringify(event);
    });
  const end = others.findIndex((line) => line.startsWith('{"method":"onEnd"'));
  entries['report.jsonl'] = strToU8(
    [...others.slice(0, end), ...copies(ofTests.join('\n')), ...others.slice(end)].join('\n'),
  );
  fs.writeFileSync(file, zipSync(entries, { level: 1 }));
}
