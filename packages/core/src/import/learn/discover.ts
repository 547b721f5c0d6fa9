/** Learns a model, and the state of its floor, from a log as it stood at one instant. */
import { ascending, group, max, median, range, rollup } from 'd3-array';
import type { Duration } from '../../model/duration-schema.js';
import { refuse } from '../../model/input-error.js';
import type { ModelInput } from '../../model/schema.js';
import { MILLISECONDS, toInstant } from '../../model/time.js';
import { count } from '../../model/wording.js';
import { Zone } from '../../model/zone.js';
import { withoutGaps, type StateInput } from '../../twin/state.js';
import type { EventLog } from '../logs/event-log.js';
import { arrivalsOf } from './arrivals.js';
import { Durations } from './durations.js';
import { Endings } from './endings.js';
import { floorOf } from './floor.js';
import { closeLostWork, supplyStarts } from './gaps-in-record.js';
import { holidaysIn } from './holidays.js';
import { HoursFinder } from './hours.js';
import { Queues } from './queues.js';
import { routeOf, type Findings } from './route.js';
import { byName, groupOf } from './sorting.js';
import { Stages } from './stages.js';
import { Station } from './station.js';
import { Turns } from './turns.js';
import { inUnit, unitFor } from './units.js';
import { View } from './view.js';
import { Waits } from './waits.js';
import { Week, SLOTS } from './week.js';

export interface Discovery {
  model: ModelInput;
  state: StateInput;
  notes: string[];
  /** How many jobs are in the state only because they were said to be open. */
  added: number;
}

/** Past this many products, those with fewer jobs than the second are taken together. */
const MANY_PRODUCTS = 500;
const FEWEST_JOBS = 5;
/** Products share this many borrowed steps, or each could borrow every activity of the shop. Each may have the second. */
const BORROWED_STEPS = 10_000;
const FEWEST_BORROWED = 10;

export function discover(
  log: EventLog,
  at: number,
  timeZone = 'UTC',
  open: ReadonlySet<string> = new Set(),
): Discovery {
  const view = new View(log, at);
  if (!view.byJob.rows.some((row) => view.end[row] < Infinity))
    refuse('log', '', `no operation had finished by ${toInstant(at)}, so there is nothing to learn from.`);
  supplyStarts(view);
  closeLostWork(view);
  view.settle();
  const stations = stationsOf(view, new Zone(timeZone));
  const queues = new Queues(view, stations);
  stations.forEach((station) => station.findIdleSpells(queues.freed));
  const { kinds, products, release } = new Stages(view, stations, jobsByProduct(view));
  const [turns, waits, durations] = [new Turns(kinds), new Waits(kinds, at), new Durations(kinds)];
  const endings = new Endings(
    kinds,
    turns,
    waits,
    (kind, { stages }) => durations.stationsFor(kind, stages.get(kind)),
    at,
  );

  const used = stations.filter(Boolean).sort((a, b) => byName(a.id, b.id));
  const timeUnit =
    log.timeUnit ??
    unitFor(
      median(used, ({ usualTime }) => usualTime)!,
      ['h', 'min'],
    );
  const written = (duration: Duration): Duration => inUnit(duration, timeUnit);
  const mostBorrowed = Math.max(FEWEST_BORROWED, BORROWED_STEPS / products.length);
  const findings: Findings = { release, turns, waits, endings, durations, mostBorrowed, written };
  const { jobs, occupied, added } = floorOf(view, stations, kinds, endings, MILLISECONDS[timeUnit], open);
  const weeks = [...group(used, ({ week }) => week).keys()].filter(({ alwaysOpen }) => !alwaysOpen);
  const calendarOf = (week: Week): string => `Hours ${weeks.indexOf(week) + 1}`;

  const model: ModelInput = {
    version: 1,
    timeUnit,
    timeZone,
    ...(weeks.length > 0 && {
      calendars: weeks.map((week) => {
        const holidays = week.holidayDates();
        return { id: calendarOf(week), shifts: week.shifts(), ...(holidays.length > 0 && { holidays }) };
      }),
    }),
    machines: used.map((station) => {
      const { id, servers, week, overruns } = station;
      return withoutGaps({
        id,
        servers: servers > 1 ? servers : undefined,
        queueLimit: queues.limits.get(station),
        dispatch: queues.ruleOf(station),
        ...(!week.alwaysOpen && {
          calendar: calendarOf(week),
          atShiftEnd: overruns ? ('finish' as const) : ('pause' as const),
        }),
      });
    }),
    products: products.map((product) => {
      const arrivals = arrivalsOf(product.releases, view.from, at);
      const route = routeOf(product, findings, occupied.get(product) ?? { steps: [], waits: new Set() });
      return { id: product.id, ...(arrivals !== undefined && { arrivals: written(arrivals) }), route };
    }),
  };
  const latest = products.map(
    ({ id, releases }) => [id, { lastReleased: toInstant(max(releases)!) }] as const,
  );
  return {
    model,
    state: { version: 1, at: toInstant(at), products: Object.fromEntries(latest), jobs },
    notes: view.notes,
    added,
  };
}

/** By the view's numbers for machines, with holes for those that have done nothing. */
function stationsOf(view: View, zone: Zone): Station[] {
  const whole = view.timelineOf(view.byJob.rows);
  const hours = new HoursFinder(zone, view.from, view.at, holidaysIn(whole.starts, zone, view.at));
  // Plain numbers are no times of day.
  const usual = view.log.timeUnit ? undefined : hours.find(whole);
  const always = new Week(new Uint8Array(SLOTS).fill(1), zone);
  const stations: Station[] = [];
  view.machineNames.forEach((id, machine) => {
    const rows = groupOf(view.byMachine, machine);
    if (rows.length > 0)
      stations[machine] = new Station(id, view, rows, (timeline) =>
        usual ? hours.find(timeline, usual) : always,
      );
  });
  return stations;
}

function jobsByProduct(view: View): Map<string, number[]> {
  const { names } = view.log;
  const firstSeen = Float64Array.from(
    view.released,
    (released, job) => view.start[groupOf(view.byJob, job)[0]] ?? released,
  );
  // Large samples are thinned by place, so the file's order must not show in them.
  const jobs = range(names.job.length)
    .filter((job) => view.knows(job))
    .sort((a, b) => firstSeen[a] - firstSeen[b] || ascending(names.job[a], names.job[b]));
  const nameOf = (job: number): string => names.product[view.product[job]] ?? 'Any product';
  const sizes = rollup(jobs, ({ length }) => length, nameOf);
  const rare = new Set(
    [...sizes.keys()].filter((name) => sizes.size > MANY_PRODUCTS && sizes.get(name)! < FEWEST_JOBS),
  );
  if (rare.size > 0)
    view.notes.push(
      `${count(rare.size)} products with fewer than ${FEWEST_JOBS} jobs each are taken together, as "Other products".`,
    );
  return group(jobs, (job) => (rare.has(nameOf(job)) ? 'Other products' : nameOf(job)));
}
