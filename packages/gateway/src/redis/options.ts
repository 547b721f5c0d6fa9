import { InputError, LIMITS } from '@shoptwin/core';
import { availableParallelism } from 'node:os';

export interface RedisOptions {
  /** For a URL that has none. Default: the environment's `SHOPTWIN_REDIS_PASSWORD`. */
  password?: string;
  /** How long to wait for a silent Redis, or for a worker, in seconds. Default: 15. */
  patience?: number;
  /** Hears what a person would want in a log, such as that there is no worker yet. */
  onNotice?: (message: string) => void;
}

export interface WorkOptions extends RedisOptions {
  /** Threads to run on; 0 is the calling thread. Default: one for each core. */
  workers?: number;
}

export interface Closable {
  /** Clears up in Redis and disconnects. It never rejects. */
  close(): Promise<void>;
}

export type Settings = Required<WorkOptions>;

/** In seconds. The least is longer than any wait that is asked of Redis itself. */
const PATIENCE = { least: 2, usual: 15, most: 86_400 };

export function settingsOf({
  password = process.env.SHOPTWIN_REDIS_PASSWORD ?? '',
  patience = PATIENCE.usual,
  workers = Math.min(availableParallelism(), LIMITS.workers),
  onNotice = () => {},
}: WorkOptions): Settings {
  checkWhole('patience', patience, PATIENCE.least, PATIENCE.most);
  checkWhole('workers', workers, 0, LIMITS.workers);
  return { password, patience, workers, onNotice };
}

function checkWhole(place: string, value: number, least: number, most: number): void {
  if (Number.isInteger(value) && value >= least && value <= most) return;
  throw new InputError('options', [{ place, message: `expected a whole number from ${least} to ${most}.` }]);
}
