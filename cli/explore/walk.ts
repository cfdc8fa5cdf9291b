// Walks an app: tries what has not been tried, notes what breaks, and starts again.
import { dangerOf, type Danger } from '../browse/unsafe';
import { asLiteral, type Step } from '../import/recording';
import type { App, Screen, Trouble } from './app';
import { blocked, nameOf } from './blocklist';
import { Graph, seeded, type Choice, type Node } from './graph';
import { movesOn, type Act, type Move } from './moves';
import { keyedControls, placeKey, screenKey } from './screen-key';

export interface WalkOptions {
  maxSteps: number;
  /** In milliseconds. */
  duration?: number;
  seed: number;
  /** The names of blocked controls that may be used. */
  allowed: string[];
}

/** The steps of one move, and the screen on which it began. */
export interface Leg {
  from?: string;
  /** The URL of that screen, in a browser. */
  path?: string;
  steps: Step[];
}

export interface Finding extends Trouble {
  /** Since the last restart. The first leg opens the app. */
  legs: Leg[];
  place?: string;
  atStep: number;
  times: number;
}

const REPEATED_CLICKS = 10;
const STEPS_BETWEEN_NEWS = 25;

export class Walk {
  readonly graph: Graph;
  readonly findings: Finding[] = [];
  /** The controls that were left alone, by name. */
  readonly blocked = new Map<string, Danger>();
  steps = 0;
  /** Also by the signatures of what came along with each. */
  private readonly known = new Map<string, Finding>();
  /** Moves that made a request with an outside effect, by place and label. */
  private readonly held = new Set<string>();
  private readonly deadline: number;
  private legs: Leg[] = [];
  private screen: Screen | undefined;
  private here: Node | undefined;
  private mustRestart = false;

  constructor(
    private readonly app: App,
    private readonly options: WalkOptions,
    /** Called with each new finding, and now and then without one. */
    private readonly onNews: (finding?: Finding) => void = () => {},
  ) {
    this.graph = new Graph(seeded(options.seed));
    this.deadline = Date.now() + (options.duration ?? Infinity);
  }

  /** Says why it ended. */
  async run(): Promise<'exhausted' | 'max_steps' | 'duration'> {
    await this.restart();
    while (this.graph.start && !this.isOver) {
      const choice = this.here && !this.mustRestart ? this.graph.choose(this.here) : undefined;
      if (choice) await this.follow(choice);
      else if (this.here && !this.mustRestart) break;
      else await this.restart();
    }
    this.note(await this.app.troubles(true));
    return this.steps >= this.options.maxSteps ? 'max_steps' : this.isOver ? 'duration' : 'exhausted';
  }

  private get isOver(): boolean {
    return this.steps >= this.options.maxSteps || Date.now() >= this.deadline;
  }

  private async follow({ goal, hop, expects }: Choice): Promise<void> {
    if ('move' in hop) await this.make(hop.move);
    else if ('restart' in hop) await this.restart();
    else {
      this.legs.push({ steps: [] });
      await this.take({ goto: asLiteral(hop.shortcut) });
      if (this.here !== expects) expects!.shortcut = undefined;
    }
    if (expects && this.here !== expects) goal.misses++;
  }

  private async restart(): Promise<void> {
    if (this.steps > 0) this.note(await this.app.troubles(true));
    this.steps++;
    this.here = undefined;
    await this.app.restart();
    for (const step of this.app.opening) await this.app.take(step);
    this.legs = [{ steps: this.app.opening }];
    await this.lookAround();
    this.graph.start = this.here;
    this.mustRestart = false;
  }

  private async make(move: Move): Promise<void> {
    const from = this.here!;
    this.graph.markTried(from, move);
    from.edges.delete(move.key);
    this.legs.push({ from: from.key, path: this.app.opening.length > 0 ? this.screen!.path : undefined, steps: [] });
    let asked: string | undefined;
    let held: Danger | undefined;
    for (const act of move.acts) {
      if (this.mustRestart || this.isOver || !this.screen) break;
      const step = await this.stepFor(act, this.screen);
      if (step) ({ asked, held } = await this.take(step));
    }
    if (held) {
      this.blocked.set(move.label, held);
      this.held.add(from.place + move.label);
      for (const node of this.graph.nodes.values()) node.moves = this.unheld(node, node.moves);
      return;
    }

    const { here: to, screen } = this;
    const [last] = move.acts.slice(-1);
    const suggest = (name: string, tier: number, acts: Act[]) => {
      const key = `${move.key} ${name}`;
      if (!from.more.some((other) => other.key === key)) from.more.push({ key, tier, label: move.label, acts });
    };
    const isPlain = move.tier === 0 && !last?.keys?.dialog && !move.isLink;
    if (isPlain && asked !== undefined && !dangerOf(asked)) {
      suggest(
        'accepted',
        0,
        move.acts.with(-1, { ...last!, keys: { ...last!.keys, dialog: { accept: 'Test value' } } }),
      );
    } else if (
      isPlain &&
      !this.mustRestart &&
      move.acts.length === 1 &&
      last!.verb === 'click' &&
      to?.place === from.place
    ) {
      suggest('again and again', 2, Array<Act>(REPEATED_CLICKS).fill(last!));
    }
    if (!to || to === from) return;
    from.edges.set(move.key, { move, to });
    if (move.isLink && this.app.opening.length > 0 && to.place !== from.place) to.shortcut ??= screen!.path;
  }

