export { OUTCOMES, ROLES, type EventLog, type Role } from './event-log.js';
export type { LogOptions } from './options.js';
export { readLog } from './read-log.js';
