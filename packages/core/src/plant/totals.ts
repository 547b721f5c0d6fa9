/** What the shop has done since the totals were last cleared. */
import { floats, ints, type Tenant } from '../kernel/tables.js';
import { isAbove } from '../model/time.js';

export const totals = {
  operations: 0,
  /** Jobs that the model's arrivals released; the starting state's are not among them. */
  arrivals: 0,
  jobs: 0,
  /** Jobs that left with every piece scrapped. */
  lostJobs: 0,
  parts: NaN,
  scrappedParts: NaN,
  responseTime: NaN,
  flowTime: NaN,
  waitingTime: NaN,
};

const float = new Float32Array(1);
const floatBits = new Int32Array(float.buffer);

/** A 32-bit float's exponent and first six mantissa bits number its bin: 64 bins to each doubling. @inline */
function binOf(time: number): number {
  float[0] = time;
  return floatBits[0] >> 17;
}

/** Bins are about 1% wide, and cover every time that is not negative, in any unit. */
const BINS = binOf(Infinity) + 1;

/** A histogram, which says in fixed memory how many responses were above their own mean. */
const responses = { count: ints(BINS), sum: floats(BINS), lowest: 0, highest: 0 };

export function createTotals(tenant: Tenant): void {
  tenant.use(totals, 0);
  tenant.use(responses, BINS);
}

export function clearTotals(): void {
  totals.operations = totals.arrivals = totals.jobs = totals.lostJobs = 0;
  totals.parts = totals.scrappedParts = 0;
  totals.responseTime = totals.flowTime = totals.waitingTime = 0;
  responses.count.fill(0, responses.lowest, responses.highest + 1);
  responses.sum.fill(0, responses.lowest, responses.highest + 1);
  responses.lowest = BINS;
  responses.highest = 0;
}

/** @inline */
export function countOperation(response: number): void {
  const bin = binOf(response);
  totals.operations++;
  totals.responseTime += response;
  responses.count[bin]++;
  responses.sum[bin] += response;
  if (bin < responses.lowest) responses.lowest = bin;
  if (bin > responses.highest) responses.highest = bin;
}

/** Each bin goes by its own mean, so equal responses are never split or miscounted. */
export function responsesAbove(threshold: number): number {
  const { count, sum, highest } = responses;
  let above = 0;
  for (let bin = binOf(threshold); bin <= highest; bin++) {
    if (isAbove(sum[bin], threshold * count[bin])) above += count[bin];
  }
  return above;
}
