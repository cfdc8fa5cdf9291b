// mutation.json, and Stryker's report page as one file beside it.
import fs from 'node:fs';
import path from 'node:path';
import { makeIgnoredFolder, REPORT_DIR, writeIfChanged } from '../../../plugin/files';
import type { Report } from './report';

export const REPORT_FILE = 'mutation.json';
const PAGE_FILE = 'mutation.html';

/** So that an earlier run's score is never taken for this one's. */
export function removeReport(rootDir: string): void {
  for (const name of [REPORT_FILE, PAGE_FILE]) fs.rmSync(path.join(rootDir, REPORT_DIR, name), { force: true });
}

export function writeReport(rootDir: string, report: Report): { json: string; html: string } {
  const folder = path.join(rootDir, REPORT_DIR);
  const written = { json: path.join(folder, REPORT_FILE), html: path.join(folder, PAGE_FILE) };
  makeIgnoredFolder(folder);
  writeIfChanged(written.json, `${JSON.stringify(report)}\n`);
  writeIfChanged(written.html, pageOf(report));
  return written;
}

function pageOf(report: Report): string {
  const elements = fs.readFileSync(require.resolve('mutation-testing-elements/mutation-test-elements.js'), 'utf8');
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>Mutation testing</title>
<script>${elements}</script>
<body>
<mutation-test-report-app title-postfix="Mutation testing"></mutation-test-report-app>
<script type="application/json" id="report">${JSON.stringify(report).replaceAll('<', '\\u003c')}</script>
<script>
const app = document.querySelector('mutation-test-report-app');
app.report = JSON.parse(document.getElementById('report').textContent);
app.addEventListener('theme-changed', () => (document.body.style.backgroundColor = app.themeBackgroundColor));
</script>
</body>
</html>
`;
}
