// Reads what Playwright packs into zip files.
import fs from 'node:fs';
import path from 'node:path';
import { unzipSync } from 'fflate';

/** Each entry's text, by name. */
export function unzip(file: string | Buffer): Record<string, string> {
  const entries = unzipSync(typeof file === 'string' ? fs.readFileSync(file) : file);
  return Object.fromEntries(Object.entries(entries).map(([name, bytes]) => [name, Buffer.from(bytes).toString()]));
}

export function htmlReportFiles(folder: string) {
  const page = fs.readFileSync(path.join(folder, 'index.html'), 'utf8');
  return unzip(Buffer.from(/data:application\/zip;base64,([\w+/=]+)/.exec(page)[1], 'base64'));
}

/** The text of every file under a folder, with archives unpacked and base64 attachments decoded. */
export function everythingIn(folder: string): Record<string, string> {
  const texts = {};
  const add = (name, text) => {
    const bodies = [...text.matchAll(/"(?:body|base64)": ?"([\w+/=]+)"/g)].map(([, body]) =>
      Buffer.from(body, 'base64').toString(),
    );
    texts[name] = [text, ...bodies].join('\n');
  };
  for (const name of fs.readdirSync(folder, { recursive: true }) as string[]) {
    const file = path.join(folder, name);
    if (!fs.statSync(file).isFile()) continue;
    const packed = name.endsWith('.zip')
      ? unzip(file)
      : name === 'playwright-report/index.html'
        ? htmlReportFiles(path.dirname(file))
        : undefined;
    if (packed) for (const [entry, text] of Object.entries(packed)) add(`${name}/${entry}`, text);
    else add(name, fs.readFileSync(file, 'utf8'));
  }
  return texts;
}
