// Node also looks for packages in the folders above a working copy. We cannot restore those, so a change there counts
// against every later attempt in that copy too.
import path from 'node:path';
import { differing, stampFiles, type Stamps } from './stamps';

const FOLDERS = ['../node_modules', '../../node_modules'];

const firstSeen = new Map<string, Stamps>();

/** Gives a function that lists what has changed, from the top of the copy. */
export function watchPackagesAbove(top: string): () => string[] {
  const stamp = (): Stamps =>
    new Map(
      FOLDERS.flatMap((folder) =>
        [...stampFiles(path.join(top, folder))].map(([name, one]) => [`${folder}/${name}`, one] as const),
      ),
    );
  if (!firstSeen.has(top)) firstSeen.set(top, stamp());
  return () => differing(firstSeen.get(top)!, stamp());
}
