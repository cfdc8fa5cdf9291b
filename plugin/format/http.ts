// An HTTP request and what is expected of its answer: the same in a browser step and in an exec case.
import type { z } from 'zod';
import type { Kit } from './kit';

export function responseKeys(s: Kit) {
  return {
    status: s.status.optional(),
    headers: s.record(s.match).optional(),
    body: s.match.optional(),
    body_contains: s.oneOrMore(s.filledText).optional(),
    body_not_contains: s.oneOrMore(s.filledText).optional(),
    json: s.json.optional().describe('Objects match by subset, arrays by length and order'),
  };
}

export function requestKeys(s: Kit) {
  return {
    method: method(s).optional(),
    path: s
      .scalar('a path', { type: 'string' }, (text, refuse) =>
        /^(\/(?![/\\])|\$\{)/.test(text) ? text : refuse('a path starts with one `/`'),
      )
      .optional(),
    headers: s.record(s.text).optional(),
    body: s.text.optional(),
    json: s.json.optional(),
    capture: s.z.record(s.z.string(), jsonPath(s)).optional().describe('Names for values of the answer, by JSONPath'),
    expect: s.map(responseKeys(s)).optional(),
  };
}

export function method(s: Kit) {
  return s.scalar('an HTTP method', { type: 'string', examples: ['GET', 'POST', 'PUT', 'DELETE'] }, (text, refuse) =>
    /^(get|head|post|put|patch|delete|options|query)$/i.test(text)
      ? text.toUpperCase()
      : refuse(`\`${text}\` is not an HTTP method`),
  );
}

export type ExpectedResponse = z.output<z.ZodObject<ReturnType<typeof responseKeys>>>;
export type PlannedRequest = z.output<z.ZodObject<ReturnType<typeof requestKeys>>>;

function jsonPath(s: Kit) {
  return s.scalar('a JSONPath', { type: 'string' }, (text, refuse) => {
    const parser = require('jsonpath-rfc9535/parser') as typeof import('jsonpath-rfc9535/parser');
    try {
      if (!text.includes('${')) parser.default(text);
      return text;
    } catch {
      return refuse(`\`${text}\` is not a JSONPath`, 'Write it as $.id, $.items[0].name or $["odd-key"].');
    }
  });
}
