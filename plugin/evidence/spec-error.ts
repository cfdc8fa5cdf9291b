// Reads the errors of a hand-written spec.
import { stripVTControlCharacters } from 'node:util';

/** The locator, as Playwright prints it. */
export function locatorIn(error: string): string | undefined {
  const found =
    /^Locator: +(.+)$/m.exec(error) ??
    /^(?:\w*Error: )?(?:\w+\.\w+: )?(?:Error: )?strict mode violation: (.+) resolved to \d+ elements/.exec(error) ??
    /^ {2}- waiting for ((?:getBy|locator\(|frameLocator\().*\))(?: to be \w+)?$/m.exec(error);
  return found?.[1];
}

export function textOf(error: { message?: string; value?: string }): string {
  return stripVTControlCharacters(error.message ?? error.value ?? 'the test failed without an error');
}

/** It says nothing itself: after it comes the error of the call that was waiting. */
export function isTestTimeout(error: { message?: string }): boolean {
  return /^Test timeout of \d+ms exceeded/.test(textOf(error));
}
