/** Draws a duration by its row. The commonest families are drawn from the table, with no object to fetch. */
import type { Distribution } from '../random/distribution.js';
import { Exponential } from '../random/families/exponential.js';
import { Fixed } from '../random/families/fixed.js';
import { Normal, positiveNormal } from '../random/families/normal.js';
import { Stream } from '../random/stream.js';
import { standardExponential } from '../random/ziggurat.js';
import type { Plant } from './plant.js';
import { durations, jobs, PART_DONE, steps } from './tables.js';

const OTHER = 0;
const NORMAL = 1;
const EXPONENTIAL = 2;
const FIXED = 3;

/** Words of a job's stream that are set aside for each step, and where each purpose's begin. Most draws take one or two. */
export const WORDS_PER_STEP = 1024;
export const FOR_WORK = 0;
export const FOR_SETUP = 128;
export const FOR_TRANSPORT = 256;
export const FOR_SKIPPING = 384;
export const FOR_OUTCOME = 385;

/** Is pointed at a job's own stream for each draw. */
const jobStream = new Stream();

export type Sampler = (stream: Stream) => number;

/** Fills the row. Returns the sampler bound, as looking up one method on many classes is slow. */
export function tabulate(distribution: Distribution, row: number): Sampler {
  durations.family[row] = OTHER;
  durations.mean[row] = durations.centre[row] = distribution.mean;
  if (distribution instanceof Exponential) durations.family[row] = EXPONENTIAL;
  if (distribution instanceof Fixed) durations.family[row] = FIXED;
  if (distribution instanceof Normal) {
    durations.family[row] = NORMAL;
    durations.centre[row] = distribution.centre;
    durations.sd[row] = distribution.sd;
  }
  return distribution.sample.bind(distribution);
}

/** @inline */
export function draw(plant: Plant, row: number, stream: Stream): number {
  const family = durations.family[row];
  if (family === NORMAL) return positiveNormal(stream, durations.centre[row], durations.sd[row]);
  if (family === EXPONENTIAL) return durations.centre[row] * standardExponential(stream);
  return family === FIXED ? durations.centre[row] : +plant.samplers[row](stream);
}

/** The job's random numbers for one purpose at one step. @inline */
export function streamOf(plant: Plant, job: number, step: number, purpose: number): Stream {
  return jobStream.seek(jobs.streamKey[job], (plant.streamStart + steps.streamOffset[step] + purpose) | 0);
}

/** The time that the job's operation takes, or what remains of it. @inline */
export function drawWork(plant: Plant, job: number): number {
  const stream = streamOf(plant, job, jobs.step[job], FOR_WORK);
  if (jobs.unusual[job] === 0) return draw(plant, jobs.operation[job], stream);
  return +drawUnusual(plant, job);
}

function drawUnusual(plant: Plant, job: number): number {
  if ((jobs.unusual[job] & PART_DONE) === 0)
    return plant.lawOf(jobs.operation[job], jobs.quantity[job]).sample(jobStream);
  jobs.unusual[job] ^= PART_DONE;
  return plant.known[jobs.known[job]].remainder!.sample(jobStream);
}
