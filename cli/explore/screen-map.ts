// The screens that were seen and the ways between them, as a report draws them. Pure.
import type { Exploration } from '../../reporter/classification-schema';

export interface Seen {
  place: string;
  title: string;
  path: string;
  exits: { label: string; place: string }[];
}

/** One box for each place, in the order in which they were first seen. */
export function screenMap(all: Seen[], findings: { place?: string }[]): Pick<Exploration, 'screens' | 'edges'> {
  const places = [...new Set(all.map(({ place }) => place))];
  const joined = all.flatMap(({ place, exits }) =>
    exits.map(({ label, place: to }) => ({ from: places.indexOf(place), to: places.indexOf(to), label })),
  );
  const edges = [...new Map(joined.map((edge) => [`${edge.from} ${edge.to}`, edge])).values()].filter(
    ({ from, to }) => from !== to,
  );
  const depths = new Map([[0, 0]]);
  for (const [index, depth] of depths) {
    for (const { from, to } of edges) if (from === index && !depths.has(to)) depths.set(to, depth + 1);
  }
  const screens = places.map((place, index) => {
    const { title, path } = all.find((node) => node.place === place)!;
    const own = findings.filter((finding) => finding.place === place).length;
    return { title, path: path.split('?')[0]!, depth: depths.get(index) ?? 0, findings: own };
  });
  return { screens, edges };
}
