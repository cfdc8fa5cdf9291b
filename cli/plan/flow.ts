// A business flow: what a person sets out to do in an app, with where we got it from.
import type { Place } from '../analyze/analysis';
import type { Danger } from '../browse/unsafe';

export const MOST_FLOWS = 7;
export const MOST_STEPS = 20;

/** No step holds a value to type: a form gets fake ones when its button is pressed. */
export type FlowStep =
  { open: string } | { launch: true } | { press: string } | { send_form: true } | { expect: string; ac: string };

export interface Flow {
  title: string;
  source: 'document' | 'code' | 'description';
  signals: (Partial<Place> & { text: string })[];
  api_calls: string[];
  risks: string[];
  steps: FlowStep[];
  /** Of a flow from a document with criteria: their ids. */
  criteria?: string[];
}

export interface PlannedFlow extends Flow {
  number: number;
  id: string;
  /** The step with an outside effect, and all after it. */
  left_out: FlowStep[];
  danger?: Danger;
}

export function describeStep(step: FlowStep): string {
  if ('open' in step) return `open ${step.open}`;
  if ('press' in step) return `press "${step.press}"`;
  if ('send_form' in step) return 'send its form';
  return 'expect' in step ? `see "${step.expect}" (${step.ac})` : 'start the app';
}
