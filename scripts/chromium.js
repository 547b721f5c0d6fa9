/** Finds a Chromium for the browser tests. Run as a script, it installs one if there is none. */
import { execFileSync, execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome.exe'];
const isRoot = process.getuid?.() === 0;

function onPath(name) {
  return (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name));
}

export function findChromium() {
  const places = [process.env.CHROME_PATH ?? '', ...NAMES.flatMap(onPath), chromium.executablePath()];
  return places.find(existsSync);
}

/** Chromium will not start as root with its sandbox. With no GPU it draws WebGL in software. The rest keep it off the network. */
export const CHROMIUM_FLAGS = [
  ...(isRoot ? ['--no-sandbox'] : []),
  '--enable-unsafe-swiftshader',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-quic',
  '--disable-sync',
  '--no-first-run',
];

function install() {
  if (isRoot && existsSync('/etc/debian_version')) {
    const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
    execSync('apt-get update && apt-get install -y chromium', { stdio: 'inherit', env });
  } else {
    execFileSync(process.execPath, ['node_modules/playwright-core/cli.js', 'install', 'chromium'], {
      stdio: 'inherit',
    });
  }
}

if (process.argv[1] === import.meta.filename && !findChromium()) install();
