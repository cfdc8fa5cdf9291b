// Installs Debian's packages where that is possible without asking: as root, with apt.
import { execa } from 'execa';
import which from 'which';

export async function installDebianPackages(...names) {
  if (process.getuid?.() !== 0 || !which.sync('apt-get', { nothrow: true })) return;
  const options = { env: { DEBIAN_FRONTEND: 'noninteractive' }, stdio: 'inherit', reject: false };
  await execa('apt-get', ['update', '-qq'], options);
  await execa('apt-get', ['install', '-y', '-qq', '--no-install-recommends', ...names], options);
}
