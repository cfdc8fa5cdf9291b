// The HTTP requests that an app makes, also through helpers of its own.
import { callsIn, dotted, enclosing, has, labelled, resultsOf, unlabelled, within, type Code } from './code/code';
import type { Codebase } from './code/codebase';
import { firstOf, Reading } from './code/reading';
import { usesOf } from './code/uses';

export interface FoundCall {
  at: Code;
  method?: string;
  url: string;
}

const VERB = /^\$?(get|post|put|patch|delete|del|head)$/i;
/** These take an address, or options with one, and GET unless the options say otherwise. */
const FETCHES = /^(\$?fetch|useFetch|useSWR|ofetch|axios|ky|got|ajax|request|http|service|\w*[aA]pi(Client)?)$/;
const A_CLIENT = /api|axios|http|client|request|agent|dio|fetch|service|instance|network|\b(ky|got|rest)\b|^\$$/i;
/** These make a request's address, and its method is set nearby. */
const ADDRESSES = /^(URLRequest|url|StringRequest|JsonObjectRequest|JsonArrayRequest)$/;

/** `served` are the calls that declare a server's own endpoints, which look the same. */
export function findApiCalls(codebase: Codebase, served: Set<Code>): FoundCall[] {
  return [
    ...requests(codebase, served),
    ...codebase.all('class', 'swift').flatMap((type) => endpointCases(codebase, type)),
  ];
}

