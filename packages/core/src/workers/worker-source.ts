/** The text of worker.js, which the build puts in place of this name. */
declare const WORKER_SOURCE: string;

export const source = WORKER_SOURCE;
