// What a test's last green run looked like: one small file for each project, base URL and test.
import path from 'node:path';
import type { TestInfo } from '@playwright/test';
import { currentSettings } from '../config/settings';
import { findTestModule } from '../config/test-module';
import { digest, readCache, readIfPresent, WORK_DIR } from '../files';
import type { Survey } from '../match/survey';
import type { StepEffects } from './evidence';

export const MEMORY_SCHEMA = 'provewright.memory.v1';

export interface Memory {
  schema: typeof MEMORY_SCHEMA;
  id: string;
  /** See testCodeDigest. */
  testCode: string;
  steps: RememberedStep[];
  /** The signatures of the errors that the healthy product already had. */
  noise: string[];
  assets: string[];
  /** The product's pages and scripts, each with what its headers say of its version. */
  code: string[];
  surveyedAt: number;
  server: string;
}

export interface RememberedStep extends StepEffects {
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

const codeDigests = new Map<string, string>();

/** Of the test's file, the config and the `testFrom` module. What those import is not counted. */
export function testCodeDigest({ file, config }: TestInfo, rootDir: string): string {
  if (!codeDigests.has(file)) {
    const testFrom = currentSettings()?.options.testFrom;
    const files = [file, config.configFile, testFrom && findTestModule(testFrom, rootDir).specifier];
    codeDigests.set(file, digest(files.map((one) => one && readIfPresent(one)).join('\n')));
  }
  return codeDigests.get(file)!;
}
