// Our own package.json.
export const manifest = require('provewright/package.json') as {
  version: string;
  description: string;
  engines: { node: string };
  peerDependencies: Record<string, string>;
};
