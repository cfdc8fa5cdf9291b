// Groups of failure codes.
import type { FailureCode } from './step-error';

/** With these, a message is the end of a sentence that starts with the target's name. */
export function isAboutTarget(code: FailureCode): boolean {
  return ['absent', 'hidden', 'disabled', 'covered', 'unstable', 'several', 'no_option'].includes(code);
}

/** The code, such as ECONNREFUSED, with which Node's own fetch or sockets failed to reach a server. */
export function networkCodeIn(text = ''): string | undefined {
  return /^(?:\w*Error: )?(?:connect |getaddrinfo |read )?(ECONN[A-Z]+|ENOTFOUND|EAI_AGAIN|ETIMEDOUT|EHOSTUNREACH)\b/.exec(
    text,
  )?.[1];
}
