// The variables that put a probe into a Node program.
import { preloading } from './link';

export const PROBE = 'PROVEWRIGHT_COVERAGE';

export interface ProbeSettings {
  folder: string;
  /** The case that the program runs for. A server serves many tests, and is told whose turn it was. */
  owner?: string;
}

export function probeEnvironment(settings: ProbeSettings, nodeOptions?: string): Record<string, string> {
  return {
    [PROBE]: JSON.stringify(settings),
    NODE_OPTIONS: preloading(require.resolve('./node-probe'), nodeOptions),
    // Code from the cache has no counters.
    NODE_DISABLE_COMPILE_CACHE: '1',
  };
}
