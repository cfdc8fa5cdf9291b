// An analysis, for the terminal.
import { PLATFORMS, type Analysis, type Place } from './analysis';

const MOST_ROWS = 40;
const WIDEST_COLUMN = 48;

export function renderAnalysis(analysis: Analysis, showAll: boolean): string {
  const { app, platform, frameworks, read } = analysis;
  const at = ({ file, line }: Place) => `${file}:${line}`;
  const section = (title: string, rows: (string | null)[][]) => {
    const shown = showAll ? rows : rows.slice(0, MOST_ROWS);
    const more = rows.length > shown.length ? [`  and ${rows.length - shown.length} more; --all shows them`] : [];
    return rows.length > 0 ? ['', `${title} (${rows.length})`, ...table(shown), ...more] : [];
  };
  const head = [
    `${app.name}${app.id ? ` (${app.id})` : ''}: ${platform === 'unknown' ? 'unknown platform' : platform}${frameworks.length > 0 ? `, with ${frameworks.join(', ')}` : ''}`,
    `Read ${read.lines.toLocaleString('en')} lines in ${read.files.toLocaleString('en')} files.`,
  ];
  if (platform === 'unknown')
    head.push(
      `No sign of a known framework. Give --platform (${PLATFORMS.join(', ')}) and, for a mobile app, --package.`,
    );
  if (app.ambiguous)
    head.push(`It has several ids: ${app.ids.map(({ id }) => id).join(', ')}. Choose one with --package.`);
  return [
    ...head,
    ...section(
      'Signs',
      analysis.signs.map((one) => [one.framework, one.sign, at(one)]),
    ),
    ...section(
      'Documents',
      analysis.documents.map((one) => [one.kind.replace('_', ' '), one.file]),
    ),
    ...section(
      'Pages',
      analysis.pages.map((one) => [one.name, one.launch ? `${one.kind}, first` : one.kind, at(one)]),
    ),
    ...section(
      'Routes',
      analysis.routes.map((one) => [`${one.method ?? ''} ${one.path}`.trim(), one.page, at(one)]),
    ),
    ...section(
      'API calls',
      analysis.api_calls.map((one) => [one.method ?? '?', one.url, at(one)]),
    ),
    ...section(
      'Handlers',
      analysis.handlers.map((one) => [one.event, one.label && `"${one.label}"`, one.page, at(one)]),
    ),
    ...section(
      'Not read',
      analysis.skipped.map((one) => [one.file, one.reason]),
    ),
  ].join('\n');
}

function table(rows: (string | null)[][]): string[] {
  const widths = rows[0]!.map((_, n) => rows.reduce((most, row) => Math.max(most, row[n]?.length ?? 0), 0));
  return rows.map((row) =>
    `  ${row.flatMap((cell, n) => (widths[n] ? (cell ?? '').padEnd(Math.min(widths[n], WIDEST_COLUMN)) : [])).join('  ')}`.trimEnd(),
  );
}
