// What the rules are given, and what they say about one candidate.
import type { ElementLook, Survey } from './survey';
import type { Wanted } from './wanted';

export interface Scene {
  wanted: Wanted;
  now: Survey;
  /** Only where it holds the wanted element. */
  before?: Survey;
  /** What the target's `within` finds now. */
  containers: ElementLook[];
}

export interface Weight {
  score: number;
  /** Why it is the wanted element. Without this it only might be. */
  why?: string;
}

export interface Finding extends Weight {
  look: ElementLook;
}

/** The reason why a candidate is the wanted element; `true` if it only might be, and `false` if it is not. */
export type Case = string | boolean;

/** What a rule that can only object says: it is something else, or it cannot be told. */
export type Objection = 'no' | 'doubt' | undefined;

export function weight(score: number, why?: string | false): Weight {
  return { score, why: why || undefined };
}
