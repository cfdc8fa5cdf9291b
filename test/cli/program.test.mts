import { expect, test } from 'vitest';
import { COMMANDS } from '../../cli/commands';
import manifest from '../../package.json';
import { project } from '../support/index.mts';

const empty = () => project({}, null);

test('every command has help, and is listed in the main help', async () => {
  const folder = empty();
  const { stdout } = await folder.cli(['--help']);
  for (const name of Object.keys(COMMANDS)) {
    expect(stdout).toMatch(new RegExp(`^  ${name} `, 'm'));
    const help = await folder.cli([name, '--help']);
    expect(help).toMatchObject({ exitCode: 0, stdout: expect.stringContaining(`Usage: provewright ${name}`) });
    expect(help.stdout).toContain('--json');
  }
});

test('the main help loads no command, and no package but the argument parser', async () => {
  const folder = project(
    { 'spy.cjs': `process.on('exit', () => console.error(JSON.stringify(Object.keys(require.cache))))` },
    null,
  );
  const { stderr } = await folder.cli(['--help'], { env: { NODE_OPTIONS: '-r ./spy.cjs' } });
  const others = JSON.parse(stderr).filter(
    (file) => !/commander|spy|package\.json|cli\/(commands\/index|[\w-]+)\.js/.test(file),
  );
  expect(others).toEqual([]);
});

test('--version', async () => {
  expect((await empty().cli(['--version'])).stdout).toBe(manifest.version);
  expect(JSON.parse((await empty().cli(['--version', '--json'])).stdout)).toEqual({ version: manifest.version });
});

test.for([
  [['chek'], 'usage', 'Did you mean check?'],
  [[], 'usage', 'name a command'],
  [['compile', '--nope'], 'usage', "unknown option '--nope'"],
  [['compile', 'extra'], 'usage', 'too many arguments'],
  [['compile'], 'no_config', 'there is no Playwright config'],
  [['compile', '-c', 'gone.ts'], 'missing_file', 'there is no such file'],
] as const)('%j cannot run, and says why as text and as JSON', async ([args, code, message]) => {
  const folder = empty();
  const text = await folder.cli([...args]);
  expect(text).toMatchObject({ exitCode: 2, stdout: '', stderr: expect.stringContaining(message) });
  expect(text.stderr).toContain(`[${code}]`);
  expect(text.stderr).not.toMatch(/^\s+at /m);
  for (const flag of [['--json'], ['--format', 'json']]) {
    const { exitCode, stdout } = await folder.cli([...args, ...flag]);
    expect(exitCode).toBe(2);
    expect(JSON.parse(stdout).error).toMatchObject({
      code,
      message: expect.stringContaining(message),
      fix: expect.any(String),
    });
  }
});
