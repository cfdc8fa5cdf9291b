// A git worktree in a temporary folder, where all editing and testing happens. Only `publish` reaches the user.
import fs from 'node:fs';
import path from 'node:path';
import { parseEnv } from 'node:util';
import { likelySecrets } from '../../plugin/drivers/exec/environment';
import { makeTempFolder, removeFolder } from '../../plugin/drivers/exec/watchdog';
import { isInside, readIfPresent, relativePath } from '../../plugin/files';
import { shownPath, type ProjectPlace } from '../project/locate';
import { UserError } from '../user-error';
import { BRANCH_PREFIX, findCheckout, lastLoopBranch, requireClean, type Checkout } from './checkout';
import { environmentWithoutGit, git, tryGit } from '../git';
import { makePrivateRepository } from './private-repository';
import { claimProject, newRunId, runFolder } from './runs';
import { ALWAYS_BROUGHT, OUTPUTS, Supplies } from './supplies';

export interface CopyOptions {
  /** Start from the last loop branch, merged with what the user has committed since. */
  resume?: boolean;
  /** Absolute paths of files or folders that are copied in as they lie, committed or not. */
  takeAlong?: string[];
}

/** Meanwhile `process.env` is the copy's. The copy is removed afterwards, by the watchdog if we are killed. */
export async function withWorkingCopy<T>(
  place: ProjectPlace,
  options: CopyOptions,
  work: (copy: WorkingCopy) => Promise<T>,
): Promise<T> {
  const checkout = findCheckout(place.rootDir);
  const taken = (options.takeAlong ?? []).map((file) => relativePath(checkout.top, fs.realpathSync.native(file)));
  requireClean(checkout, taken);
  const folder = makeTempFolder('loop');
  const release = claimProject(place.rootDir, folder);
  const before = { ...process.env };
  process.stderr.write('Making a working copy\n');
  try {
    const copy = new WorkingCopy(place, checkout, folder, options.resume ? lastLoopBranch(checkout.top) : undefined);
    for (const name of taken) {
      if (name.startsWith('../')) throw notCommitted(path.join(checkout.top, name), 'is outside the repository');
      fs.cpSync(path.join(checkout.top, name), path.join(copy.top, name), { recursive: true, dereference: true });
    }
    if (copy.place.configFile && !fs.existsSync(copy.place.configFile)) {
      throw notCommitted(place.configFile!, 'is not committed');
    }
    setEnvironment(copy.env);
    return await work(copy);
  } finally {
    setEnvironment(before);
    removeFolder(folder);
    release();
  }
}

export class WorkingCopy {
  readonly runId = newRunId();
  readonly branch = BRANCH_PREFIX + this.runId;
  readonly top: string;
  /** The project, in the copy. */
  readonly place: ProjectPlace;
  /** For this run's reports, in the user's project. Whoever writes there first makes it. */
  readonly runDir: string;
  /** For whatever runs in the copy: no path in it leads back to the checkout. */
  readonly env: NodeJS.ProcessEnv;
  /** What each .env file sets, and the passwords and tokens in that. */
  readonly dotenv: NodeJS.ProcessEnv[];
  readonly secrets: string[];
  readonly supplies: Supplies;
  /** The last commit made with `commit`, or gone back to with `reset`. */
  head: string;
  /** What the branch holds in the user's repository; undefined while there is no branch. */
  published: string | undefined;
  private readonly gitDir: string;

  constructor(
    userPlace: ProjectPlace,
    readonly checkout: Checkout,
    folder: string,
    readonly resumedFrom?: string,
  ) {
    this.gitDir = path.join(folder, 'repository.git');
    this.top = path.join(folder, 'work', path.basename(checkout.top) || 'project');
    this.runDir = runFolder(userPlace.rootDir, this.runId);
    const userRootDir = fs.realpathSync.native(userPlace.rootDir);
    const rootDir = this.inCopy(userRootDir);
    const { configFile, cwd } = userPlace;
    this.place = {
      rootDir,
      cwd: rootDir,
      configFile: configFile && path.join(rootDir, path.basename(configFile)),
    };

    makePrivateRepository(this.gitDir, checkout.top, [...ALWAYS_BROUGHT, ...OUTPUTS]);
    const start = resumedFrom ? git(checkout.top, 'rev-parse', `refs/heads/${resumedFrom}`) : checkout.head;
    git(this.gitDir, '--git-dir=.', 'worktree', 'add', '--quiet', '-b', this.branch, this.top, start);
    if (resumedFrom) this.catchUp(resumedFrom);
    this.head = this.git('rev-parse', 'HEAD');
    this.supplies = new Supplies(checkout.top, this.top, userRootDir);
    this.supplies.restore();
    linkModulesAbove(checkout.top, folder);

    fs.mkdirSync(rootDir, { recursive: true });
    const startedIn = this.inCopy(fs.realpathSync.native(cwd));
    if (isInside(this.top, startedIn) && fs.existsSync(startedIn)) this.place.cwd = startedIn;
    this.env = this.environment();
    this.dotenv = this.supplies.roots
      .filter((name) => /(^|\/)\.env(\.|$)/.test(name))
      .map((name) => parseEnv(readIfPresent(path.join(this.top, name))?.trim() ?? '') as NodeJS.ProcessEnv);
    this.secrets = this.dotenv.flatMap(likelySecrets);
  }

