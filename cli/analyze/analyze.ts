// Reads a project without running it: its platform, name, documents, pages, routes, API calls and handlers.
import { stripVTControlCharacters } from 'node:util';
import type { Analysis, Page, Place, Platform, Route } from './analysis';
import { findApiCalls } from './api-calls';
import { enclosing, type Code } from './code/code';
import { append } from './code/codebase';
import { rankDocuments } from './documents';
import { findHandlers } from './handlers';
import { identify } from './identity';
import { Labels } from './labels';
import { placeOf, type Project } from './project';
import { READERS } from './readers';
import type { Reader, Sighting } from './readers/reader';
import { readStrings } from './strings';

export interface AnalyzeOptions {
  platform?: Platform;
  package?: string;
}

type Seen = Sighting & { reader: Reader };

export function analyze(project: Project, options: AnalyzeOptions = {}): Analysis {
  return analyzeWithCode(project, options).analysis;
}

/** Also gives the declaration of each page. */
export function analyzeWithCode(project: Project, options: AnalyzeOptions) {
  const signs = chooseReaders(project, options.platform);
  const seen = signs.flatMap(({ reader }) => reader.read(project).map((sighting) => ({ ...sighting, reader })));
  const platform =
    options.platform ??
    mainPlatform(
      signs.map(({ reader }) => reader),
      seen,
    ) ??
    plainSite(project);
  const pages = pagesOf(seen);
  const labels = new Labels(project.codebase, readStrings(project));
  const served = new Set(seen.flatMap(({ route }) => route?.at ?? []));
  const pageAround = pageFinder(pages);
  const analysis: Analysis = {
    schema: 'provewright.analysis.v1',
    platform,
    frameworks: signs.map(({ reader }) => reader.framework),
    signs: signs.flatMap(({ reader, sign }) => (sign ? { framework: reader.framework, ...sign } : [])),
    app: identify(project, labels, platform, options.package),
    documents: rankDocuments(project.files),
    pages: tidy([...pages.values()]),
    routes: tidy(routesOf(seen)),
    api_calls: tidy(
      findApiCalls(project.codebase, served).map(({ at, method, url }) => ({
        method: method ?? null,
        url,
        ...placeOf(at),
      })),
    ),
    handlers: tidy(
      findHandlers(project.codebase, labels).map(({ at, event, label }) => ({
        event,
        label: label ?? null,
        page: pageAround(at)?.name ?? null,
        ...placeOf(at),
      })),
    ),
    read: project.read,
    skipped: project.skipped,
  };
  // A project's text must not steer the terminal that shows it.
  const clean = JSON.parse(JSON.stringify(analysis), (_, value: unknown) =>
    typeof value === 'string'
      ? stripVTControlCharacters(value)
          .replace(/\p{Cc}/gu, ' ')
          .normalize('NFC')
      : value,
  ) as Analysis;
  return { analysis: clean, pages };
}

function chooseReaders(project: Project, given: Platform | undefined) {
  const all = READERS.map((reader) => ({ reader, sign: reader.sign(project) }));
  const signed = all.filter(({ sign }) => sign);
  const isHosted = signed.some(({ reader }) => reader.platform === 'flutter' || reader.platform === 'react-native');
  const isNative = (platform: Platform | undefined) => platform === 'android' || platform === 'ios';
  // The native half of a Flutter or React Native app only holds it.
  const own = signed.filter(
    ({ reader, sign }) => !(isHosted && isNative(reader.platform) && /(^|\/)(android|ios|macos)\//.test(sign!.file)),
  );
  if (!given) return own;
  const fitting = own.filter(
    ({ reader }) =>
      reader.platform === given || (isNative(given) && !isNative(reader.platform) && reader.platform !== 'web'),
  );
  return fitting.length > 0 ? fitting : all.filter(({ reader }) => reader.platform === given);
}

/** Of an app with a site or a server beside it, the one with the most pages. */
function mainPlatform(readers: Reader[], seen: Seen[]): Platform | undefined {
  const pagesOn = (platform: Platform) =>
    seen.filter(({ page, reader }) => page && reader.platform === platform).length;
  return readers.map(({ platform }) => platform).sort((a, b) => pagesOn(b) - pagesOn(a))[0];
}

function plainSite(project: Project): Platform | 'unknown' {
  const hasPage = project.files.some((file) => /^((public|src|www)\/)?index\.html$/.test(file));
  return hasPage || project.using(/^(react-dom|vue|svelte|@angular\/core)$/).first ? 'web' : 'unknown';
}

function pagesOf(seen: Seen[]): Map<Code, Page> {
  const pages = new Map<Code, Page>();
  for (const { page, route, launch = false, reader } of seen) {
    if (!page) continue;
    const { name, kind, at } = page;
    const known = pages.get(at) ?? { name, kind, framework: reader.framework, routes: [], launch, ...placeOf(at) };
    if (route && !known.routes.includes(route.path)) known.routes.push(route.path);
    pages.set(at, { ...known, launch: known.launch || launch });
  }
  return pages;
}

function routesOf(seen: Seen[]): Route[] {
  return seen.flatMap(({ route, page, reader: { framework } }) =>
    route
      ? { path: route.path, method: route.method ?? null, page: page?.name ?? null, framework, ...placeOf(route.at) }
      : [],
  );
}

/** The page whose declaration holds the code, or else the only one in its file. */
function pageFinder(pages: Map<Code, Page>) {
  const byFile = new Map<string, Page[]>();
  for (const page of pages.values()) append(byFile, page.file, page);
  return (code: Code): Page | undefined => {
    const around = enclosing(code, (one) => pages.has(one));
    const beside = byFile.get(code.file.path);
    return around ? pages.get(around) : beside?.length === 1 ? beside[0] : undefined;
  };
}

/** Each once, in the order of the files. */
function tidy<Item extends Place>(items: Item[]): Item[] {
  const unique = new Map(items.map((item) => [JSON.stringify(item), item]));
  return [...unique.values()].sort((a, b) => (a.file === b.file ? a.line - b.line : a.file < b.file ? -1 : 1));
}
