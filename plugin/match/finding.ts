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

export interface Finding {
  look: ElementLook;
  score: number;
  /** Why it is the wanted element. Without this it only might be. */
  why?: string;
}

/** What a rule that can only object says: it is something else, or it cannot be told. */
export type Objection = 'no' | 'doubt' | undefined;
