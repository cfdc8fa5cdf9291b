// Next.js: the `app` and `pages` folders.
import path from 'node:path/posix';
import { within } from '../code/code';
import { Reading } from '../code/reading';
import type { Project } from '../project';
import { componentIn } from './component';
import { endpoints, isExported, pathOfFile, routeFiles, type RouteFile } from './file-routes';
import { joinPaths, packageSign, type Reader, type Sighting } from './reader';

const PACKAGE = /^next($|\/)/;

export const next: Reader = {
  framework: 'Next.js',
  platform: 'web',
  sign: (project) => packageSign(project, PACKAGE),
  read: (project) => project.using(PACKAGE).folders.flatMap((folder) => readApp(project, folder)),
};

function readApp(project: Project, folder: string): Sighting[] {
  const reading = new Reading(project.codebase);
  const config = ['js', 'mjs', 'ts', 'cjs'].flatMap((ending) =>
    within(project.codebase.files.get(path.join(folder, `next.config.${ending}`))),
  );
  const setting = (name: string) => config.find(({ label }) => label === name);
  const base = reading.text(setting('basePath'))?.replace(/\{\w+\}/g, '') ?? '';
  const endings = reading.items(setting('pageExtensions')).flatMap((one) => reading.text(one) ?? []);
  const inFolder = (name: string) =>
    routeFiles(project, [folder], [name, `src/${name}`]).flatMap((found) => withEnding(found, endings));

  const page = ({ file }: RouteFile, address: string): Sighting => ({
    route: { path: joinPaths(base, address), at: file },
    page: componentIn(reading, file, 'page'),
    launch: address === '/',
  });
  const ofApp = inFolder('app').flatMap((found): Sighting[] => {
    const folders = found.stem.split('/');
    const name = folders.pop();
    // A private folder is no route, and an intercepting one shows a route that another file declares.
    if (folders.some((one) => /^(_|\(\.+\))/.test(one))) return [];
    const isSlot = (one: string) => one.startsWith('@');
    const address = pathOfFile(`${folders.filter((one) => !isSlot(one)).join('/')}/`).replace(/%5F/gi, '_');
    if (name === 'page') return [page(found, address)];
    if (name !== 'route') return [];
    const methods = endpoints(found.file, joinPaths(base, address));
    return methods.length > 0
      ? methods
      : [{ route: { path: joinPaths(base, address), method: 'ALL', at: found.file } }];
  });
  const ofPages = inFolder('pages').flatMap((found): Sighting[] => {
    const { file, stem } = found;
    if (/^_(app|document|error)$|(^|\/)_(middleware|meta)$/.test(stem)) return [];
    if (!isExported(file, 'default') && !/\.mdx?$/.test(file.name)) return [];
    if (!stem.startsWith('api/')) return [page(found, pathOfFile(stem))];
    return [{ route: { path: joinPaths(base, pathOfFile(stem)), method: 'ALL', at: file } }];
  });
  return [...ofApp, ...ofPages];
}

/** `pageExtensions` may ask for an ending such as `page.tsx`, which is no part of the path. */
function withEnding({ file, stem }: RouteFile, endings: string[]): RouteFile[] {
  if (endings.length === 0) return file.name.endsWith('.md') ? [] : [{ file, stem }];
  const ending = endings.find((one) => file.name.endsWith(`.${one}`));
  return ending ? [{ file, stem: (stem + path.extname(file.name)).slice(0, -ending.length - 1) }] : [];
}
