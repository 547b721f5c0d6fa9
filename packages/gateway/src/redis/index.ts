/** `shoptwin/redis`: replications on other machines, through BullMQ. Node only. */
export type { Closable, RedisOptions, WorkOptions } from './options.js';
export { useRedis } from './use-redis.js';
export { work } from './work.js';
