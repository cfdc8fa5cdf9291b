// The shortest steps that bring a finding about again, from a clean state.
import { asLiteral, type Step } from '../import/recording';
import { targetIn, type App, type Trouble } from './app';
import { blocked, dangerOfEnter } from './blocklist';
import { shrink } from './shrink';
import { deadEnd, type Finding, type Leg } from './walk';

export const MOST_REPLAYS = 80;

export interface Reproduction {
  steps: Step[];
  /** False where the steps of the walk did not bring it about a second time. */
  isReproduced: boolean;
}

export async function reproduce(
  app: App,
  finding: Trouble & Pick<Finding, 'legs'>,
  allowed: string[],
  deadline: number,
): Promise<Reproduction> {
  let replays = 0;
  /** Whether it comes only after a while; not known before it has been seen again. */
  let isLate: boolean | undefined;
  const mayGoOn = () => replays < MOST_REPLAYS && Date.now() < deadline;
  const isIt = ({ signature }: Trouble) => signature === finding.signature;

  async function holds(steps: Step[]): Promise<boolean> {
    if (app.opening.length > 0 && steps[0]?.goto === undefined) return false;
    replays++;
    await app.restart();
    for (const step of steps) {
      if (!(await isAllowed(app, step, allowed))) return false;
      const { isDone, held } = await app.take(step);
      if (held) return false;
      if (!isDone) break;
    }
    if (finding.kind === 'dead_end') return deadEnd(await app.look(), false).some(isIt);
    // A freeze, and an app that is gone, show only to one who looks.
    if (finding.kind === 'frozen' || finding.kind === 'crash') await app.look();
    const isPrompt = (await app.troubles()).some(isIt);
    const isSeen = isPrompt || (isLate !== false && (await app.troubles(true)).some(isIt));
    if (isSeen) isLate ??= !isPrompt;
    return isSeen;
  }

  // Most findings need only their page, or the way to it.
  const { legs } = finding;
  const ways = [fromItsPage(legs), withoutDetours(legs), legs].map((way) => way.flatMap(({ steps }) => steps));
  for (const way of new Map(ways.map((steps) => [JSON.stringify(steps), steps])).values()) {
    if (await holds(way)) return { steps: await shrink(way, holds, mayGoOn), isReproduced: true };
  }
  return { steps: ways.at(-1)!, isReproduced: false };
}

function fromItsPage(legs: Leg[]): Leg[] {
  const path = legs.at(-1)?.path;
  const onIt = legs.slice(legs.findLastIndex((leg) => leg.path !== path) + 1);
  return withoutDetours(path === undefined ? legs : [{ steps: [{ goto: asLiteral(path) }] }, ...onIt]);
}

/** From the last page that was opened by its URL, and without what only led back to a screen already passed. */
function withoutDetours(legs: Leg[]): Leg[] {
  const direct: Leg[] = [];
  for (const leg of legs) {
    const again = leg.from === undefined ? 0 : direct.findIndex(({ from }) => from === leg.from);
    if (again >= 0) direct.length = again;
    direct.push(leg);
  }
  return direct;
}

/** With steps left out, a target may find another control than it did in the walk. */
async function isAllowed(app: App, step: Step, allowed: string[]): Promise<boolean> {
  const target = targetIn(step);
  if (target === undefined) return true;
  const found = await app.controlAt(target);
  if (!found) return false;
  const { control, screen } = found;
  return !blocked(control, screen, allowed) && !(step.press && dangerOfEnter(control, screen));
}
