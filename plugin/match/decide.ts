// Decides what became of the element that a target used to find. A wrong `moved` is the worst answer, so it abstains.
import type { Target } from '../format/target';
import { weighByMemory } from './by-memory';
import { isTelling, weighByTarget } from './by-target';
import type { Finding, Scene } from './finding';
import { kindOf, type Kind } from './kinds';
import { objectionTo } from './objections';
import { isInside, type ElementLook, type Survey } from './survey';
import { wantedBy } from './wanted';

export type Decision =
  | { verdict: 'moved'; element: ElementLook; score: number; why: string }
  | { verdict: 'hidden'; element: ElementLook }
  | { verdict: 'gone' }
  | { verdict: 'unsure'; candidates: ElementLook[] };

export interface Question {
  target: Target;
  now: Survey;
  before?: Survey;
  /** The kinds of element that the step can use. All, by default. */
  kinds?: Kind[];
  /** What the target finds now. */
  found?: ElementLook[];
  /** What its `within` finds now. */
  containers?: ElementLook[];
}

const MARGIN = 0.15;
const HIDDEN_FROM = 0.75;
const MAX_CANDIDATES = 5;
const ALL_KINDS: Kind[] = ['press', 'field', 'tick', 'content'];

export function decide({ target, now, before, kinds = ALL_KINDS, found = [], containers = [] }: Question): Decision {
  if (found.length > 0 && !found.some((look) => look.visible)) return { verdict: 'hidden', element: found[0]! };
  if (found.length === 1 || hasDuplicates(found)) return unsure(found);
  const wanted = wantedBy(target, kinds, before);
  const scene: Scene = { wanted, now, before: wanted.old && before, containers };
  const ranked = rank(found.length > 0 ? found : now.elements, scene);
  const [best] = ranked;
  if (!best)
    return found.length > 0 || now.partial || !(wanted.old ?? isTelling(wanted)) ? unsure(found) : { verdict: 'gone' };

  // A copy kept for another screen size is no rival to the one that is shown.
  const leader = ranked.find(({ look, why, score }) => look.visible && why && score > best.score - MARGIN) ?? best;
  const { look, why, score } = leader;

  const isRival = (other: Finding) =>
    other !== leader && other.look.visible && other.score > score - MARGIN && !isSameThing(look, other.look);
  const isContested = ranked.some(isRival);
  if (why && !isContested && !look.visible && !isUsedUnseen(look, scene)) return { verdict: 'hidden', element: look };
  const isOneOfMany = !wanted.old && (wanted.target.nth ?? 0) !== 0;
  if (!why || isOneOfMany || isContested || (now.partial && !wanted.old))
    return unsure(ranked.map((finding) => finding.look));
  return {
    verdict: 'moved',
    element: look,
    score: Math.round(100 * Math.min(1, score / (wanted.old ? 1.8 : 1))) / 100,
    why,
  };
}

function rank(looks: ElementLook[], scene: Scene): Finding[] {
  const ofKind = looks.filter((look) => scene.wanted.kinds.includes(kindOf(look)));
  const objections = new Map(ofKind.map((look) => [look, objectionTo(look, scene)]));
  const allowed = ofKind.filter((look) => objections.get(look) !== 'no');
  // A page keeps much out of sight, so a faint likeness there means nothing.
  const counts = ({ look, why, score }: Finding) => look.visible || (why && score >= HIDDEN_FROM);
  return (scene.wanted.old ? weighByMemory : weighByTarget)(allowed, scene)
    .filter(counts)
    .map((finding) => (objections.get(finding.look) ? { ...finding, why: undefined } : finding))
    .sort((a, b) => b.score - a.score);
}

/** Something shown twice over may be the very fault. */
function hasDuplicates(found: ElementLook[]): boolean {
  const shown = found.filter((look) => look.visible);
  const prints = shown.map((look) =>
    JSON.stringify([look.role, look.name, look.text, look.icon, look.row, look.heading, look.area, look.areaName]),
  );
  return new Set(prints).size < prints.length;
}

/** A box and the only text in it. */
function isSameThing(look: ElementLook, other: ElementLook): boolean {
  return look.text === other.text && (isInside(look, other) || isInside(other, look));
}

/** File inputs and styled checkboxes work without being shown. */
function isUsedUnseen(look: ElementLook, { wanted: { old } }: Scene): boolean {
  return look.type === 'file' ? old?.visible !== true : kindOf(look) === 'tick' && old?.visible === false;
}

function unsure(candidates: ElementLook[]): Decision {
  return { verdict: 'unsure', candidates: candidates.slice(0, MAX_CANDIDATES) };
}
