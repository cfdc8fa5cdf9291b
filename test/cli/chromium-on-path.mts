// The sandbox has no browser of Playwright's, and none on its PATH.
import fs from 'node:fs';
import path from 'node:path';
import { sandboxEnv } from '../support/sandbox.mjs';

/** Variables under which the tests' browser is the `chromium` on PATH. */
export function withChromiumOnPath({ sandbox }) {
  const { PATH, PROVEWRIGHT_CHROMIUM } = sandboxEnv(sandbox);
  const folder = fs.mkdtempSync(path.join(sandbox, 'browser'));
  fs.writeFileSync(path.join(folder, 'chromium'), `#!/bin/sh\nexec '${PROVEWRIGHT_CHROMIUM}' "$@"\n`, { mode: 0o755 });
  return { PATH: PATH + path.delimiter + folder };
}
