// Android with Views: the activities of the manifest, fragments, and the destinations of navigation graphs.
import { attribute, callsIn, has, type Code } from '../code/code';
import type { Codebase } from '../code/codebase';
import { pageAt, signAt, type FoundPage, type Reader, type Sighting } from './reader';
import { concreteClasses } from './subclasses';

const MANIFEST = /(^|\/)AndroidManifest\.xml$/;

export const androidViews: Reader = {
  framework: 'Android',
  platform: 'android',
  sign: ({ codebase }) => signAt(codebase.filesLike(MANIFEST)[0], 'has a manifest'),
  read({ codebase }) {
    const graphs = codebase.filesLike(/(^|\/)navigation\/[^/]+\.xml$/).flatMap(callsIn);
    const inXml = new Set(codebase.all('call', 'xml').map(simpleName));
    const fragments = concreteClasses(codebase, ['kotlin', 'java'], /Fragment(Compat)?$/, inXml);
    return [
      ...codebase.filesLike(MANIFEST).flatMap((manifest) => activities(codebase, manifest)),
      ...fragments.map((type) => ({ page: pageOf(codebase, type) })),
      ...graphs.flatMap((element) => destinations(codebase, element)),
    ];
  },
};

function activities(codebase: Codebase, manifest: Code): Sighting[] {
  return callsIn(manifest).flatMap((element) => {
    if (!/^activity(-alias)?$/.test(element.name) || attribute(element, 'tools:node') === 'remove') return [];
    // One without source is a library's.
    const type = codebase.classNamed(simpleName(element), element);
    if (!type || has(type, 'abstract')) return [];
    const page = pageAt(type, 'activity');
    const filters = element.parts.filter(({ name }) => name === 'intent-filter').map(callsIn);
    const launch = filters.flat().some((one) => attribute(one, 'android:name')?.endsWith('.category.LAUNCHER'));
    return [{ page, launch }, ...filters.flatMap(linksOf).map((route) => ({ page, route }))];
  });
}

/** The addresses that an intent filter opens from a browser. */
function linksOf(filter: Code[]) {
  if (!filter.some((one) => attribute(one, 'android:name')?.endsWith('.BROWSABLE'))) return [];
  const all = (...labels: string[]) => {
    const values = filter.flatMap((one) => attribute(one, ...labels.map((label) => `android:${label}`)) ?? []);
    return values.length > 0 ? [...new Set(values)] : [''];
  };
  return all('scheme')
    .filter((scheme) => !/^(content|file|)$/.test(scheme))
    .flatMap((scheme) => all('host').map((host) => `${scheme}://${host}`))
    .flatMap((origin) =>
      all('path', 'pathPrefix', 'pathPattern').map((path) => ({ path: origin + path, at: filter[0]! })),
    );
}

function destinations(codebase: Codebase, element: Code): Sighting[] {
  if (!/^(fragment|dialog|activity)$/.test(element.name)) return [];
  const type = codebase.classNamed(simpleName(element), element);
  const page = type && pageOf(codebase, type);
  const id = attribute(element, 'android:id')?.replace(/^.*\//, '');
  const links = element.parts.flatMap((at) => (at.name === 'deepLink' ? { path: attribute(at, 'app:uri'), at } : []));
  return [{ path: id, at: element }, ...links].flatMap(({ path, at }) => (path ? { route: { path, at }, page } : []));
}

function pageOf(codebase: Codebase, type: Code): FoundPage {
  const ancestry = codebase.ancestry(type).join(' ');
  return pageAt(
    type,
    /DialogFragment\b/.test(ancestry) ? 'dialog' : /Activity\b/.test(ancestry) ? 'activity' : 'fragment',
  );
}

function simpleName(element: Code): string {
  return attribute(element, 'android:targetActivity', 'android:name', 'class')?.split(/[.$]/).at(-1) ?? '';
}
