/** The text of vdevs-worker.js, which the build puts in place of this name. */
declare const VDEVS_SOURCE: string;

export const source = VDEVS_SOURCE;
