// A flow as a candidate scenario.
import path from 'node:path';
import { readIfPresent, writeIfChanged } from '../../plugin/files';
import type { Platform } from '../analyze/analysis';
import { isAsWritten, stamped } from '../import/edit-stamp';
import { asLiteral, type Step } from '../import/recording';
import { toRaw, writeYaml } from '../import/write-yaml';
import { stampsOf } from '../intent/candidate';
import { tiedTo } from '../intent/generate/drafts';
import { describeStep, type FlowStep, type PlannedFlow } from './flow';
import type { Requirements } from './read-document';

export const RUNS_ON: Record<string, ('android' | 'ios')[] | undefined> = {
  android: ['android'],
  ios: ['ios'],
  flutter: ['android', 'ios'],
  'react-native': ['android', 'ios'],
};

export interface Saving {
  folder: string;
  platform: Platform | 'unknown';
  role?: string;
  requirements?: Requirements;
}

export interface Candidate {
  /** Absolute. */
  file: string;
  /** The one that is there has been edited, and was left as it is. */
  isEdited: boolean;
}

/** A form's fields and button are known only once it has been seen. */
export function scenarioSteps(steps: FlowStep[]): Step[] {
  return steps.flatMap((step): Step[] => {
    if ('send_form' in step) return [];
    if ('launch' in step) return [{ launch_app: null }];
    return [asLiteral('open' in step ? { goto: step.open } : 'press' in step ? { click: step.press } : step)];
  });
}

export function saveCandidate(
  flow: PlannedFlow,
  steps: Step[],
  { folder, platform, role, requirements }: Saving,
): Candidate {
  const cited = requirements?.criteria.filter(({ id }) => steps.some(({ ac }) => ac === id)) ?? [];
  const intent =
    cited.length > 0
      ? { ...tiedTo(requirements!.file, folder), acceptance_refs: cited.map(({ id }) => id), ac_hash: stampsOf(cited) }
      : { intent_source: 'inferred' };
  const scenario = {
    id: flow.id,
    title: asLiteral(flow.title),
    ...intent,
    platforms: RUNS_ON[platform],
    as: role,
    steps,
  };
  const notes =
    flow.left_out.length > 0
      ? [`Left out, for its outside effect: ${flow.left_out.map(describeStep).join(', ')}.`]
      : [];
  const body = writeYaml(toRaw(scenario), notes, []);

  const file = path.join(folder, `${flow.id}.candidate.yaml`);
  const before = readIfPresent(file);
  const isEdited = before !== undefined && !isAsWritten(before);
  if (!isEdited) writeIfChanged(file, stamped('plan', body));
  return { file, isEdited };
}
