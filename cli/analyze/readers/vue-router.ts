// Vue Router: route objects, and the `pages` folder of Nuxt and of file-based routing.
import type { Code } from '../code/code';
import { Reading } from '../code/reading';
import { componentIn } from './component';
import { pathOfFile, routeFiles } from './file-routes';
import { packageSign, type Reader } from './reader';
import { routeObject, walkRoutes, type RouteNode } from './route-tree';

const PACKAGE = /^(vue-router|nuxt3?|@ionic\/vue-router)$/;
const ROUTES_BY_FILE = /^(nuxt3?|unplugin-vue-router|vite-plugin-pages|vue-router\/auto-routes)$/;

export const vueRouter: Reader = {
  framework: 'Vue Router',
  platform: 'web',
  sign: (project) => packageSign(project, PACKAGE),
  read(project) {
    const { codebase } = project;
    const { covers } = project.using(PACKAGE);
    const declared = new Map<Code, RouteNode[]>();
    for (const map of codebase.all('map', 'script')) {
      const node = routeObject(codebase, map);
      if (node && covers(map)) declared.set(map, [node]);
    }
    const files = routeFiles(project, project.using(ROUTES_BY_FILE).folders, ['pages', 'app/pages', 'src/pages']);
    const stems = new Set(files.map(({ stem }) => stem));
    const byFile = files
      // Beside a folder with an index, a file of the same name is that folder's layout.
      .filter(({ file, stem }) => file.name.endsWith('.vue') && !stems.has(`${stem}/index`))
      .map(({ file, stem }) => ({
        route: { path: pathOfFile(stem), at: file },
        page: componentIn(new Reading(codebase), file, 'page'),
        launch: stem === 'index',
      }));
    return [...walkRoutes(declared), ...byFile];
  },
};
