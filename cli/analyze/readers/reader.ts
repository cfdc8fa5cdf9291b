// What a framework's reader is. To add a framework, write one and list it in index.ts.
import type { Page, Place, Platform } from '../analysis';
import type { Code } from '../code/code';
import { placeOf, type Project } from '../project';

export interface Reader {
  framework: string;
  platform: Platform;
  /** What shows that the project uses the framework, if anything does. */
  sign(project: Project): Sign | undefined;
  read(project: Project): Sighting[];
}

export type Sign = Place & { sign: string };

/** A page, a route, or a route to a page. The same one may be sighted many times. */
export interface Sighting {
  page?: FoundPage;
  route?: { path: string; method?: string; at: Code };
  launch?: boolean;
}

export interface FoundPage {
  name: string;
  kind: Page['kind'];
  /** Its declaration. */
  at: Code;
}

export function pageAt(at: Code, kind: Page['kind'] = 'screen'): FoundPage {
  return { name: at.name, kind, at };
}

export function signAt(at: Code | undefined, sign: string): Sign | undefined {
  return at && { ...placeOf(at), sign };
}

export function packageSign(project: Project, name: RegExp): Sign | undefined {
  const { first } = project.using(name);
  return signAt(first?.at, `uses ${first?.name}`);
}

/** One path from several, with single slashes and none at the end. */
export function joinPaths(...parts: string[]): string {
  return `/${parts.join('/').split('/').filter(Boolean).join('/')}`;
}
