// Decides which test depends on which code, from what ran in whose turn.
import type { Take } from './probes/takes';
import { addReach, type Reach } from './reach';
import type { Attempt } from './results';
import type { StoredCoverage, StoredReach } from './store';

export type Seen = Omit<Take, 'scripts'> & { reach: Reach };

export interface Attribution extends Pick<StoredCoverage, 'shared' | 'tests'> {
  /** Whether any of the project's code was seen to run in a web server. */
  sawServer: boolean;
}

/** `novel` has the ids of the attempts in which a server ran a function for the first time. */
export function attribute(attempts: Attempt[], seen: Seen[], novel: Set<string>): Attribution {
  const byOwner = new Map<string | undefined, Seen[]>();
  for (const one of seen) if (!byOwner.get(one.owner)?.push(one)) byOwner.set(one.owner, [one]);
  const repeats = new Map(attempts.filter(({ isRepeat }) => isRepeat).map(({ test, id }) => [test.key, id]));
  const firsts = attempts.filter(({ isRepeat }) => !isRepeat);
  const known = new Set(attempts.map(({ id }) => id));

  // A test that skipped itself is no attempt, and what it did may have served others.
  const forAll = seen.filter(({ owner, from }) => from !== 'case' && !known.has(owner!));
  for (const { id, test } of firsts) if (test.prepares) forAll.push(...(byOwner.get(id) ?? []));
  const shared = reachOf(forAll);
  const inServers = reachOf(seen.filter(isServer));
  // A module is loaded once, whichever test it was loaded for.
  for (const file of inServers.keys()) addReach(shared, new Map([[file, new Set([0])]]));

  const tests: StoredCoverage['tests'] = {};
  for (const { id, test, passed } of firsts) {
    const first = byOwner.get(id) ?? [];
    const second = repeats.has(test.key) ? (byOwner.get(repeats.get(test.key)) ?? []) : [];
    // Later tests get from a cache what a server has worked out for this one.
    if (novel.has(id)) addReach(shared, without(reachOf(first.filter(isServer)), reachOf(second.filter(isServer))));

    const isCase = test.kind === 'case';
    const all = [...first, ...second, ...(isCase ? [] : forAll)];
    if (!passed || !first.some(({ from }) => from !== 'server') || first.some(({ isLost }) => isLost)) continue;
    const reach = reachOf([...first, ...second]);
    // Node has only started a program in another language.
    if (isCase && reach.size === 0) continue;
    const isPartial = all.some((one) => one.isPartial || one.isLost) || (!isCase && inServers.size === 0);
    tests[test.key] = { reach: stored(reach), ...(isPartial && { isPartial }) };
  }
  return { shared: stored(shared), tests, sawServer: inServers.size > 0 };
}

function isServer({ from }: Seen): boolean {
  return from === 'server';
}

function reachOf(seen: Seen[]): Reach {
  return seen.reduce((all, { reach }) => addReach(all, reach), new Map() as Reach);
}

function without(reach: Reach, other: Reach): Reach {
  return new Map(
    [...reach].map(([file, run]) => [file, new Set([...run].filter((one) => !other.get(file)?.has(one)))]),
  );
}

function stored(reach: Reach): StoredReach {
  return Object.fromEntries([...reach].map(([file, run]) => [file, [...run].sort((a, b) => a - b)]));
}
