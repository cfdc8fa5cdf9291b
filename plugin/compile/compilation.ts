// What compiling one scenario file keeps track of: the files that it reads, and how much it has made.
import fs from 'node:fs';
import path from 'node:path';
import type { Settings } from '../config/settings';
import { findFile, relativePath } from '../files';
import type { CriteriaFile } from '../format/criteria/read';
import { LimitExceeded, LIMITS } from '../format/limits';
import type { Problem } from '../format/problem';
import type { Path } from '../format/raw';
import { Source } from '../format/source';
import { closest } from '../format/suggest';

export class Compilation {
  readonly sources = new Map<string, Source>();
  readonly specs = new Map<string, CriteriaFile>();
  readonly needs = new Set<string>();
  private steps = 0;
  private characters = 0;

  constructor(readonly settings: Settings) {}

  open(file: string): Source {
    const source = this.sources.get(file) ?? new Source(file, this.settings.rootDir);
    this.sources.set(file, source);
    return source;
  }

  /** The absolute path of a file that `source` names at `at`; reports it where it is missing. */
  find(name: string, source: Source, at: Path, folder = path.dirname(source.absolutePath)): string | undefined {
    const file = findFile(folder, name);
    const relative = relativePath(this.settings.rootDir, file);
    this.needs.add(relative);
    if (fs.existsSync(file)) return file;
    const siblings = namesIn(path.dirname(file));
    const near = closest(path.basename(file), siblings);
    const fix = near ? `Did you mean \`${near}\`?` : 'A path is relative to the file that names it.';
    source.report(at, { code: 'missing_file', message: `there is no file ${relative}`, fix });
    return undefined;
  }

  countStep(inScenario: number): void {
    if (inScenario > LIMITS.stepsInScenario) {
      throw new LimitExceeded(`with its flows, the scenario has more than ${LIMITS.stepsInScenario} steps`);
    }
    if (++this.steps > LIMITS.stepsInFile) {
      throw new LimitExceeded(`with its flows and examples, the file has more than ${LIMITS.stepsInFile} steps`);
    }
  }

  readonly countCharacters = (count: number): void => {
    this.characters += count;
    if (this.characters > LIMITS.substitutedCharacters) {
      throw new LimitExceeded(
        `examples and flow parameters expand to more than ${LIMITS.substitutedCharacters} characters`,
      );
    }
  };

  /** In reading order. */
  problems(): Problem[] {
    return [...this.sources.values()].flatMap(({ problems }) =>
      problems.toSorted((a, b) => a.line - b.line || a.column - b.column),
    );
  }
}

function namesIn(folder: string): string[] {
  try {
    return fs.readdirSync(folder);
  } catch {
    return [];
  }
}
