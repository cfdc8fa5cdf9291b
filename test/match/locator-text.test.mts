// Locators as Playwright prints them.
import { expect, test } from 'vitest';
import { isMatch } from '../../plugin/format/pattern';
import { targetFromLocator } from '../../plugin/match/locator-text';

test.for([
  ["getByRole('button', { name: 'Pay' }).first()", { role: 'button', name: 'Pay', nth: 0 }],
  ["getByRole('heading', { name: 'Ada\\'s', exact: true, level: 1 })", { role: 'heading', name: "Ada's", exact: true }],
  ["page.getByLabel('결제').nth(-2)", { label: '결제', nth: -2 }],
  ['getByText(/^Total \\d+$/).last()', { text: { matches: '^Total \\d+$' }, nth: -1 }],
  [
    "getByRole('row').filter({ hasText: 'Teapot' }).getByTestId('x')",
    { test_id: 'x', within: { role: 'row', has_text: 'Teapot' } },
  ],
  ["locator('li').filter({ has: getByAltText('Mug') })", { css: 'li', has: { alt: 'Mug' } }],
  [
    "locator('#card').contentFrame().locator('form').getByPlaceholder('CVC')",
    { placeholder: 'CVC', within: { css: 'form' }, frame: { css: '#card' } },
  ],
  [
    "frameLocator('#a').frameLocator('#b').getByTitle('Go')",
    { title: 'Go', frame: { css: '#b', frame: { css: '#a' } } },
  ],
] as const)('reads %s', ([text, target]) => {
  expect(targetFromLocator(text)).toEqual(target);
});

test('a pattern that ignores case still does', () => {
  const { text } = targetFromLocator('getByText(/^sign\\s[h-j]n$/i)') as any;
  expect(['Sign In', 'SIGN in', 'Sign on'].map((name) => isMatch(text, name))).toEqual([true, true, false]);
});

test.for([
  '',
  'button "Pay"',
  "getByText('a').or(getByText('b'))",
  "getByRole('checkbox', { checked: true })",
  "locator('li').filter({ hasNotText: 'a' })",
  "locator('li').first().filter({ hasText: 'a' })",
  "locator('iframe').contentFrame()",
  'getByText(name)',
  "getByText('a'); getByText('b')",
  `getByText('${'a'.repeat(5000)}')`,
])('refuses what a target cannot say: %#', (text) => {
  expect(targetFromLocator(text)).toBeUndefined();
});
