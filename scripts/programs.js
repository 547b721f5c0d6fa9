/** Finds and installs the programs that tests need. */
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

export const isRoot = process.getuid?.() === 0;
export const canUseApt = isRoot && existsSync('/etc/debian_version');

/** Where it would be. Debian puts servers in /usr/sbin, which a user's path may lack. */
export function onPath(name) {
  return [...(process.env.PATH ?? '').split(delimiter), '/usr/sbin'].map((folder) => join(folder, name));
}

export function installFromDebian(...packages) {
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  execSync(`apt-get update && apt-get install -y ${packages.join(' ')}`, { stdio: 'inherit', env });
}
