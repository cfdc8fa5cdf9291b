import escapeHtml from 'escape-html';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { redactor } from '../../plugin/evidence/redact';
import { awkwardText, check } from './check.mts';

const inJson = (text) => JSON.stringify(text).slice(1, -1);
const FORMS = {
  'as it is': (text) => text,
  'in a URL': encodeURIComponent,
  'in a URL inside a URL': (text) => encodeURIComponent(encodeURIComponent(text)),
  'in a form': (text) => new URLSearchParams({ a: text }).toString().slice(2),
  'in JSON': inJson,
  'in JSON inside JSON': (text) => inJson(inJson(text)),
  'in JSON that is all ASCII': (text) =>
    inJson(text).replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`),
  'in HTML': escapeHtml,
  'in base64': (text) => Buffer.from(text).toString('base64'),
  'in base64url': (text) => Buffer.from(text).toString('base64url'),
};
const secret = awkwardText({ minLength: 8, maxLength: 30 }).filter((text) => text.trim() === text);

test.each(Object.keys(FORMS))('no secret survives %s', (name) => {
  check(150, secret, fc.array(secret, { maxLength: 2 }), (value, others) => {
    const shown = redactor([...others, value])(`« ${FORMS[name](value)} »`);
    // What is left beside the mask is too short to tell anything.
    expect(shown.replaceAll('[secret]', '')).toMatch(/^« .{0,3} »$/u);
  });
});
