// Reads the element that one of Playwright's errors is about.

/** The locator, as Playwright prints it. */
export function locatorIn(error: string): string | undefined {
  const found =
    /^Locator: +(.+)$/m.exec(error) ??
    /^(?:\w*Error: )?(?:\w+\.\w+: )?(?:Error: )?strict mode violation: (.+) resolved to \d+ elements/.exec(error) ??
    /^ {2}- waiting for ((?:getBy|locator\(|frameLocator\().*\))(?: to be \w+)?$/m.exec(error);
  return found?.[1];
}
