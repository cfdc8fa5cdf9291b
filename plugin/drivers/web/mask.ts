// Finds what a screenshot must paint over.
import type { Locator, Page } from '@playwright/test';
import { literalPattern } from '../../format/pattern';

/** The elements, in any frame, whose text or value holds a secret. */
export async function showingSecrets(page: Page, secrets: string[]): Promise<Locator[]> {
  if (secrets.length === 0) return [];
  const pattern = new RegExp(secrets.map(literalPattern).join('|'), 'iu');
  const perFrame = page.frames().map(async (frame) => {
    const fields = frame.locator('input, textarea');
    const shown = await fields.evaluateAll((all: HTMLInputElement[]) =>
      all.map((field) => field.value + field.placeholder),
    );
    return [
      frame.getByText(pattern),
      ...shown.flatMap((value, index) => (pattern.test(value) ? [fields.nth(index)] : [])),
    ];
  });
  return (await Promise.all(perFrame)).flat();
}