  /** Undefined where the control has gone, needs no change, or has turned into one that is blocked. */
  private async stepFor({ verb, control: key, keys }: Act, screen: Screen): Promise<Step | undefined> {
    if (key === undefined) return { [verb]: null, ...keys };
    const control = keyedControls(screen).get(key);
    if (!control || blocked(control, screen, this.options.allowed)) return undefined;
    if (verb.endsWith('check') && control.checked === (verb === 'check')) return undefined;
    const target = await this.app.targetOf(control);
    if (target === undefined) return undefined;
    return asLiteral({ ...(verb === 'press' ? { press: 'Enter', in: target } : { [verb]: target }), ...keys });
  }

  private async take(step: Step) {
    if (++this.steps % STEPS_BETWEEN_NEWS === 0) this.onNews();
    const taken = await this.app.take(step);
    if (taken.held) {
      this.mustRestart = true;
      return taken;
    }
    const { steps } = this.legs.at(-1)!;
    steps.push(step);
    await this.lookAround();
    if (!taken.isDone && !this.mustRestart) steps.pop();
    return taken;
  }

  private async lookAround(): Promise<void> {
    const screen = (this.screen = await this.app.look());
    const troubles = await this.app.troubles();
    const isFirst = this.legs.length === 1;
    if (screen) this.here = this.nodeOf(screen);
    this.note(troubles.length > 0 ? troubles : deadEnd(screen, isFirst));
    if (!screen) this.here = undefined;
  }

  private nodeOf(screen: Screen): Node {
    const { allowed } = this.options;
    const key = screenKey(screen);
    const { headings, path } = screen;
    const fresh = { key, place: placeKey(screen), title: headings[0] ?? screen.title, path, more: [], misses: 0 };
    const node: Node = this.graph.nodes.get(key) ?? { ...fresh, moves: [], edges: new Map() };
    this.graph.nodes.set(key, node);
    node.moves = this.unheld(node, movesOn(screen, allowed));
    for (const control of screen.controls) {
      const danger = blocked(control, screen, allowed);
      if (danger) this.blocked.set(nameOf(control) || (control.look.classes ?? control.kind), danger);
    }
    return node;
  }

  private unheld({ place }: Node, moves: Move[]): Move[] {
    return moves.filter(({ label }) => !this.held.has(place + label));
  }

  /** Of the new ones that one step brings, the first is taken for the cause of the rest. */
  private note(troubles: Trouble[]): void {
    const earlier = new Set(troubles.flatMap(({ signature }) => this.known.get(signature) ?? []));
    for (const finding of earlier) finding.times++;
    const fresh = troubles.filter(({ signature }) => !this.known.has(signature));
    if (fresh.length === 0) return;
    const finding = {
      ...fresh[0]!,
      legs: structuredClone(this.legs),
      place: this.here?.place,
      atStep: this.steps,
      times: 1,
    };
    for (const { signature } of fresh) this.known.set(signature, finding);
    this.findings.push(finding);
    this.mustRestart = true;
    this.onNews(finding);
  }
}

/** A first screen may have nothing to do on it, but it must show something. */
export function deadEnd(screen: Screen | undefined, isFirst: boolean): Trouble[] {
  if (!screen || screen.isFile || screen.controls.length > 0) return [];
  if (!screen.isBlank && (isFirst || screen.hasBack)) return [];
  const summary = `${screen.path.split('?')[0] || 'the screen'} ${screen.isBlank ? 'is blank' : 'has nothing that leads on or back'}`;
  return [{ kind: 'dead_end', summary, signature: `dead end ${placeKey(screen)}` }];
}
