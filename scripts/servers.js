/** Finds Mosquitto and Redis for the outside tests. Run as a script, it installs those that are missing. */
import { existsSync } from 'node:fs';
import { canUseApt, installFromDebian, onPath } from './programs.js';

export const findServer = (name) => onPath(name).find(existsSync);

if (process.argv[1] === import.meta.filename) {
  const missing = ['mosquitto', 'redis-server'].filter((name) => !findServer(name));
  if (missing.length > 0 && !canUseApt)
    throw new Error(`The outside tests need ${missing.join(' and ')}. Install that first.`);
  if (missing.length > 0) installFromDebian(...missing);
}
