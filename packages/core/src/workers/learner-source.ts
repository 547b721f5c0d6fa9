/** The text of log-worker.js, which the build puts in place of this name. */
declare const LEARNER_SOURCE: string;

export const source = LEARNER_SOURCE;
