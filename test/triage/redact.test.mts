import { expect, test } from 'vitest';
import { isNamedLikeSecret, redactAll, redactor } from '../../plugin/evidence/redact.ts';

const SECRET = 'p@ss "Wörd"/42+&<x>';
const redact = redactor([SECRET]);

test.each([
  ['as it is', SECRET],
  ['in upper case', SECRET.toUpperCase()],
  ['decomposed', SECRET.normalize('NFD')],
  ['in a URL', encodeURIComponent(SECRET)],
  ['in a form', new URLSearchParams({ a: SECRET }).toString().slice(2)],
  ['in JSON', JSON.stringify(SECRET).slice(1, -1)],
  ['in JSON, twice', JSON.stringify(JSON.stringify(SECRET)).slice(3, -3)],
  ['in HTML', SECRET.replace(/[&<>"]/g, (char) => `&#${char.charCodeAt(0)};`)],
  ['coloured', `${SECRET.slice(0, 4)}\u001b[7m${SECRET.slice(4)}`],
  ['in base64', Buffer.from(SECRET).toString('base64')],
  ['cut at both ends', SECRET.slice(3, -3)],
])('a secret %s is taken out whole', (_, form) => {
  expect(redact(`( ${form} )`)).toBe('( [secret] )');
});

test('so is the short start of one before a cut, and one in a Basic header', () => {
  expect(redact('Hello p@ss …')).toBe('Hello [secret]…');
  expect(redact(`Basic ${Buffer.from(`ada:${SECRET}`).toString('base64')}`)).toMatch(/^Basic \w{0,6}\[secret\]$/);
});

test("a password that is one of our own words leaves a record's structure alone", () => {
  expect(redactAll({ state: 'hidden', text: 'hidden' }, redactor(['hidden']))).toEqual({
    state: 'hidden',
    text: '[secret]',
  });
});

test('names that suggest a secret', () => {
  const names = ['E2E_PASSWORD', 'apiKey', 'pw', 'GITHUB_TOKEN', 'shipping', 'zipcode', 'KEYBOARD', 'email'];
  expect(names.filter(isNamedLikeSecret)).toEqual(names.slice(0, 4));
});
