// The pure parts of a walk.
import { expect, test } from 'vitest';
import { dangerOfRequest } from '../../dist/cli/browse/unsafe.js';
import { blocked } from '../../dist/cli/explore/blocklist.js';
import { movesOn } from '../../dist/cli/explore/moves.js';
import { screenKey } from '../../dist/cli/explore/screen-key.js';
import { shrink } from '../../dist/cli/explore/shrink.js';
import { uncaught } from '../../dist/cli/explore/web-troubles.js';

const control = (kind, name, look = {}, more = {}) => ({ kind, look: { role: kind, name, ...look }, ...more });
const screen = (headings, ...controls) => ({ path: '/', title: '', headings, controls, isBlank: false });

test('counters, clocks and typed text make no new screen; a step of a wizard does', () => {
  const key = (heading, name = 'Go') => screenKey(screen([heading], control('button', name)));
  expect(key('1 item at 9:59:59 AM', 'Cart (1)')).toBe(key('12 items at 1:00:00 PM', 'Cart (12)'));
  expect(key('Results for Test value')).toBe(key(`Results for Test ${'x'.repeat(50)}`));
  expect(key('Step 1 of 3')).not.toBe(key('Step 2 of 3'));
});

test.each([
  [control('button', 'Pay now'), 'pay'],
  [control('button', 'OK', { area: 'dialog', areaName: '계정 삭제' }), 'close_account'],
  [control('button', 'Cancel', { area: 'dialog', areaName: '계정 삭제' }), undefined],
  [control('button', undefined, { icon: 'fa fa-trash' }), 'delete'],
  [control('button', 'Go', {}, { url: 'http://app/transfer' }), 'transfer'],
  [control('link', 'Checkout', {}, { url: 'http://app/checkout' }), undefined],
  [control('link', 'More', {}, { url: 'http://app/items/1/delete' }), 'delete'],
  [control('field', 'Amount to transfer'), undefined],
])('%j is blocked as %s', (one, danger) => {
  expect(blocked(one, screen([], one), [])).toBe(danger);
});

test.each([
  ['POST /api/orders', 'order'],
  ['POST /orders/search', undefined],
  ['GET /api/orders', undefined],
  ['POST /v1/payment_intents', 'pay'],
  ['PUT /cart/7/pay/', 'pay'],
  ['POST /mail.php', 'send'],
  ['POST /contacts', undefined],
  ['DELETE /notes/3', 'delete'],
  ['POST /notes/3?_method=delete', 'delete'],
  ['POST /', undefined],
])('the request %s is held back as %s', (request, danger) => {
  const [method, path] = request.split(' ');
  expect(dangerOfRequest(method, new URL(path, 'http://app'))).toBe(danger);
});

test('a form whose button is blocked is sent neither by it nor by Enter, unless it is allowed by name', () => {
  const form = screen([], control('field', 'Note'), control('button', 'Send'));
  const verbs = (allowed) => new Set(movesOn(form, allowed).flatMap(({ acts }) => acts.map(({ verb }) => verb)));
  expect([verbs([]), verbs(['Sen']), verbs(['send']).has('click')]).toEqual([
    new Set(['fill']),
    new Set(['fill']),
    true,
  ]);
});

test('one fault has one signature, and two have two', () => {
  const signature = (message, ...frames) =>
    uncaught({
      name: 'Error',
      message,
      stack: frames.map((frame) => `    at f (http://app/app.js:${frame})`).join('\n'),
    }).signature;
  expect(signature('order 17 failed', '1:1', '2:2')).toBe(signature('order 98 failed', '1:1', '2:2'));
  expect(signature('no x', '1:1', '2:2')).toBe(signature('no x', '1:1', '3:3'));
  expect(signature('no x', '1:1')).not.toBe(signature('no x', '5:1'));
  expect(signature('crash 1', '1:1', '2:2')).not.toBe(signature('crash 2', '1:1', '3:3'));
});

test('shrinking finds any three of twenty, and drops pairs that go only together', async () => {
  const items = [...Array(20).keys()];
  for (const cause of [
    [0, 1, 2],
    [0, 9, 19],
    [5, 6, 17],
  ]) {
    expect(await shrink(items, async (some) => cause.every((item) => some.includes(item)))).toEqual(cause);
  }
  const holds = async (some) => /^a(oc)?b$/.test(some.join(''));
  expect(await shrink([...'aocb'], holds)).toEqual(['a', 'b']);
});
