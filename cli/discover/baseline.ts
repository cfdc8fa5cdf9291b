// A crawl as a candidate file.
import { stamped } from '../import/edit-stamp';
import { asLiteral } from '../import/recording';
import { toRaw, writeYaml } from '../import/write-yaml';
import type { Crawl } from './crawl';

const HEADING = 'It holds what the pages showed, not what they should show.';

export function baselineText({ pages }: Crawl, role: string | undefined): string {
  const [ids, titles] = [new Set<string>(), new Set<string>()];
  const scenarios = pages.map(({ path, outline: { status, route, title, parts } }) => ({
    id: unique(
      readable(path)
        .toLowerCase()
        .match(/[\p{L}\p{N}]+/gu)
        ?.join('-') ?? 'home',
      ids,
    ),
    title: unique(readable(path), titles),
    steps: [
      { goto: path, status },
      { expect_url: route },
      ...(title ? [{ expect_title: title }] : []),
      ...parts.map((part) => ({ expect: part })),
    ],
  }));
  const document = { title: role ? `Baseline as ${role}` : 'Baseline', intent_source: 'baseline', as: role, scenarios };
  const text = writeYaml(
    toRaw(asLiteral(document)),
    [HEADING],
    scenarios.map(() => []),
  );
  return stamped('discover', text);
}

function readable(path: string): string {
  return new URLSearchParams(`_=${path.replace(/[&+]/g, encodeURIComponent)}`)
    .get('_')!
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim()
    .normalize('NFC');
}

function unique(name: string, taken: Set<string>): string {
  let free = name;
  for (let count = 2; taken.has(free); count++) free = `${name}-${count}`;
  taken.add(free);
  return free;
}
