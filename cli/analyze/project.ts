// A project as the readers see it: its files, its code, and which packages each part of it uses.
import fs from 'node:fs';
import path from 'node:path';
import type { Analysis, Place } from './analysis';
import { labelled, within, type Code } from './code/code';
import { Codebase } from './code/codebase';
import { DEEPEST, TooDeep } from './code/lowering';
import { foldersAbove } from './code/modules';
import { languageOf, readCode } from './code/read-code';
import { listFiles } from './files';

const MEGABYTE = 1024 * 1024;
/** In megabytes: an Xcode project, or a catalogue of every language's strings. */
export const LARGEST_DATA = 20;
/** On average. Longer lines are a minifier's. */
const LONGEST_LINES = 400;
const NOT_THE_PRODUCT =
  /\.(test|spec|cy|stories|d|min)\.[cm]?[jt]sx?$|(_test|\.g|\.gr|\.freezed|\.mocks)\.dart$|\.kts$/;
const DATA = /\.(xml|json)$/;
const DATA_THAT_MATTERS =
  /(^|\/)(AndroidManifest\.xml|(layout[\w-]*|navigation|menu|values)\/[^/]+\.xml|(package|app|[jt]sconfig[\w.]*)\.json)$/;

export class Project {
  codebase!: Codebase;
  readonly files: string[];
  readonly skipped: Analysis['skipped'];
  readonly read = { files: 0, lines: 0 };
  /** Each mention of an npm package: as a dependency, and then in an import. */
  private readonly mentions: { name: string; at: Code }[] = [];

  private constructor(readonly root: string) {
    ({ files: this.files, skipped: this.skipped } = listFiles(root));
  }

  static async open(root: string, progress?: (done: number, all: number) => void): Promise<Project> {
    const project = new Project(root);
    const sources = project.files.filter(
      (file) => languageOf(file) && !NOT_THE_PRODUCT.test(file) && (!DATA.test(file) || DATA_THAT_MATTERS.test(file)),
    );
    const code: Code[] = [];
    for (const [done, file] of sources.entries()) {
      progress?.(done, sources.length);
      const parsed = await project.parse(file);
      if (parsed) code.push(parsed);
    }
    const dependencies = code.filter(({ name }) => /(^|\/)package\.json$/.test(name)).flatMap(dependenciesOf);
    project.codebase = new Codebase(code, new Set(dependencies.map(({ label }) => label!)));
    for (const at of dependencies) project.mentions.push({ name: at.label!, at });
    for (const at of project.codebase.all('module', 'script')) project.mentions.push({ name: at.name, at });
    return project;
  }

  /** A file's text. One that is too large or cannot be read is noted as skipped. */
  text(file: string, megabytes = 1): string | undefined {
    try {
      const full = path.join(this.root, file);
      if (fs.statSync(full).size > megabytes * MEGABYTE) return this.skip(file, `larger than ${megabytes} MB`);
      return new TextDecoder().decode(fs.readFileSync(full)).replace(/\r\n?/g, '\n');
    } catch (error) {
      return this.skip(file, (error as Error).message);
    }
  }

  /** What the pattern's first group catches, in the files of such a name. For build settings, which we do not parse. */
  search(name: RegExp, pattern: RegExp): (Place & { found: string })[] {
    return this.files
      .filter((file) => name.test(file))
      .flatMap((file) =>
        (this.text(file, LARGEST_DATA) ?? '').split('\n').flatMap((text, index) => {
          const found = pattern.exec(text)?.[1];
          return found === undefined ? [] : { file, line: index + 1, found };
        }),
      );
  }

  /** Where an npm package is first mentioned, and the folders of the packages that mention it. */
  using(name: RegExp) {
    const mentions = this.mentions.filter((mention) => name.test(mention.name));
    const folders = new Set(mentions.map(({ at }) => this.packageOf(at.file.path)));
    const covers = ({ file }: Code) => foldersAbove(file.path).some((folder) => folders.has(folder));
    return { first: mentions[0], folders: [...folders], covers };
  }

  private packageOf(file: string): string {
    return foldersAbove(file).find((one) => this.codebase.files.has(path.posix.join(one, 'package.json'))) ?? '.';
  }

  private async parse(file: string): Promise<Code | undefined> {
    const text = this.text(file);
    if (text === undefined) return undefined;
    if (text.includes('\0')) return this.skip(file, 'not UTF-8 text');
    const lines = text.split('\n').length;
    if (text.length > 20_000 && text.length / lines > LONGEST_LINES) return this.skip(file, 'minified');
    try {
      const code = await readCode(file, text);
      this.read.files++;
      this.read.lines += lines;
      return code;
    } catch (error) {
      if (error instanceof TooDeep) return this.skip(file, `nested more than ${DEEPEST} deep`);
      throw error;
    }
  }

  private skip(file: string, reason: string): undefined {
    if (!this.skipped.some((one) => one.file === file)) this.skipped.push({ file, reason });
    return undefined;
  }
}

export function placeOf({ file, line }: Code): Place {
  return { file: file.path, line };
}

/** The object that a JSON file holds. */
export function jsonOf(file: Code | undefined): Code | undefined {
  return within(file).find(({ kind }) => kind === 'map');
}

function dependenciesOf(manifest: Code): Code[] {
  const lists = ['dependencies', 'devDependencies'].map((key) => labelled(jsonOf(manifest), key));
  // A package of the same workspace is the project's own code.
  return lists
    .flatMap((list) => list?.parts ?? [])
    .filter(({ label, name }) => label && !name.startsWith('workspace:'));
}
