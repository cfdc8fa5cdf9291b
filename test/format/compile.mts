// Compiles scenario text with the built compiler, without a browser.
import { createRequire } from 'node:module';
import { project, REPO } from '../support/index.mts';

export const built = (file) => createRequire(`${REPO}/dist/plugin/`)(`./${file}.js`);

let folder;

export function compile(text, files = {}, name = 'a.scenario.yaml') {
  folder ??= project({}, null);
  folder.write({ [name]: text, ...files });
  const options = { roles: { admin: { storageState: 'admin.json' }, editor: { storageState: 'editor.json' } } };
  return built('compile/compile-file').compileFile(
    folder.path(name),
    { rootDir: folder.dir, options, varNames: ['api'] },
    '',
  );
}

/** One line for each mistake. */
export function mistakes(text, files?) {
  return compile(text, files).problems.map(({ file, line, column, message, fix }) =>
    `${file === 'a.scenario.yaml' ? '' : `${file}:`}${line}:${column} ${message} | ${fix ?? ''}`.trim(),
  );
}

export function steps(text) {
  return `steps:\n${text.replace(/^/gm, '  ')}\n`;
}
