// What `provewright exec` and `verify` need to know of a config, which only Playwright can load.
import fs from 'node:fs';
import type { PlaywrightTestConfig } from '@playwright/test';
import type { ScenarioFolder } from '../compile/find-scenarios';
import type { ProvewrightOptions } from './options';
import { addressesIn, type Addresses } from './own-servers';

/** Names a file to write the facts to. It is in a private folder and is removed at once: they may hold secrets. */
export const FACTS_FILE = 'PROVEWRIGHT_FACTS_FILE';

export interface ConfigFacts {
  options: Pick<
    ProvewrightOptions,
    'envAllowlist' | 'runners' | 'productPaths' | 'verify' | 'vars' | 'lanes' | 'agent'
  >;
  varNames: string[];
  folders: (Omit<ScenarioFolder, 'testIgnore'> & { testIgnore: (string | Pick<RegExp, 'source' | 'flags'>)[] })[];
  /** Not in a stored config. */
  addresses?: Addresses;
  /** As the config left it, which may have read a .env file. */
  env: Record<string, string | undefined>;
}

export function tellFacts(
  given: ProvewrightOptions,
  varNames: string[],
  found: ScenarioFolder[],
  config: PlaywrightTestConfig,
): void {
  const file = process.env[FACTS_FILE];
  if (!file) return;
  const { envAllowlist, runners, productPaths, verify, vars, lanes, agent } = given;
  const folders = found.map(({ testDir, respectGitIgnore, testIgnore }) => ({
    testDir,
    respectGitIgnore,
    testIgnore: testIgnore.map((one) => (typeof one === 'string' ? one : { source: one.source, flags: one.flags })),
  }));
  const options = { envAllowlist, runners, productPaths, verify, vars, lanes, agent };
  fs.writeFileSync(
    file,
    JSON.stringify({
      options,
      varNames,
      folders,
      addresses: addressesIn(config),
      env: process.env,
    } satisfies ConfigFacts),
  );
}
