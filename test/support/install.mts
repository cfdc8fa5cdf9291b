// Vitest's global setup: one sandbox for the whole run.
import fs from 'node:fs';
import { makeSandbox } from './sandbox.mjs';

export default function install({ provide }) {
  const root = makeSandbox();
  provide('sandbox', root);
  return () => {
    if (process.env.KEEP_SANDBOX) console.log(`The test projects are in ${root}`);
    else fs.rmSync(root, { recursive: true, force: true });
  };
}
