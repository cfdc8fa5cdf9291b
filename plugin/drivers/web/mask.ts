// Finds what a screenshot must paint over.
import type { Locator, Page } from '@playwright/test';
import { literalPattern } from '../../format/pattern';

/** The elements, in any frame, whose text or value holds a secret. */
export async function showingSecrets(page: Page, secrets: string[]): Promise<Locator[]> {
  if (secrets.length === 0) return [];
  const patterns = secrets.map((secret) => new RegExp(literalPattern(secret), 'iu'));
  const perFrame = page.frames().map(async (frame) => {
    const fields = frame.locator('input, textarea');
    const [text, values] = await Promise.all([
      frame.evaluate(allText),
      fields.evaluateAll((all: HTMLInputElement[]) => all.map((field) => field.value + field.placeholder)),
    ]);
    return [
      // A trace records each locator, so a secret goes into one only where the page has it already.
      ...patterns.filter((pattern) => pattern.test(text)).map((pattern) => frame.getByText(pattern)),
      ...values.flatMap((value, index) => (patterns.some((pattern) => pattern.test(value)) ? [fields.nth(index)] : [])),
    ];
  });
  return (await Promise.all(perFrame)).flat();
}

// Runs in the page.
function allText(): string {
  const textOf = (root: Element | ShadowRoot): string[] => [
    root.textContent ?? '',
    ...[...root.querySelectorAll('*')].flatMap(({ shadowRoot }) => (shadowRoot ? textOf(shadowRoot) : [])),
  ];
  return textOf(document.documentElement).join('\n');
}
