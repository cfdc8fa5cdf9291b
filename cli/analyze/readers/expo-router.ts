// Expo Router: the `app` folder.
import { Reading } from '../code/reading';
import { componentIn } from './component';
import { endpoints, isExported, pathOfFile, routeFiles } from './file-routes';
import { packageSign, type Reader, type Sighting } from './reader';

const PACKAGE = /^expo-router$/;

export const expoRouter: Reader = {
  framework: 'Expo Router',
  platform: 'react-native',
  sign: (project) => packageSign(project, PACKAGE),
  read: (project) =>
    routeFiles(project, project.using(PACKAGE).folders, ['src/app', 'app']).flatMap(({ file, stem }): Sighting[] => {
      const name = stem.replace(/\.(ios|android|native|web)$/, '');
      if (name.endsWith('+api')) return endpoints(file, pathOfFile(name.replace(/\+api$/, '')));
      if (/(^|\/)(_layout|\+(?!not-found)[\w-]+)$/.test(name) || !isExported(file, 'default')) return [];
      const path = pathOfFile(name);
      const page = componentIn(new Reading(project.codebase), file, 'screen');
      return [{ route: { path, at: file }, page, launch: path === '/' }];
    }),
};
