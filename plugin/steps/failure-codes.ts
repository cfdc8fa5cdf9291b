// Groups of failure codes.
import type { FailureCode } from './step-error';

/** With these, a message is the end of a sentence that starts with the target's name. */
export function isAboutTarget(code: FailureCode): boolean {
  return ['absent', 'hidden', 'disabled', 'covered', 'unstable', 'several', 'no_option'].includes(code);
}
