// Whether one assertion asks at least as much as another did. Pure.
import { quote } from '../attempt';
import { constantOf, dataIn, literalsIn } from '../code/constants';
import { isFinder, withSources, wordsLookedFor } from '../code/locators';
import { isVariable, type Scope } from '../code/scope';
import { bare, callOf, callsIn, isName, spelling, walk } from '../code/tree';
import type { Assertion } from './assertions';
import { isTypoOf } from './likeness';
import { EVERYTHING, lostWords } from './targets';

export interface Placed extends Assertion {
  scope: Scope;
}

const EXACT =
  /^(to(Be|Equal|StrictEqual|Have(Text|Value|Values|Count|Length|Title|URL))|to\.(deep\.)?(equal|eql)|(deepStrict|strict|deep|assert)?Equals?|assert_eq)$/i;
const PARTIAL = /^to(Contain|ContainText|ContainEqual|Match|MatchObject)$/;
const STATES = 'Visible Hidden Enabled Disabled Checked Editable'.split(' ');
const OTHERS = new Set(
  `BeAttached BeEmpty BeFocused BeInViewport BeOK BeTruthy BeFalsy BeDefined BeUndefined BeNull BeNaN BeCloseTo BeInstanceOf
  BeGreaterThan BeGreaterThanOrEqual BeLessThan BeLessThanOrEqual HaveAttribute HaveClass ContainClass HaveCSS HaveId HaveRole
  HaveJSProperty HaveProperty HaveAccessibleName HaveAccessibleDescription HaveScreenshot MatchAriaSnapshot MatchSnapshot Pass Throw`
    .split(/\s+/)
    .concat(STATES.map((state) => `Be${state}`))
    .map((name) => `to${name}`),
);
const ABSENCE = /\bnot\b|Hidden|Falsy|^toHaveCount$/;

