// The screens that a walk has seen, and the choice of where to go next. Pure.
import { digest } from '../../plugin/files';
import type { Move } from './moves';

export interface Node {
  key: string;
  place: string;
  title: string;
  path: string;
  /** As of the last visit. */
  moves: Move[];
  /** Those that trying others has suggested. */
  more: Move[];
  /** Where each move led, by its key. */
  edges: Map<string, { move: Move; to: Node }>;
  /** A link led here, so its URL may too. */
  shortcut?: string;
  /** How often the way here has led elsewhere. */
  misses: number;
}

export type Hop = { move: Move } | { shortcut: string } | { restart: true };

export interface Choice {
  goal: Node;
  hop: Hop;
  /** Where a hop that is only on the way should lead. */
  expects?: Node;
}

/** In steps: how far it is worth walking for a move of an earlier tier. The last is for a move tried on another screen. */
const TIER_COSTS = [0, 8, 40, 200];
const RESTART_COST = 2;
const MOST_MISSES = 3;

export class Graph {
  readonly nodes = new Map<string, Node>();
  start: Node | undefined;
  private readonly tried = new Set<string>();
  private readonly families = new Map<string, number>();

  constructor(private readonly random: () => number) {}

  markTried(node: Node, { key, family }: Move): void {
    if (family && !this.tried.has(key)) this.families.set(family, (this.families.get(family) ?? 0) + 1);
    this.tried.add(key).add(node.key + key);
  }

  /** The next hop towards the best untried move; undefined once there is none. */
  choose(here: Node): Choice | undefined {
    let best: (Choice & { cost: number }) | undefined;
    for (const [goal, way] of this.waysFrom(here)) {
      if (goal !== here && goal.misses >= MOST_MISSES) continue;
      for (const move of [...goal.moves, ...goal.more]) {
        const tier = this.tierOf(goal, move);
        if (tier === undefined) continue;
        // What stays on the screen comes before what leaves it, as coming back costs steps.
        const cost = way.cost + TIER_COSTS[tier]! + (move.isLink ? 0.5 : 0) + this.random() / 2;
        if (!best || cost < best.cost) best = { goal, hop: way.hop ?? { move }, expects: way.expects, cost };
      }
    }
    return best;
  }

  private tierOf(node: Node, { key, family, tier }: Move): number | undefined {
    if (this.tried.has(key)) return tier > 0 || this.tried.has(node.key + key) ? undefined : 3;
    return Math.min(2, tier + (this.families.get(family ?? '') ?? 0));
  }

  private waysFrom(here: Node) {
    type Way = { cost: number; hop?: Hop; expects?: Node };
    const ways = new Map<Node, Way>([[here, { cost: 0 }]]);
    const waiting = [here];
    const reach = (node: Node, way: Way) => {
      if (way.cost >= (ways.get(node)?.cost ?? Infinity)) return;
      ways.set(node, way);
      waiting.push(node);
    };
    for (const node of this.nodes.values()) {
      if (node.shortcut) reach(node, { cost: 1.25, hop: { shortcut: node.shortcut }, expects: node });
    }
    if (this.start) reach(this.start, { cost: RESTART_COST, hop: { restart: true }, expects: this.start });
    for (const node of waiting) {
      const way = ways.get(node)!;
      for (const { move, to } of node.edges.values())
        reach(to, { cost: way.cost + move.acts.length, hop: way.hop ?? { move }, expects: way.expects ?? to });
    }
    return ways;
  }
}

/** Numbers from 0 to 1, the same from the same seed. */
export function seeded(seed: number): () => number {
  let state = parseInt(digest(String(seed)).slice(0, 8), 16);
  return () => (state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0) / 2 ** 32;
}
