// A run that `heal` or `loop` started to try something out. It writes its reports elsewhere.
import type { PlaywrightTestConfig } from '@playwright/test';

export const TRIAL_VARIABLE = 'PROVEWRIGHT_TRIAL';

export interface Trial {
  /** YAML files that are read from another file, so that an edit can be tried before it is made. Absolute paths. */
  drafts?: Record<string, string>;
}

export function currentTrial(): Trial | undefined {
  const given = process.env[TRIAL_VARIABLE];
  return given ? (JSON.parse(given) as Trial) : undefined;
}

/** Where a scenario or flow is read from. */
export function draftOf(file: string): string {
  return currentTrial()?.drafts?.[file] ?? file;
}

/** Without a second attempt, a flaky test would be "fixed" by any edit that happens to come before a pass. */
export function withSecondAttempts(config: PlaywrightTestConfig): PlaywrightTestConfig {
  const projects = config.projects?.map((project) => (project.retries === 0 ? { ...project, retries: 1 } : project));
  return { ...config, retries: config.retries || 1, ...(projects && { projects }) };
}
