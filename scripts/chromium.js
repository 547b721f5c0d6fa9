/** Finds a Chromium for the browser tests. Run as a script, it installs one if there is none. */
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { chromium } from 'playwright-core';
import { canUseApt, installFromDebian, isRoot, onPath } from './programs.js';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome.exe'];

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
  if (canUseApt) {
    installFromDebian('chromium');
  } else {
    execFileSync(process.execPath, ['node_modules/playwright-core/cli.js', 'install', 'chromium'], {
      stdio: 'inherit',
    });
  }
}

if (process.argv[1] === import.meta.filename && !findChromium()) install();
