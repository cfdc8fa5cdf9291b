// What a failed attempt saw, as plain data. Gathered in the worker, judged in the reporter.
import type { Target } from '../format/target';
import type { ElementLook } from '../match/survey';
import type { StepKind } from '../steps/definition';
import type { Place } from '../format/problem';

export interface Evidence {
  /** The steps that were begun, the failing one last. */
  steps: StepSeen[];
  signals: Signal[];
  /** There is a green run to compare with. */
  remembered: boolean;
  /** The test's own code is as it was in that run. */
  sameTestCode?: true;
  /** Left out where the page was closed, or did not answer. */
  page?: PageState;
  frozen?: true;
  target?: TargetState;
  /** The run began with a stored sign-in that no step made. */
  storedSession?: true;
  browserGone?: true;
  /** Asked after a request broke or hung: does the server still answer another? */
  serverAnswers?: boolean;
}

export type Phase = 'sign_in' | 'before' | 'steps' | 'after';

export interface StepRef extends Place {
  /** Its position in its own list, counted from 1. */
  index: number;
  kind: StepKind;
  ac: string | null;
  verb: string;
  title: string;
  phase: Phase;
  /** The steps that hold this one, nearest first. */
  callers: Place[];
}

/** What a step brought about. */
export interface StepEffects {
  /** Requests for pages and data, such as `POST /api/orders/:id`. */
  calls: string[];
  /** Where the page was when the next step had found its element. */
  path?: string;
  /** The element that it used. */
  used?: string;
}

export interface StepSeen extends StepEffects {
  ref: StepRef;
  /** The same step in the last green run. */
  green?: StepEffects;
  /** The page looks as it did before this step. */
  changedNothing?: true;
}

/** `local` is another server on this machine: the product's own API, or a stand-in for someone else's. */
export type Party = 'own' | 'local' | 'third';

export interface Signal {
  kind: 'pageerror' | 'console' | 'response' | 'requestfailed' | 'pending' | 'slow' | 'redirect' | 'crash' | 'appcrash';
  /** The position in `steps` of the last step before it that could cause anything; -1 for none. */
  step: number;
  detail: string;
  /** The same from run to run. */
  signature: string;
  party: Party;
  /** For a request: `POST /api/pay`, and Playwright's resource type. */
  call?: string;
  resource?: string;
  status?: number;
  /** The scenario's own `mock` gave this answer. */
  mocked?: true;
  /** The last green run had it too. */
  known?: true;
  /** It came while the failing step waited, at a time that a green run may never have reached. */
  late?: true;
}

export interface PageState {
  path: string;
  title: string;
  /** The start of its visible text. */
  text: string;
  blank: boolean;
  asksForPassword: boolean;
  /** The texts of its alerts and main headings. */
  messages: string[];
  controls: string[];
  /** The `server` and `x-powered-by` headers. */
  server: string;
  /** Compared with the last green run: what it has in common with that page. */
  likeness?: { title: boolean; elements: boolean; server: boolean; assets?: boolean };
}

export interface TargetState {
  target: Target;
  state: 'absent' | 'hidden' | 'disabled' | 'covered' | 'several' | 'present';
  matches?: ElementLook[];
  cover?: { name: string; text: string; controls: string[] };
  options?: string[];
  /** What the element looked like in the last green run. */
  before?: ElementLook;
  counterpart?:
    | { verdict: 'moved'; element: ElementLook; target: Target; score: number; why: string }
    | { verdict: 'hidden'; element: ElementLook }
    | { verdict: 'unsure'; candidates: ElementLook[] }
    | { verdict: 'gone' };
  /** For an expectation whose target moved: what it checks, and whether that holds on the new element. */
  checks?: { types: string[]; hold: boolean };
}
