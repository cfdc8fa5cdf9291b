// The app's name, and its package and bundle ids.
import path from 'node:path';
import type { App, Platform } from './analysis';
import { attribute, callsIn, labelled, within, type Code } from './code/code';
import { Reading } from './code/reading';
import type { Labels } from './labels';
import { jsonOf, placeOf, type Project } from './project';

const GRADLE = /(^|\/)build\.gradle(\.kts)?$/;
const XCODE = /(^|\/)project\.(pbxproj|yml)$|\.xcconfig$/;
const AN_ID = /^[a-z][\w-]*(\.[\w-]+)+$/i;

type Id = App['ids'][number];

export function identify(project: Project, labels: Labels, platform: Platform | 'unknown', given?: string): App {
  const all = platform === 'web' ? [] : [...expoIds(project), ...androidIds(project), ...appleIds(project)];
  const ids = all.filter(
    ({ id, platform: own }, n) => AN_ID.test(id) && n === all.findIndex((one) => one.id === id && one.platform === own),
  );
  const own = ids.filter((one) => one.platform === (platform === 'ios' ? 'ios' : 'android'));
  const likely = own.length > 0 ? own : ids;
  return {
    name: nameOf(project, labels, platform) ?? null,
    id: given ?? likely[0]?.id ?? null,
    ambiguous: !given && likely.length > 1,
    ids,
  };
}

function androidIds(project: Project): Id[] {
  const setting = (name: string) => project.search(GRADLE, new RegExp(`^\\s*${name}\\b[\\s=(]*["']([\\w.]+)["']`));
  const manifests = launchers(project).flatMap((manifest) => {
    const module = manifest.file.path.replace(/(src\/\w+\/)?AndroidManifest\.xml$/, '');
    const found = attribute(callsIn(manifest)[0], 'package');
    return found
      ? { ...placeOf(manifest), found }
      : setting('namespace').filter(({ file }) => file.replace(GRADLE, '$1') === module);
  });
  const declared = [...setting('applicationId'), ...byVariable(project)];
  return (declared.length > 0 ? declared : manifests)
    .sort((a, b) => +!/(^|\/)app\//.test(a.file) - +!/(^|\/)app\//.test(b.file))
    .map(({ found, ...place }) => ({ id: found, platform: 'android', ...place }));
}

/** `applicationId = Config.appId`, where some build file gives that name a literal. */
function byVariable(project: Project) {
  return project
    .search(GRADLE, /^\s*applicationId[\s=]+(?:"\$\{?)?(?:\w+\.)*(\w+)\}?"?\s*$/)
    .flatMap(({ found }) =>
      project.search(
        /\.(gradle|kts|properties|toml)$|(buildSrc|build-logic)\/.*\.kt$/,
        new RegExp(`\\b${found}\\s*[=:]\\s*["']?(\\w+(?:\\.\\w+)+)["',]*\\s*$`),
      ),
    );
}

function appleIds(project: Project): Id[] {
  const setting = (name: string) => project.search(XCODE, new RegExp(`^\\s*${name}\\s*[=:]\\s*"?([^";\\s]+)`));
  const ids = setting('PRODUCT_BUNDLE_IDENTIFIER')
    .filter(({ file }) => !/(^|\/)macos\//.test(file))
    .map(({ found, ...place }): Id => {
      const id = found.replace(/\$[({](\w+)[)}]/g, (whole, name: string) => setting(name)[0]?.found ?? whole);
      return { id, platform: 'ios', ...place };
    });
  // An extension's id is its app's, and more.
  return ids.filter(({ id }) => !/Tests?$/i.test(id) && !ids.some((other) => id.startsWith(`${other.id}.`)));
}

function expoIds(project: Project): Id[] {
  const reading = new Reading(project.codebase);
  return expoConfig(project).flatMap((code) => {
    if (code.label !== 'android' && code.label !== 'ios') return [];
    const id = reading.text(labelled(code, 'package', 'bundleIdentifier'));
    return id ? { id, platform: code.label, ...placeOf(labelled(code, 'package', 'bundleIdentifier')!) } : [];
  });
}

function nameOf(project: Project, labels: Labels, platform: Platform | 'unknown'): string | undefined {
  const { codebase } = project;
  const names = {
    expo: () =>
      labels.said(
        ['displayName', 'name'].flatMap((key) => expoConfig(project).filter(({ label }) => label === key))[0],
      ),
    android: () =>
      launchers(project).map((manifest) =>
        labels.said(
          labelled(
            callsIn(manifest).find(({ name }) => name === 'application'),
            'android:label',
          ),
        ),
      )[0],
    ios() {
      // Each extension has a name too.
      const shown = new Set(
        project.search(XCODE, /INFOPLIST_KEY_CFBundleDisplayName = "?([^";]+)/).map(({ found }) => found),
      );
      return shown.size === 1 ? [...shown][0] : undefined;
    },
    xcode: () =>
      /([^/]+)\.xcodeproj\//.exec(
        shallowest(
          project.files.filter((file) => file.endsWith('.pbxproj')),
          String,
        ) ?? '',
      )?.[1],
    pub: () => shallowest(project.search(/(^|\/)pubspec\.yaml$/, /^name:\s*['"]?(\w+)/), ({ file }) => file)?.found,
    npm: () => attribute(jsonOf(shallowest(codebase.filesLike(/(^|\/)package\.json$/), ({ name }) => name)), 'name'),
  };
  const order = {
    flutter: [names.android, names.pub],
    'react-native': [names.expo, names.android, names.npm],
    android: [names.android],
    ios: [names.ios, names.xcode],
    web: [names.npm],
    unknown: [names.npm],
  }[platform];
  return order.map((name) => name()).find((name) => name && !/[${]/.test(name)) ?? path.basename(project.root);
}

function expoConfig({ codebase }: Project): Code[] {
  return codebase.filesLike(/(^|\/)app\.(json|config\.[jt]s)$/).flatMap((file) => within(file));
}

/** The manifests of apps, as against those of libraries. */
function launchers({ codebase }: Project): Code[] {
  return codebase
    .filesLike(/(^|\/)AndroidManifest\.xml$/)
    .filter((manifest) => callsIn(manifest).some((one) => attribute(one, 'android:name')?.endsWith('.LAUNCHER')))
    .sort((a, b) => +!/(^|\/)app\/src\/main\//.test(a.name) - +!/(^|\/)app\/src\/main\//.test(b.name));
}

function shallowest<Item>(items: Item[], fileOf: (item: Item) => string): Item | undefined {
  return items.toSorted((a, b) => fileOf(a).split('/').length - fileOf(b).split('/').length)[0];
}
