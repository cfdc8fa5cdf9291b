// Takes the passwords out of a recording: each becomes an environment variable, wherever it stood.
import { isNamedLikeSecret } from '../../plugin/evidence/redact';
import { escapePattern } from '../../plugin/format/pattern';
import { FINDERS, type Target } from '../../plugin/format/target';
import { partsOf, wordsOf } from '../../plugin/match/words';
import { asLiteral, mapTexts, type RecordedStep, type Recording } from './recording';

export interface Secret {
  variable: string;
  /** The field, parameter or option that held it first. */
  name: string;
}

const MORE_SIGNS = /[•●]{3}|\*{4}|senha|wachtwoord|kennwort|hasło|lösenord|пароль|パスワード|暗証番号|口令|패스워드/iu;
const SHORTEST_TOKEN = 16;
/** Their texts are keys, names or our own words, and never what was typed. */
const NOT_TYPED = ['press', 'value_env', 'role', 'by', 'ac', 'confirm', 'dialog', 'opens_tab', 'switch_tab'];

export function looksSecret(text: string): boolean {
  return isNamedLikeSecret(text) || MORE_SIGNS.test(text) || wordsOf(text).includes('password');
}

/** The secrets by their values. Changes the recording, whose texts must be escaped with `asLiteral` by now. */
export function hideSecrets(recording: Recording): Map<string, Secret> {
  const secrets = new Map<string, Secret>();
  function note(value: string, name: string): string {
    const words = partsOf(name).filter((word) => /^[a-z]+$/.test(word) && isNamedLikeSecret(word));
    const isPassword = words.length === 0 || words.some((word) => /^(pass|pw)/.test(word));
    const stem = `E2E_${isPassword ? 'PASSWORD' : words[0]!.toUpperCase()}`;
    const taken = [...secrets.values()].filter(({ variable }) => variable.replace(/_\d+$/, '') === stem).length;
    if (!secrets.has(value)) secrets.set(value, { variable: taken > 0 ? `${stem}_${taken + 1}` : stem, name });
    return secrets.get(value)!.variable;
  }

  for (const { steps } of recording.tests) {
    for (const [index, { step }] of steps.entries()) {
      const name = nameOfField((step.fill ?? step.type ?? step.expect) as Target | undefined);
      if (typeof step.value === 'string' && step.value && looksSecret(name)) {
        step.value = finalValue(steps, index);
        note(step.value as string, name);
      }
      for (const [key, value] of credentialsIn(step.goto)) note(value, key);
    }
  }
  mapTexts(recording.use, (text, key) => (text && looksSecret(key) ? note(text, key) : text));

  const replace = replacer(secrets);
  recording.use = mapTexts(recording.use, replace);
  for (const recorded of recording.tests.flatMap(({ steps }) => steps)) {
    const { step } = recorded;
    const typed = step.expect === undefined ? secrets.get(step.value as string) : undefined;
    const entries = Object.entries(step).map(([key, value]) =>
      key === 'value' && typed ? ['value_env', typed.variable] : [key, mapTexts(value, replace, key)],
    );
    recorded.step = Object.fromEntries(entries) as RecordedStep['step'];
  }
  return secrets;
}

/** For a line that is shown, and that no step was made of. */
export function withoutTyped(line: string): string {
  const typed = /((?:\.(?:fill|type|pressSequentially|insertText|toHaveValue)\(|"value"\s*:|\bpassword\s*:))[^]*/;
  return looksSecret(line) || /\bkeyboard\./.test(line) ? line.replace(typed, '$1…') : line;
}

/** What a field is called, and not what lies around it: "Email" in the form "Reset password" is no secret. */
function nameOfField(target: Target | undefined): string {
  if (typeof target !== 'object' || target === null) return String(target ?? '');
  const isFilter = /^(visible=|xpath=self)/.test(target.css ?? '');
  if (isFilter) return nameOfField(target.within);
  const own = [target.name, target.has_text, ...FINDERS.map((key) => key !== 'role' && target[key])].filter(Boolean);
  return own.length > 0 ? own.map((part) => JSON.stringify(part)).join(' ') : nameOfField(target.within);
}

/** Codegen ends a `fill` at each key such as CapsLock, and so writes a password's first letters too. */
function finalValue(steps: RecordedStep[], index: number): unknown {
  const field = JSON.stringify(steps[index]!.step.fill);
  let { value } = steps[index]!.step;
  for (let at = index + 1; field && at < steps.length; at++) {
    const { step } = steps[at]!;
    if (JSON.stringify(step.fill ?? step.in ?? step.click) !== field || step.press === 'Enter') break;
    value = step.value || value;
  }
  return value;
}

function credentialsIn(url: unknown): [name: string, value: string][] {
  if (typeof url !== 'string' || !URL.canParse(url, 'http://host')) return [];
  const { password, search, hash } = new URL(url, 'http://host');
  const parameters = `${search}${hash}`.split(/[?#&]/).map((part) => part.split(/=(.*)/) as [string, string?]);
  const named = parameters.flatMap(([name, value = '']): [string, string][] =>
    isNamedLikeSecret(name) && value.length >= (/pass|pw/i.test(name) ? 1 : SHORTEST_TOKEN) ? [[name, value]] : [],
  );
  return password ? [['password', password], ...named] : named;
}

/** A secret that is a plain word, such as "admin", counts only where it stands as a field's value. */
function replacer(secrets: Map<string, Secret>): (text: string, key: string) => string {
  const forms = [...secrets]
    .sort(([a], [b]) => b.length - a.length)
    .map(([value, { variable }]) => {
      const inQuery = asLiteral(new URLSearchParams({ _: value }).toString().slice(2));
      const spelled = [...new Set([value, inQuery, JSON.stringify(value).slice(1, -1), escapePattern(value)])];
      const anywhere = `(?:${spelled.map(escapePattern).join('|')})`;
      const isWord = value.length < 6 || /^\p{L}{1,11}$/u.test(value);
      const pattern = isWord ? `(?<=textbox.*: "?)${anywhere}(?="?$)|(?<=[=:])${anywhere}(?=[&#@]|$)` : anywhere;
      return { value, hole: `\${env.${variable}}`, pattern: new RegExp(pattern, 'gm') };
    });
  return (text, key) => {
    if (NOT_TYPED.includes(key)) return text;
    const whole = (key === 'value' || looksSecret(key)) && forms.find(({ value }) => value === text);
    if (whole) return whole.hole;
    // The odd parts are holes that an earlier secret left.
    return forms.reduce(
      (rest, { pattern, hole }) =>
        rest
          .split(/(\$\{env\.E2E_\w+\})/)
          .map((part, index) => (index % 2 ? part : part.replace(pattern, () => hole)))
          .join(''),
      text,
    );
  };
}