  /** Where a path of the user's checkout is in the copy. */
  inCopy(file: string): string {
    return isInside(this.checkout.top, file) ? path.join(this.top, path.relative(this.checkout.top, file)) : file;
  }

  git(...args: string[]): string {
    return git(this.top, ...args);
  }

  /** Commits these files (from the top), or all that git does not ignore. Undefined where nothing has changed. */
  commit(message: string, files?: string[]): string | undefined {
    if (files) {
      this.git('reset', '--quiet', this.head);
      for (const file of files) tryGit(this.top, 'add', '--all', '--', file);
    } else this.git('add', '--all');
    if (this.git('diff', '--cached', '--name-only') === '') return undefined;
    this.git('commit', '--quiet', '--cleanup=whitespace', '--message', message);
    return (this.head = this.git('rev-parse', 'HEAD'));
  }

  /** Leaves exactly what is in the commit, and the supplies as the user has them. */
  reset(commit = this.head): void {
    this.git('checkout', '--quiet', '--force', '-B', this.branch, commit);
    this.supplies.restore();
    this.head = commit;
  }

  /** Makes the branch in the user's repository, or moves it on, unless it would hold nothing new. */
  publish(): void {
    if (this.head === (this.published ?? this.checkout.head)) return;
    const ref = `refs/heads/${this.branch}`;
    this.git('update-ref', ref, this.head);
    const alone = ['--no-tags', '--no-write-fetch-head', '--no-auto-maintenance', '--no-recurse-submodules'];
    git(
      this.checkout.top,
      '-c',
      'protocol.file.allow=always',
      'fetch',
      '--quiet',
      ...alone,
      this.gitDir,
      `${ref}:${ref}`,
    );
    this.published = this.head;
  }

  private catchUp(branch: string): void {
    const message = `Merge what was committed since ${branch}`;
    if (tryGit(this.top, 'merge', '--quiet', '--ff', '--message', message, this.checkout.head) !== undefined) return;
    throw new UserError({
      code: 'resume_conflict',
      message: `${branch} conflicts with what you have committed since`,
      fix: 'Merge it yourself, or run without --resume.',
    });
  }

  private environment(): NodeJS.ProcessEnv {
    // What only the checkout has, such as an untracked key file, can only be read there.
    const isMovable = (part: string) => fs.existsSync(this.inCopy(part)) || /node_modules.\.bin$/.test(part);
    const moved = (part: string) =>
      path.isAbsolute(part) && !isInside(this.top, part) && isMovable(part) ? this.inCopy(part) : part;
    const entries = Object.entries(environmentWithoutGit()).map(([name, value = '']) => [
      name,
      /^(HOME|USERPROFILE|TMPDIR|TE?MP)$/i.test(name)
        ? value
        : value.split(path.delimiter).map(moved).join(path.delimiter),
    ]);
    return Object.fromEntries(entries) as NodeJS.ProcessEnv;
  }
}

export function setEnvironment(variables: NodeJS.ProcessEnv): void {
  for (const name of Object.keys(process.env)) if (!Object.hasOwn(variables, name)) delete process.env[name];
  Object.assign(process.env, variables);
}

/** Packages may be installed in a folder above the repository. */
function linkModulesAbove(userTop: string, folder: string): void {
  for (let above = userTop; above !== path.dirname(above);) {
    above = path.dirname(above);
    const modules = path.join(above, 'node_modules');
    if (fs.existsSync(modules)) return fs.symlinkSync(modules, path.join(folder, 'node_modules'), 'junction');
  }
}

function notCommitted(file: string, message: string): UserError {
  const fix = 'Commit it: the work starts from the last commit.';
  return new UserError({ code: 'not_committed', file: shownPath(file), message: `this ${message}`, fix });
}
