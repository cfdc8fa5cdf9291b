// Reads one of Playwright's error messages. Only its fixed parts count: a page may quote any phrase.
import { stripVTControlCharacters } from 'node:util';
import type { FailureCode, FailureFacts } from '../steps/step-error';

export interface ReadError {
  code: FailureCode;
  /** For a code about the target, what follows the target's name. */
  message: string;
  facts: FailureFacts;
}

/** Tried on the first line, or on an assertion's own `Error:` line. */
const HEADLINES: [RegExp, FailureCode][] = [
  [
    /Executable doesn't exist|executable doesn't exist|distribution '.*' is not found|^browserType\.(launch|connect)/,
    'no_browser',
  ],
  [/^(\S+: )?(\S+: )?(Page|Target) crashed|Navigation failed because page crashed/, 'page_crashed'],
  [/^(\S+: )?(Target page, context or browser has been closed|Browser (has been )?closed|Test ended)/, 'closed'],
  [/^\S+: (net::ERR_\w+|NS_ERROR_\w+|Could not connect|(connect|read|getaddrinfo) E[A-Z_]+|socket hang up)/, 'network'],
  [
    /^(page|frame)\.(goto|reload|goBack|goForward|waitForLoadState): Timeout|^apiRequestContext\.\w+: (Request timed out|Timeout)/,
    'load_timeout',
  ],
  [
    /^(\S+: )?(Error: )?(Unexpected token|Unknown engine|Unknown key|Unsupported token|Malformed|Error while parsing|Invalid selector|Cannot parse|SyntaxError: Failed to execute '(evaluate|querySelector)|Protocol error .*invalid URL|.* is not a valid selector|Aria snapshot must)/,
    'invalid',
  ],
  [/^A snapshot doesn't exist/, 'no_baseline'],
  [
    /^(\S+: )?(Error: )?(Element is not an? |Not an? (checkbox|input|select)|Node is not an|Input of type .* cannot be filled|Cannot uncheck radio|Cannot type text into|Non-multiple)/,
    'wrong_element',
  ],
  [/^\S+: Clicking the checkbox did not change its state/, 'no_effect'],
  [/^page\.waitForEvent: Timeout/, 'no_effect'],
  [/^(page|frame)\.waitFor(URL|Response|Request|Navigation|Function): Timeout/, 'mismatch'],
];

/** The last of these in an action's call log says why it could not go on. */
const OBSTACLES: [RegExp, FailureCode, string][] = [
  [/^element is not visible|^element is outside of the viewport|^locator resolved to hidden/, 'hidden', 'is hidden'],
  [/^element is not enabled/, 'disabled', 'is disabled'],
  [/^element is not editable/, 'disabled', 'is read-only'],
  [/^element is not stable|^element was detached/, 'unstable', 'never stood still'],
  [/^did not find some options/, 'no_option', 'has no such option'],
  [/^option being selected is not enabled/, 'disabled', 'has that option disabled'],
  [/^(<.*?>)(?: from <.*> subtree)? intercepts pointer events$/, 'covered', 'is covered by $1'],
  [/^waiting for scheduled navigations to finish/, 'load_timeout', 'led to a page that did not answer'],
];

export function readPlaywrightError(raw: string): ReadError {
  const text = stripVTControlCharacters(raw).replace(/^(?:Timeout)?Error: /, '');
  const [head = '', log = ''] = text.split('\nCall log:\n');
  const [first = ''] = head.split('\n');
  const isAssertion = /^expect\(/m.test(head);
  const field = (name: string) => new RegExp(`^${name}[\\w ]*: +(.*)$`, 'm').exec(head)?.[1];
  const headline = isAssertion ? (field('Error') ?? '') : first;
  const message = headline.replace(/^\w+\.\w+: (Error: )?/, '');

  const several = /^strict mode violation: .* resolved to (\d+) elements/.exec(message);
  if (several) {
    const matches = head.split('\n').filter((line) => /^\s+(\d+\) |\.\.\.)/.test(line));
    const detail = matches.map((line) => line.replace(/^\s+/, '  ')).join('\n');
    return { code: 'several', message: `matches ${several[1]} elements`, facts: { detail } };
  }
  const known = HEADLINES.find(([pattern]) => pattern.test(headline));
  if (known)
    return {
      code: known[1],
      message,
      facts: { url: /\bat (https?:\S+)|(?:navigating to "|→ \w+ )(https?:[^\s"]+)/.exec(text)?.slice(1).find(Boolean) },
    };

  if (isAssertion) {
    const facts = { expected: field('Expected'), received: field('Received') };
    if (message.startsWith('element(s) not found'))
      return { code: 'absent', message: 'was not found', facts: { ...facts, received: 'no such element' } };
    const pixels = /^\s*(\d+ pixels .* are different\.|Expected an image .*)/m.exec(head)?.[1];
    const diff = head
      .split('\n')
      .filter((line) => /^[-+] |^ {2}\S/.test(line) && /^[-+] (Expected|Received)/m.test(head));
    return { code: 'mismatch', message: first, facts: { ...facts, detail: pixels ?? (diff.join('\n') || undefined) } };
  }
  if (/^(locator|page|frame|elementHandle)\.\w+: (Test t|T)imeout/.test(first)) return readCallLog(log);
  return { code: 'thrown', message: first, facts: { detail: head.slice(first.length).trim() || undefined } };
}

function readCallLog(log: string): ReadError {
  const lines = log.split('\n').map((line) => line.replace(/^\s*(- |\d+ × )?/, ''));
  for (const line of lines.toReversed()) {
    const obstacle = OBSTACLES.find(([pattern]) => pattern.test(line));
    if (obstacle) {
      const [pattern, code, message] = obstacle;
      return { code, message: message.replace('$1', () => pattern.exec(line)![1]!), facts: {} };
    }
    // A drag waits for its second element after it has found the first.
    if (/^waiting for (?!element|scheduled|")/.test(line)) break;
  }
  const found = /^locator resolved to /.test(
    lines.findLast((line) => /^(locator resolved to|waiting for (?!element))/.test(line)) ?? '',
  );
  return found
    ? { code: 'unstable', message: 'did not respond', facts: {} }
    : { code: 'absent', message: 'was not found', facts: {} };
}
