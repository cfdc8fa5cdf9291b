// What a walk needs of a platform. Its steps are a scenario's own, and go through the same Driver.
import type { Target } from '../../plugin/format/target';
import { proposeTargets } from '../../plugin/match/proposals';
import type { ElementLook } from '../../plugin/match/survey';
import type { Danger } from '../browse/unsafe';
import { mapTexts, type Step } from '../import/recording';

export interface App {
  /** The steps that open the app after a restart. */
  readonly opening: Step[];
  /** Of the last step. */
  readonly failure: unknown;
  /** To a clean state. */
  restart(): Promise<void>;
  /** Undefined where the app is gone or has been left. */
  look(): Promise<Screen | undefined>;
  /** A target that finds this control and nothing else. */
  targetOf(control: Control): Promise<Target | undefined>;
  /** The control that a target finds, once it shows. */
  controlAt(target: Target): Promise<{ control: Control; screen: Screen } | undefined>;
  /** Also waits for what the step sets off. */
  take(step: Step): Promise<Taken>;
  /** Those since the last call. `patiently` first waits for what a timer may still bring. */
  troubles(patiently?: boolean): Promise<Trouble[]>;
}

export interface Taken {
  isDone: boolean;
  /** The question of a dialog that was dismissed. */
  asked?: string;
  /** It made a request with an outside effect, which was not sent. The app may wait for it until a restart. */
  held?: Danger;
}

export interface Screen {
  /** The path, query and route. Empty on a phone. */
  path: string;
  title: string;
  headings: string[];
  /** Those that can be used now. */
  controls: Control[];
  isBlank: boolean;
  /** The system has a Back button. */
  hasBack?: boolean;
  /** More controls may show further down. */
  scrolls?: boolean;
  /** A file that the browser shows, such as a picture. */
  isFile?: boolean;
}

export interface Control {
  look: ElementLook;
  kind: 'button' | 'link' | 'field' | 'select' | 'tick';
  /** Where a link leads, or the form of a button or field is sent. */
  url?: string;
  /** That is outside the app, or a file. */
  leaves?: boolean;
  /** The same for all the controls of one form. */
  form?: string;
  options?: string[];
  checked?: boolean;
  min?: string;
  max?: string;
}

export interface Trouble {
  kind: 'crash' | 'uncaught_error' | 'server_error' | 'broken_link' | 'frozen' | 'dead_end';
  summary: string;
  /** The same each time that it happens. */
  signature: string;
}

const MOST_PROPOSALS = 24;

/** Those with a number come last: it may be a count, which fewer steps would change. */
export function targetsFor(look: ElementLook): Target[] {
  const hasNumber = (target: Target) => Number(/\d/.test(JSON.stringify(target)));
  const proposals = proposeTargets(look, { role: look.role }).slice(0, MOST_PROPOSALS);
  return proposals.sort((a, b) => hasNumber(a) - hasNumber(b));
}

/** Undefined where the step uses no control. */
export function targetIn(step: Step): Target | undefined {
  const target = (step.in ?? step.click ?? step.check ?? step.uncheck ?? step.select ?? step.fill) as
    Target | undefined;
  return target && mapTexts(target, (text) => text.replaceAll('$${', '${'));
}

/** A control that has been seen needs only a short wait. Opening an app and expecting a text take the project's own. */
export function waitFor(step: Step, short: number): number | undefined {
  return 'goto' in step || 'launch_app' in step || 'expect' in step ? undefined : short;
}

/** For `poll`. */
export function waiting(wait: number) {
  return { wait, signal: new AbortController().signal };
}
