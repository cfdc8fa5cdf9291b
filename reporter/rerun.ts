// The command that runs one test again, from the config's folder.
import path from 'node:path';
import type { Run } from './collect';

export function rerunCommand({ config }: Run, place?: { file: string; line?: number }, project?: string): string {
  const configName = path.basename(config.configFile ?? '');
  const hasChoice = config.projects.some(({ name }) => name.toLowerCase() !== project?.toLowerCase());
  const words = [
    configName && !configName.startsWith('playwright.config.') && `--config=${configName}`,
    // Playwright reads the file as a regular expression.
    place &&
      place.file.replace(/^(\.\.\/)+/, '').replace(/[*+?^${}()|[\]\\]|^-/g, '\\$&') +
        (place.line ? `:${place.line}` : ''),
    project && hasChoice && `--project=${project}`,
  ];
  return [
    'npx playwright test',
    ...words.filter((word) => typeof word === 'string' && word !== '').map((word) => quote(word as string)),
  ].join(' ');
}

function quote(word: string): string {
  return /^[\p{L}\p{N}_./:=@-]+$/u.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
