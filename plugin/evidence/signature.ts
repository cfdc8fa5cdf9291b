// Names for requests and errors that stay the same from run to run.
import type { Party } from './evidence';

/** In a step's title: its target may come to find another element, and still not fail. */
export const BY_POSITION = /\((last|nth -?\d+)\)|\.(first|last|nth)\(/;

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\]|0\.0\.0\.0)$/;

/** `/orders/17` as `/orders/:id`, and `/main.3f9a1c.js` as `/main.:id.js`. */
export function pathPattern(path: string): string {
  return path
    .replace(/(?<=\/)(?:\d+|[^/.]*\d[^/.]*\d[^/.]*)(?=\/|$)|(?<=[.-])(?=\w*\d)[\w]{6,}(?=\.\w+$)/g, ':id')
    .slice(0, 200);
}

/** The path, with the route of an app that keeps it in the hash. Never the query, which may hold a token. */
export function routeOf(url: string): string {
  if (!URL.canParse(url)) return '';
  const { protocol, pathname, hash } = new URL(url);
  if (!/^(https?|file):$/.test(protocol)) return url.slice(0, 40);
  return pathname + (/^#!?\/[^?]/.test(hash) ? hash.split('?')[0] : '');
}

export function messagePattern(message: string): string {
  return withoutNumbers((message.trim().split('\n')[0] ?? '').slice(0, 1000).replace(/https?:\/\/\S+/g, 'URL')).slice(
    0,
    160,
  );
}

/** Counts, ids and timestamps as `#`. */
export function withoutNumbers(text: string): string {
  return text.replace(/[\w.-]+/g, (word) => (/\d/.test(word) ? '#' : word));
}

export function withoutQueries(text: string): string {
  return text.replace(/(https?:\/\/)(?:[^\s/@]+@)?([^\s?#"']+)(?:[?#][^\s"')]*)?/g, '$1$2');
}

export function partyOf(url: string, ownOrigins: ReadonlySet<string>): Party {
  if (!/^https?:/.test(url) || !URL.canParse(url)) return 'own';
  const { origin, hostname } = new URL(url);
  if (ownOrigins.has(origin)) return 'own';
  if (LOOPBACK.test(hostname)) return 'local';
  // api.shop.example belongs to www.shop.example. In doubt a host counts as the product's, which blames no one else.
  const site = (host: string) => (/^[\d.]+$/.test(host) ? host : host.split('.').slice(-2).join('.'));
  return [...ownOrigins].some((own) => site(new URL(own).hostname) === site(hostname)) ? 'own' : 'third';
}
