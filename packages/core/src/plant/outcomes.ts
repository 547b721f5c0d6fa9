/** What becomes of a job after a step: it goes on, skips steps, takes a turn, loses pieces, or leaves the shop. */
import { clock } from '../kernel/event-list.js';
import { NONE } from '../kernel/tables.js';
import { binomial } from '../random/binomial.js';
import { mix } from '../random/stream.js';
import { FOR_OUTCOME, FOR_SKIPPING, streamOf } from './draw.js';
import type { Plant } from './plant.js';
import { jobs, ODD_QUANTITY, steps, turns } from './tables.js';
import { totals } from './totals.js';
import { fillTray } from './chores.js';

/** Moves the job on to its next step, and returns that; or `NONE` if it has left the shop. @inline */
export function finishStep(plant: Plant, job: number): number {
  const step = jobs.step[job];
  let next = steps.next[step];
  if (steps.chancy[step] === 1) next = drawOutcome(plant, job) | 0;
  else plant.witness?.job('finished', job, next);
  if (next === NONE) {
    leave(plant, job);
  } else {
    jobs.step[job] = next;
    jobs.joined[job] = clock.now;
  }
  return next;
}

/** @flatten */
function drawOutcome(plant: Plant, job: number): number {
  const step = jobs.step[job];
  const scrap = steps.scrap[step];
  const stream = streamOf(plant, job, step, FOR_OUTCOME);
  const end = steps.endTurn[step];
  let turn = steps.firstTurn[step];
  for (const luck = turn < end ? stream.uniform() : 0; turn < end && luck >= turns.upTo[turn];) turn++;
  const ruined = scrap > 0 ? binomial(stream, jobs.quantity[job], scrap) : 0;
  if (ruined > 0) {
    totals.scrappedParts += ruined;
    jobs.unusual[job] |= ODD_QUANTITY;
    plant.witness?.job('scrapped', job, ruined);
    if ((jobs.quantity[job] -= ruined) === 0) return NONE;
  }
  const next = turn < end ? turns.to[turn] : firstNeeded(plant, job, steps.next[step]);
  // The second pass must not repeat the first one's draws.
  if (next !== NONE && next <= step) jobs.streamKey[job] = mix(1, jobs.streamKey[job]);
  plant.witness?.job('finished', job, next);
  if (next === NONE && (steps.next[step] !== NONE || plant.steps[step].spec.branches))
    plant.witness?.job('completed', job, NONE);
  if (plant.hasChores) fillTray(plant, job);
  return next;
}

function firstNeeded(plant: Plant, job: number, step: number): number {
  for (; step !== NONE; step = steps.next[step]) {
    const chance = steps.chance[step];
    if (chance === 1 || streamOf(plant, job, step, FOR_SKIPPING).uniform() < chance) break;
  }
  return step;
}

/** Takes a job past the optional steps that it turns out not to need. Returns whether it is still in the shop. */
export function skipUnneeded(plant: Plant, job: number): boolean {
  const step = firstNeeded(plant, job, jobs.step[job]);
  if (step !== NONE) {
    jobs.step[job] = step;
    return true;
  }
  plant.witness?.job('completed', job, NONE);
  leave(plant, job);
  return false;
}

/** @inline */
function leave(plant: Plant, job: number): void {
  if (jobs.quantity[job] > 0) {
    totals.jobs++;
    totals.parts += jobs.quantity[job];
    totals.flowTime += clock.now - jobs.released[job];
    totals.waitingTime += jobs.waited[job];
  } else {
    totals.lostJobs++;
  }
  if (jobs.order[job] !== NONE) plant.orders!.noteLeft(plant, jobs.order[job]);
  if (jobs.known[job] !== NONE) leaveKnown(plant, job);
  jobs.next[job] = jobs.spare;
  jobs.spare = job;
}

function leaveKnown(plant: Plant, job: number): void {
  const known = jobs.known[job];
  plant.finishes[known] =
    jobs.quantity[job] > 0 || plant.products[steps.product[jobs.step[job]]].isChore ? clock.now : NaN;
  if (!plant.known[known].stranded) plant.knownLeft--;
  plant.witness?.job('left', job, NONE);
}
