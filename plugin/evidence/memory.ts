// What a test's last green run looked like: one small file for each project, base URL and test.
import path from 'node:path';
import { digest, readCache, WORK_DIR } from '../files';
import type { Survey } from '../match/survey';
import type { StepEffects } from './evidence';

export const MEMORY_SCHEMA = 'provewright.memory.v1';

export interface Memory {
  schema: typeof MEMORY_SCHEMA;
  id: string;
  steps: RememberedStep[];
  /** The signatures of the errors that the healthy product already had. */
  noise: string[];
  assets: string[];
  server: string;
}

export interface RememberedStep extends StepEffects {
  /** The verb and the target, which outlast an edit that moves the step to another line. */
  key: string;
  survey?: Survey;
}

export function memoryId(project: string, baseURL: string | undefined, file: string, titles: string[]): string {
  return digest(JSON.stringify([project, baseURL, file, titles]));
}

export function memoryPath(rootDir: string, id: string): string {
  return path.join(rootDir, WORK_DIR, 'memory', `${id}.json`);
}

export function readMemory(file: string): Memory | undefined {
  const memory = readCache<Memory>(file);
  return memory?.schema === MEMORY_SCHEMA && /^[\da-f]{40}$/.test(memory.id) ? memory : undefined;
}

/** For each step of this run, the same step in the green run. */
export function alignSteps(keys: string[], remembered: RememberedStep[]): (RememberedStep | undefined)[] {
  // A hand-written locator may hold a timestamp or a fresh id.
  const loose = (key: string) => key.replace(/\w*\d[\w.-]*/g, '#');
  let next = 0;
  return keys.map((key) => {
    const from = (matches: (step: RememberedStep) => boolean) =>
      remembered.findIndex((step, index) => index >= next && matches(step));
    const ahead = from((step) => step.key === key);
    const index = ahead < 0 && remembered[next] && loose(remembered[next]!.key) === loose(key) ? next : ahead;
    if (index >= 0) next = index + 1;
    // A step that repeats, as inside `eventually`, is compared with its last green turn.
    return index >= 0 ? remembered[index] : remembered.findLast((step) => step.key === key);
  });
}
