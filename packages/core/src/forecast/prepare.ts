/** Turns a request into a study, or refuses it as too large. */
import { meanOf } from '../model/duration.js';
import { refuse } from '../model/input-error.js';
import { LIMITS } from '../model/limits.js';
import type { Model } from '../model/schema.js';
import { MILLISECONDS } from '../model/time.js';
import { count } from '../model/wording.js';
import { startOf, type Start } from '../plant/start.js';
import type { State } from '../twin/state.js';
import { availabilityOf, eventRate } from './load.js';
import type { Options } from './options.js';
import type { Sliced } from './slices.js';
import { Columns, type Study } from './study.js';

export function* prepare(model: Model, state: State | undefined, options: Options): Sliced<Study> {
  const { horizon, warmup, replications, seed } = options;
  const day = MILLISECONDS.d / MILLISECONDS[model.timeUnit];
  const start = startOf(model, state);
  yield;
  const span = warmup + horizon;
  const rate = eventRate(model);
  yield;
  const { clearing, operations } = backlogOf(model, start);
  if (options.cap !== undefined && options.cap < span) {
    refuse('options', 'cap', `expected at least warmup + horizon (${span}), but found ${options.cap}.`);
  }
  // Known jobs get twenty times what they seem to need. That is raised while running on is cheap, and cut where
  // it is dear, as a job that never finishes takes every replication to the cap.
  const timeFor = (events: number): number => Math.min(events / rate, 3650 * day);
  const affordable = Math.min(20 * clearing, (1e6 + 20 * operations) / rate);
  const cap = options.cap ?? Math.max(10 * span, timeFor(50_000), affordable);

  const cost = rate * Math.max(span, Math.min(clearing, cap)) + operations + model.machines.length;
  const dayLength = options.dayLength ?? day;
  const study = { model, start, horizon, warmup, dayLength, cap, seed, replications, cost };
  checkSize(study, rate * (options.cap ?? 0));
  return study;
}

/** The operations that the known jobs still need, and roughly how long they alone would take. */
function backlogOf(model: Model, start: Start): { clearing: number; operations: number } {
  const work = new Map(model.machines.map(({ id }) => [id, 0]));
  const jobsAt = model.products.map(({ route }) => route.map(() => 0));
  let delay = 0;
  for (const job of start.jobs) {
    jobsAt[job.product][job.step]++;
    delay = Math.max(delay, job.released);
  }
  let operations = 0;
  let longestRoute = 0;
  model.products.forEach(({ route }, p) => {
    let jobs = 0;
    let routeTime = 0;
    route.forEach(({ on }, s) => {
      if ((jobs += jobsAt[p][s]) === 0) return;
      operations += jobs;
      const options = Object.entries(on);
      for (const [id, duration] of options) {
        const share = meanOf(duration) / options.length;
        work.set(id, work.get(id)! + jobs * share);
        routeTime += share;
      }
    });
    longestRoute = Math.max(longestRoute, routeTime);
  });
  const busiest = model.machines.reduce((most, machine) => {
    const busy = work.get(machine.id)! / machine.servers / availabilityOf(machine);
    return Math.max(most, busy > 0 && machine.failures ? busy + meanOf(machine.failures.repair) : busy);
  }, 0);
  return { clearing: delay + longestRoute + busiest, operations };
}

function checkSize(study: Study, eventsToCap: number): void {
  const { cost, replications } = study;
  const check = (size: number, limit: number, what: string, mend: string): void => {
    if (size > limit)
      refuse('options', '', `about ${count(size)} ${what} are past the limit of ${count(limit)}. ${mend}`);
  };
  const units = "or check that the model's times are in its timeUnit.";
  check(cost, LIMITS.eventsPerReplication, 'events in one replication', `Shorten the horizon, ${units}`);
  check(eventsToCap, LIMITS.eventsPerReplication, 'events before the cap', 'Lower the cap.');
  check(
    cost * replications,
    LIMITS.events,
    'events',
    `Use fewer replications or a shorter horizon, ${units}`,
  );
  check(new Columns(study).width * replications, LIMITS.samples, 'samples', 'Use fewer replications.');
}
