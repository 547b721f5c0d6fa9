import type { Study } from './study.js';

/**
 * What the ledger's shares and times are multiplied by, before they are rounded and summed. Sums of whole numbers
 * do not depend on their order, so not on which worker added what.
 */
export function scalesOf({ cap, replications }: Study): { shares: number; times: number } {
  return { shares: exactScale(replications), times: exactScale(cap * replications) };
}

/** The largest power of two by which a sum of up to `most` can be multiplied and stay exact. */
function exactScale(most: number): number {
  let scale = 1;
  while (scale * most < 2 ** 51) scale *= 2;
  while (scale * most > 2 ** 52) scale /= 2;
  return scale;
}