function requests(codebase: Codebase, served: Set<Code>): FoundCall[] {
  return codebase.all('call', 'script', 'kotlin', 'java', 'swift', 'dart').flatMap((call): FoundCall[] => {
    if (has(call, 'tag') || served.has(call)) return [];
    const isAnnotation = !!call.parent?.head?.annotations?.includes(call);
    const request = isAnnotation ? annotated(call) : requestOf(codebase, call);
    if (!request?.address) return [];
    const uses = usesOf(codebase, call, (reading) => {
      const text = addressText(reading, request.address!);
      if (isAnnotation || text === undefined) return text;
      // A helper that ends its address with a parameter says too little: its callers say the rest.
      const isOpen =
        reading.unbound.length > 0 &&
        /(^|[^/=]|^[^/]*\/|\/(api|v\d)\/)\{\w+\}$/.test(text.replace(/\?.*|^\w+:\/\//g, ''));
      return !isOpen && !/^\w+:\/\/[^/]*\}$/.test(text) && looksLikeAddress(text, request.isSure) ? text : undefined;
    });
    return uses.map(({ site, reading, answer }) => ({
      at: site,
      url: withoutSecrets(answer),
      method: request.method(reading),
    }));
  });
}

/** Swift apps often list their endpoints as an enum that switches on itself for `path` and for `method`. */
function endpointCases(codebase: Codebase, type: Code): FoundCall[] {
  const [path, method] = ['path', 'method'].map(
    (name) => type.head?.scope?.get(name)?.[0] ?? type.head?.scope?.get('httpMethod')?.[0],
  );
  if (path?.name !== 'path' || !method) return [];
  const reading = new Reading(codebase);
  const casesOf = (property: Code) => within(property).filter(({ kind }) => kind === 'case');
  return casesOf(path).flatMap((at) => {
    const url = reading.text(resultsOf(at).at(-1));
    const name = within(at.key).find(({ kind }) => kind === 'name')?.name;
    const same = casesOf(method).find(({ key }) => !key || within(key).some((one) => one.name === name));
    return url ? { at, url: withoutSecrets(url), method: verbOf(reading, same ? resultsOf(same).at(-1) : method) } : [];
  });
}

interface Request {
  address: Code | undefined;
  /** Whatever text it is given is an address. */
  isSure?: boolean;
  method(reading: Reading): string | undefined;
}

/** Retrofit and its like. */
function annotated(call: Code): Request | undefined {
  if (
    !/^(GET|POST|PUT|PATCH|DELETE|HEAD|HTTP|Get|Post|Put|Patch|Delete)$/.test(call.name) ||
    call.file.language === 'script'
  )
    return undefined;
  const method = (reading: Reading) => (reading.text(labelled(call, 'method')) ?? call.name).toUpperCase();
  return { address: labelled(call, 'path', 'value') ?? unlabelled(call)[0], method };
}

function requestOf(codebase: Codebase, call: Code): Request | undefined {
  const { name, on, parts, file } = call;
  const address = labelled(call, 'url', 'path', 'endpoint', 'urlString') ?? unlabelled(call)[0];
  const given = (reading: Reading) =>
    labelled(call, 'method', 'httpMethod') ??
    firstOf(
      parts,
      (part) => reading.member(part, 'method') ?? (name === 'ajax' ? reading.member(part, 'type') : undefined),
    );
  const method = (reading: Reading) => (given(reading) ? verbOf(reading, given(reading)) : 'GET');
  if (
    VERB.test(name) &&
    on &&
    A_CLIENT.test(dotted(on).split('.').slice(-2).join('.')) &&
    !/headers|params|query|cache|cookies/i.test(on.name)
  ) {
    return {
      address,
      isSure: /api|axios|http|dio|\bky\b/i.test(`${on.name} ${dotted(new Reading(codebase).value(on))}`),
      method: () => name.replace('$', '').replace(/^del$/, 'delete').toUpperCase(),
    };
  }
  if (FETCHES.test(name) && file.language === 'script') return { address, method };
  if (file.language === 'script') return undefined;
  if (
    /^(request|\w*Endpoint|Request)$/.test(name) &&
    (labelled(call, 'method', 'httpMethod', 'path') || on?.name === 'AF')
  )
    return { address, method, isSure: true };
  if (!ADDRESSES.test(name)) return undefined;
  const nearby = (reading: Reading) => {
    const around = within(
      enclosing(call, ({ kind }) => kind === 'function') ?? enclosing(call, ({ kind }) => kind === 'variable'),
    );
    const set = around.find((one) => one.kind === 'assign' && one.on?.name === 'httpMethod');
    if (set) return verbOf(reading, set.parts[0]);
    const verbs = around.filter(
      (one) =>
        one.on &&
        /^(post|put|patch|delete)$/i.test(one.name) &&
        (callsIn(one).includes(call) || within(call).includes(one) || /method/i.test(one.on.name)),
    );
    return verbs[0]?.name.toUpperCase() ?? 'GET';
  };
  return {
    address: name.startsWith('Json') || name === 'StringRequest' ? (parts[1] ?? address) : address,
    method: nearby,
  };
}

function addressText(reading: Reading, address: Code): string | undefined {
  const found = reading.value(address);
  if (found.kind === 'map') return reading.text(reading.member(found, 'url'));
  if (found.kind !== 'call' || !found.on) return reading.text(found);
  const [first, second] = found.parts.map((part) => reading.text(part));
  if (/^https?$/.test(found.name)) return `${found.name}://${first ?? '{host}'}/${(second ?? '').replace(/^\//, '')}`;
  if (/^appending(PathComponent)?$/.test(found.name) && first)
    return `${reading.text(found.on) ?? '{base}'}/${first.replace(/^\//, '')}`;
  return reading.text(found);
}

function verbOf(reading: Reading, code: Code | undefined): string | undefined {
  const found = code && reading.value(code);
  const word = reading.text(found) ?? (found?.name === 'rawValue' && found.on ? reading.value(found.on) : found)?.name;
  return word && VERB.test(word) ? word.toUpperCase() : undefined;
}

function looksLikeAddress(text: string, isSure = false): boolean {
  const known = text.replace(/\{\w+\}/g, '');
  return (
    !/\s|^(data|blob|file):|^\.\.?\//.test(known.split('?')[0]!) && /\w/.test(known) && (isSure || known.includes('/'))
  );
}

/** A key may be written into an address: as its user, in its query, or as a long and random part of its path. */
export function withoutSecrets(url: string): string {
  return url
    .replace(/\/\/[^/]*@/, '//')
    .replace(/[?#].*/s, '')
    .replace(/(?=[\w:-]*\d)(?=[\w:-]*[a-z])[\w:-]{20,}(?![\w:-]*[.}])/gi, (part) =>
      /^[a-z]+\d?([-_][a-z]+\d?)+$/.test(part) ? part : '[secret]',
    );
}
