// Annotations for GitHub Actions, on the line of each cause.
import path from 'node:path';
import type { Classification } from '../classification-schema';
import { causesOf, placeOf, plainLine, plural } from './shared';

// GitHub shows no more for one job.
const MOST_ANNOTATIONS = 50;

/** `prefix` leads from the repository to the config's folder. */
export function renderAnnotations(classification: Classification, prefix: string): string {
  const annotations = causesOf(classification).flatMap((cause) =>
    [...new Map(cause.failures.map((failure) => [placeOf(failure), failure])).values()].map((failure, turn) => {
      const { file, line, reason, title } = failure;
      const place =
        file === null ? [] : [`file=${property(path.join(prefix, file).split(path.sep).join('/'))}`, `line=${line}`];
      const properties = [
        ...place,
        `title=${property(`${cause.label}: ${cause.failures.length > 1 ? plural(cause.failures.length, 'test') : title}`)}`,
      ];
      const level = cause.class === 'flaky' && !cause.suspect ? 'warning' : 'error';
      return { turn, text: `::${level} ${properties.join(',')}::${data(reason)}\n` };
    }),
  );
  // Every cause gets its first line before any gets a second.
  return annotations
    .sort((a, b) => a.turn - b.turn)
    .slice(0, MOST_ANNOTATIONS)
    .map(({ text }) => text)
    .join('');
}

function data(text: string): string {
  return plainLine(text).replaceAll('%', '%25');
}

function property(text: string): string {
  return data(text).replaceAll(':', '%3A').replaceAll(',', '%2C');
}
