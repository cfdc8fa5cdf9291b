// URLs as scenarios write them.
import { isMatch, type Match } from '../../format/pattern';
import { StepError } from '../../steps/step-error';

export function resolveUrl(url: string, baseURL: string | undefined): URL {
  if (URL.canParse(url, baseURL)) return new URL(url, baseURL);
  if (baseURL) throw new StepError('invalid', `${JSON.stringify(url)} is not a URL`);
  throw new StepError('missing_setting', `${url} is relative, and the Playwright config has no \`use.baseURL\``);
}

/** Compares only the parts that are written: a bare path ignores query and hash. */
export function urlMatches(expected: Match, actual: string, baseURL: string | undefined): boolean {
  const current = new URL(actual);
  if (typeof expected !== 'string') {
    const local = current.pathname + current.search + current.hash;
    return [actual, local, current.pathname].some((form) => isMatch(expected, form) || isMatch(expected, decode(form)));
  }
  if (!URL.canParse(expected, baseURL ?? actual)) return false;
  const wanted = new URL(expected, baseURL ?? actual);
  const same = (part: 'pathname' | 'hash') => decode(wanted[part]) === decode(current[part]);
  return (
    (!URL.canParse(expected) || wanted.origin === current.origin) &&
    (/^[#?]/.test(expected) || same('pathname')) &&
    (!/^[^#]*\?/.test(expected) || sortedQuery(wanted) === sortedQuery(current)) &&
    (!expected.includes('#') || same('hash'))
  );
}

function sortedQuery({ search }: URL): string {
  const query = new URLSearchParams(search);
  query.sort();
  return query.toString();
}

function decode(part: string): string {
  try {
    return decodeURI(part).normalize('NFC');
  } catch {
    return part;
  }
}
