// Which links a crawl follows, and which of them lead to the same kind of page. Pure.
import { isNamedLikeSecret } from '../../plugin/evidence/redact';
import { pathPattern } from '../../plugin/evidence/signature';
import { dangerOf, dangerOfLink } from '../browse/unsafe';

export interface Link {
  href: string;
  /** Its text, label and title, and those of its pictures. */
  names: string[];
  /** Its id and classes, and those of its icons. */
  markup: string;
  /** It asks first, or a script sends it with another method than GET. */
  acts: boolean;
  downloads: boolean;
}

export interface Judged {
  /** The path, query and route. */
  path: string;
  /** Why it is not followed. */
  reason?: string;
}

const FILE =
  /\.(pdf|zip|gz|tgz|tar|7z|rar|dmg|exe|msi|apk|iso|csv|xlsx?|docx?|pptx?|png|jpe?g|gif|webp|svg|ico|mp[34]|webm|mov|wav|css|json|xml|rss|txt|ics|woff2?)$/i;

/** Verbs that small apps put behind a plain link, as in `/todos/3/toggle`, `/cart/clear` and `?action=approve`. */
const CHANGES =
  /(?:\/[^/]+\/|[?&](?:action|do|op|cmd)=)(?:toggle|clear|empty|reset|cancel|approve|reject|ban|block|disable|enable|publish|unpublish|restore|like|vote|upvote|follow|unfollow|mark[-_][\w-]+)(?=[/?&]|$)|\/\d+\/(?:done|complete|archive|close|accept)(?=[/?]|$)|\badd[-_]?to[-_]?cart\b|\/cart\/add\b/i;

/** Those that stay in the origin, each once. */
export function judgeLinks(links: Link[], origin: string): Judged[] {
  const byPath = new Map<string, { url: URL; links: Link[] }>();
  for (const link of links) {
    const url = URL.canParse(link.href) ? new URL(link.href) : undefined;
    if (url?.origin !== origin || url.protocol === 'blob:' || url.pathname.startsWith('//')) continue;
    const path = pathOf(url);
    (byPath.get(path) ?? byPath.set(path, { url, links: [] }).get(path)!).links.push(link);
  }
  return [...byPath].map(([path, { url, links: same }]) => {
    // "Sign out" often leads to the sign-in page, which a link with a harmless name may lead to as well.
    const isVouchedFor = same.some((link) => !againstLink(link) && link.names.some((name) => /\p{L}{2}/u.test(name)));
    const reason = againstUrl(url) ?? (isVouchedFor ? undefined : same.map(againstLink).find(Boolean));
    return { path, reason };
  });
}

export function isFile({ pathname }: URL): boolean {
  return FILE.test(pathname);
}

/** Only a hash that is an app's route makes another page. */
export function pathOf({ pathname, search, hash }: URL): string {
  return pathname + search + (/^#!?\//.test(hash) ? hash : '');
}

/** The same for `/item/1` and `/item/2`, and for `?page=2` and `?page=3`. */
export function kindOf(path: string): string {
  return path
    .split('#')
    .map((part) => {
      const [route = '', query] = part.split('?');
      const general = route.replace(/(?<=.\/)\d+(?=\.\w+$)|(?<=\p{L}[-_])\d+(?=\.\w+$|\/|$)/gu, ':id');
      const segments = general.split('/').map((name) => (name.includes('%') ? name : pathPattern(`/${name}`).slice(1)));
      const parameters = [...new URLSearchParams(query)]
        .filter(([name]) => !name.startsWith('utm_'))
        .map(([name, value]) => `${name}=${/\d/.test(value) ? ':id' : value}`);
      return [segments.join('/').replace(/(?<=.)\/$/, ''), ...new Set(parameters.sort())].join('?');
    })
    .join('#');
}

export function againstUrl(url: URL): string | undefined {
  const danger = dangerOfLink([], new URL(pathOf(url), url));
  if (danger) return `unsafe: ${danger.replace('_', ' ')}`;
  if (CHANGES.test(pathOf(url))) return 'unsafe: it changes something';
  const names = [...url.searchParams].filter(([, value]) => value.length >= 8).map(([name]) => name);
  if (names.some((name) => isNamedLikeSecret(name) || /csrf|nonce|sess/i.test(name))) return 'unsafe: it holds a token';
  return isFile(url) ? 'a file' : undefined;
}

function againstLink({ names, markup, acts, downloads }: Link): string | undefined {
  const byMarkup = dangerOf(markup);
  const danger = dangerOfLink(names) ?? (byMarkup === 'sign_out' || byMarkup === 'delete' ? byMarkup : undefined);
  if (danger) return `unsafe: ${danger.replace('_', ' ')}`;
  return acts ? 'unsafe: it changes something' : downloads ? 'a file' : undefined;
}
