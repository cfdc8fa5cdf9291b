// Analyses a project given as a map of file names to contents.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { analyze } from '../../cli/analyze/analyze';
import { Project } from '../../cli/analyze/project';

export async function analyzed(files: Record<string, string>, options = {}) {
  const root = fs.mkdtempSync(path.join(os.tmpdir(), 'provewright-analyze-'));
  try {
    for (const [name, text] of Object.entries(files)) {
      fs.mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
      fs.writeFileSync(path.join(root, name), text);
    }
    const analysis = analyze(await Project.open(root), options);
    const words = (...parts) => parts.filter(Boolean).join(' ');
    return {
      ...analysis,
      /** Each list as sorted lines. */
      said: {
        pages: analysis.pages.map(({ name, launch }) => words(name, launch && '(first)')).sort(),
        routes: analysis.routes.map(({ method, path, page }) => words(method, path, page)).sort(),
        calls: analysis.api_calls.map(({ method, url }) => words(method, url)).sort(),
        labels: analysis.handlers.map(({ label }) => label).sort(),
      },
    };
  } finally {
    fs.rmSync(root, { recursive: true, force: true });
  }
}

export const uses = (...packages: string[]) => ({
  'package.json': JSON.stringify({
    name: 'shop',
    dependencies: Object.fromEntries(packages.map((name) => [name, '1'])),
  }),
});

export const components = (...names: string[]) => names.map((name) => `export const ${name} = () => <p />;`).join('\n');
