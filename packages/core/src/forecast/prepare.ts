/** Turns a request into a study, or refuses it as too large. */
import { catalogueOf } from '../model/catalogue.js';
import { refuse } from '../model/input-error.js';
import { LIMITS } from '../model/limits.js';
import type { Model } from '../model/schema.js';
import { MILLISECONDS, toInstant } from '../model/time.js';
import { count } from '../model/wording.js';
import { startOf } from '../plant/start.js';
import type { State } from '../twin/state.js';
import { backlogOf, lastDate, withinReach } from './backlog.js';
import { eventRate } from './load.js';
import type { Options } from './options.js';
import type { Sliced } from '../work/slices.js';
import { Columns, type Study } from './study.js';

const REPLICATIONS = 1000;
const MOST_FOR_PRECISION = 100_000;

/** An empty shop at the start of today, so that a forecast with no state stays the same all day. */
export function emptyState(model: Model): State {
  const { zone } = catalogueOf(model).hours;
  return {
    version: 1,
    at: toInstant(zone.instantOf(zone.dayOf(Date.now()))),
    machines: {},
    products: {},
    jobs: [],
  };
}

export function* prepare(
  model: Model,
  state: State | undefined,
  options: Options,
  diary: boolean,
): Sliced<Study> {
  const { horizon, warmup, seed, schedule, precision } = options;
  const unit = MILLISECONDS[model.timeUnit];
  const day = MILLISECONDS.d / unit;
  const start = startOf(model, state);
  yield;
  const span = warmup + horizon;
  const rate = eventRate(model);
  yield;
  const reach = withinReach(model, start);
  const { clearing, operations } = backlogOf(model, reach);
  const allClear = reach === start ? clearing : backlogOf(model, start).clearing;
  const furthest = model.calendars.length > 0 ? 365.25 * LIMITS.calendarYears * day : Infinity;
  if (Math.max(span, options.cap ?? 0) > furthest)
    refuse(
      'options',
      '',
      `a shop with calendars is forecast up to the limit of ${LIMITS.calendarYears} years. Shorten the horizon or the cap.`,
    );
  if (options.cap !== undefined && options.cap < span) {
    refuse('options', 'cap', `expected at least warmup + horizon (${span}), but found ${options.cap}.`);
  }
  // Known jobs get twenty times what they seem to need. That is raised while running on is cheap, and cut where
  // it is dear, as a job that never finishes takes every replication to the cap. So does an order out of reach.
  const margin = reach === start ? 20 : 3;
  const timeFor = (events: number): number => Math.min(events / rate, 3650 * day);
  const weekend = model.calendars.length > 0 ? 3 * day : 0;
  const affordable = Math.min(
    margin * (clearing + weekend) + lastDate(model, start),
    (1e6 + 20 * operations) / rate,
  );
  const cap = options.cap ?? Math.min(furthest, Math.max(10 * span, timeFor(50_000), affordable));

  // Whatever finishes as a period ends belongs to the next.
  const periods = model.targets ? catalogueOf(model).hours.periodsAt(start.at) : [];
  const targets = periods.map((period) => ({ ...period, time: (period.to - 0.5 - start.at) / unit }));
  const length = Math.max(span, Math.min(allClear, cap), ...targets.map(({ time }) => time));
  const cost = rate * length + operations + model.machines.length;
  const dayLength = options.dayLength ?? day;
  const study = {
    model,
    start,
    horizon,
    warmup,
    dayLength,
    cap,
    seed,
    replications: 0,
    targets,
    diary,
    schedule,
    cost,
  };
  const { width, ledger } = new Columns(study);
  const allowed = Math.max(
    1,
    Math.floor(Math.min(MOST_FOR_PRECISION, LIMITS.events / cost, LIMITS.samples / width)),
  );
  study.replications = options.replications ?? (precision === undefined ? REPLICATIONS : allowed);
  checkSize(study, rate * (options.cap ?? 0), width, ledger.size);
  return study;
}

function checkSize({ cost, replications }: Study, eventsToCap: number, width: number, sums: number): void {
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
  check(width * replications, LIMITS.samples, 'samples', 'Use fewer replications.');
  check(sums, LIMITS.samples, "sums for the known jobs' routes", 'Forecast fewer jobs.');
}