/** Undefined where `now` asks as much as `old`. */
export function weakening(old: Placed, now: Placed): string | undefined {
  const [was, is] = [claimOf(old), claimOf(now)];
  if (!isAsStrong(was.matcher, is.matcher)) return `${quote(old.matcher)} became ${quote(now.matcher)}`;
  if (was.expected !== is.expected && !isMendedName(old, now))
    return `its expected value ${quote(old.expected)} became ${quote(now.expected)}`;
  const reassigned = ({ subject, wanted, scope }: Placed) =>
    walk([...subject, ...wanted])
      .filter(isVariable)
      .flatMap((name) => scope.bindingsOf(name).slice(1));
  if (reassigned(now).length > reassigned(old).length)
    return `${quote(reassigned(now).at(-1)!.name)} is now given another value first`;
  const [had, has] = [old, now].map(({ subject, scope }) => subject.flatMap((node) => withSources(node, scope)));
  if (spelling(had!) === spelling(has!)) return undefined;

  if (now.subject.every((node) => constantOf(node, now.scope) !== undefined || /^(true|false)$/i.test(bare(node).text)))
    return 'it now checks a constant';
  if (now.wanted.some((node) => spelling(node) === spelling(now.subject))) return 'it now compares a value with itself';
  const outsideLocators = ({ scope }: Placed, nodes: typeof had) =>
    literalsIn(nodes!, scope, (node) => !(callOf(node) && isFinder(callOf(node)!))).map(({ value }) => String(value));
  const [given, gives] = [outsideLocators(old, had), outsideLocators(now, has)];
  const planted = dataIn(now.wanted, now.scope).find(
    ({ value }) => gives.includes(String(value)) && !given.includes(String(value)),
  );
  if (planted) return `what it checks now holds the expected ${quote(planted.value)} itself`;
  const lostInput = given.find((value) => value !== '' && !gives.includes(value) && !/^[.#/[]/.test(value));
  if (
    lostInput !== undefined &&
    !callsIn(had!).some(({ name }) => /^(\$\$?|\$eval|textContent|innerText|evaluate)$/.test(name))
  )
    return `it no longer tries ${quote(lostInput)}`;
  const signs = (nodes: typeof had) =>
    walk(nodes!).filter(
      ({ type, text }) => /^(binary|ternary|unary)_expression$/.test(type) && !/(\?\?|\|\|)\s*(''|"")$/.test(text),
    ).length + callsIn(nodes!).filter(({ name }) => /^(or|catch|replace(All)?|abs|round|min|max)$/.test(name)).length;
  if (signs(has) > signs(had)) return 'what it checks is now altered first';

  const selectors = (nodes: typeof had, { scope }: Placed) =>
    callsIn(nodes!)
      .filter(isFinder)
      .flatMap(({ args }) => literalsIn(args, scope).map(({ value }) => String(value)));
  const [looked, looks] = [selectors(had, old), selectors(has, now)];
  if (looks.length > 0 && looks.every((one) => EVERYTHING.test(one)) && !looked.every((one) => EVERYTHING.test(one)))
    return 'it now looks at the whole page';
  const isAbsence = ABSENCE.test(is.matcher) && !(is.matcher === 'toHaveCount' && is.expected !== '"0"');
  if (isAbsence && !(looks.length === looked.length && looks.every((one, index) => isTypoOf(one, looked[index]!))))
    return 'an absence holds for another element too easily';
  const [words, nowWords] = [old, now].map(({ subject, scope }) =>
    subject.flatMap((node) => wordsLookedFor(node, scope)),
  );
  if (
    (is.expected === '' || is.matcher === 'toHaveCount') &&
    words!.length === 0 &&
    !looked.every((one) => looks.some((other) => isTypoOf(one, other) || other.includes(one)))
  )
    return 'it now expects another element';
  return lostWords(words!, nowWords!);
}

/** `expect(await x.isVisible()).toBe(true)` says `toBeVisible`. */
function claimOf({ matcher, expected, subject }: Assertion): { matcher: string; expected: string } {
  const state = STATES.find((one) => subject[0]?.text.endsWith(`.is${one}()`));
  const isTrue = matcher === 'toBeTruthy' || (EXACT.test(matcher) && expected === 'true');
  return state && isTrue
    ? { matcher: `toBe${state}`, expected: '' }
    : { matcher: matcher.replace(/^resolves\./, ''), expected };
}

function isAsStrong(was: string, is: string): boolean {
  if (was === is) return true;
  if (/\bnot\b/.test(was) !== /\bnot\b/.test(is) || is.endsWith('(not called)')) return false;
  const [old, now] = [was, is].map((matcher) => matcher.replace(/^not\.| \(not called\)$/g, '')) as [string, string];
  if (
    old === now ||
    (EXACT.test(now) && (EXACT.test(old) || (PARTIAL.test(old) && !is.startsWith('not')))) ||
    (PARTIAL.test(old) && PARTIAL.test(now))
  )
    return true;
  // A matcher that does not exist: the one that it was meant to be.
  const isReal = EXACT.test(old) || PARTIAL.test(old) || OTHERS.has(old);
  const sameSigns = old.replace(/^\S+/, '') === now.replace(/^\S+/, '');
  const isMeant = /^toBe(Shown|Displayed|InTheDocument|Present)$/.test(old)
    ? now === 'toBeVisible'
    : /^to/.test(old) && (EXACT.test(now) || (PARTIAL.test(now) && /contain|include/i.test(old)));
  return !isReal && sameSigns && (isTypoOf(old, now) || isMeant);
}

/** The expected value was a name that stood for nothing, and is now one that the code already had. */
function isMendedName(old: Placed, now: Placed): boolean {
  const [had, has] = [old, now].map(({ wanted, subject }) => walk([...wanted, ...subject]).filter(isName));
  const unknown = had!.find(
    (name) => isVariable(name) && !old.scope.has(name.text) && !has!.some(({ text }) => text === name.text),
  );
  const meant = unknown && has!.find(({ text }) => old.scope.has(text) && isTypoOf(text, unknown.text));
  return !!meant && spelling(old.wanted).replaceAll(unknown.text, meant.text) === spelling(now.wanted);
}
