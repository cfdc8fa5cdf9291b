// Python, Go and Rust for the sandbox's PATH. One that is missing is installed from Debian.
import fs from 'node:fs';
import path from 'node:path';
import { execaSync } from 'execa';
import which from 'which';

const ask = (program, ...args) => execaSync(program, args).stdout.trim();
const inBin = (root, ...names) => names.map((name) => path.join(root, 'bin', name));

/** The real programs, since a version manager's shim needs the HOME that the sandbox hides. */
const TOOLCHAINS = {
  python3: {
    debian: ['python3'],
    programs: () => [path.join(path.dirname(ask('python3', '-c', 'import sys; print(sys.executable)')), 'python3')],
  },
  go: { debian: ['golang-go'], programs: () => inBin(ask('go', 'env', 'GOROOT'), 'go') },
  cargo: {
    debian: ['cargo', 'gcc', 'libc6-dev'],
    programs: () => [
      ...inBin(ask('rustc', '--print', 'sysroot'), 'cargo', 'rustc'),
      ...['cc', 'ld'].map((name) => which.sync(name)),
    ],
  },
};

/** The variables with which a project of the sandbox finds the toolchain. */
export function withToolchain({ sandbox }, name) {
  const { debian, programs } = TOOLCHAINS[name];
  if (execaSync(name, [name === 'go' ? 'version' : '--version'], { reject: false }).failed) install(name, debian);
  const bin = fs.mkdtempSync(path.join(sandbox, 'toolchain-'));
  for (const program of programs()) fs.symlinkSync(program, path.join(bin, path.basename(program)));
  return { PATH: [bin, path.join(sandbox, 'bin')].join(path.delimiter) };
}

function install(name, packages) {
  if (process.getuid?.() !== 0 || !which.sync('apt-get', { nothrow: true })) {
    throw new Error(`These tests need \`${name}\` on PATH. On Debian: apt-get install ${packages.join(' ')}`);
  }
  const apt = (...args) =>
    execaSync('apt-get', ['-qq', '-o', 'DPkg::Lock::Timeout=120', ...args], {
      env: { DEBIAN_FRONTEND: 'noninteractive' },
    });
  apt('update');
  apt('install', '-y', '--no-install-recommends', ...packages);
}
