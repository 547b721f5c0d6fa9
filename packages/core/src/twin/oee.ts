/** Overall equipment effectiveness, by ISO 22400-2. */
import { group, sum } from 'd3-array';
import { catalogueOf } from '../model/catalogue.js';
import { instant, parse } from '../model/fields.js';
import type { MachineSpec, Model } from '../model/schema.js';
import { MILLISECONDS, toInstant } from '../model/time.js';
import type { History, PastOperation } from './history.js';
import { observe } from './observed.js';
import type { JobState, State } from './state.js';
import { workedOn } from './worked.js';

/** A figure is null while it is unknown. */
export interface Oee {
  id: string;
  /** Where the period begins: as asked, or when the twin began to follow the shop if that is later. */
  from: string;
  /** Production time, setups not counted, ÷ planned busy time. A machine with no calendar has no planned time. */
  availability: number | null;
  /** The model's time for the operations finished ÷ the time that they took. Above 1 when it beats the model. */
  effectiveness: number | null;
  /** Pieces that were neither scrapped nor sent back ÷ pieces made. */
  quality: number | null;
  oee: number | null;
}

export function oeeOf(model: Model, state: State, history: History, since: string | undefined): Oee[] {
  const { hours } = catalogueOf(model);
  const now = Date.parse(state.at);
  const asked =
    since === undefined
      ? hours.zone.instantOf(hours.zone.dayOf(now))
      : Date.parse(parse('instant', instant, since));
  const from = Math.min(now, Math.max(asked, history.from));
  const past = group(
    history.operations.filter(({ kind, to }) => kind === 'work' && to > from),
    ({ machine }) => machine,
  );
  const underWay = group(
    state.jobs.filter(({ status }) => status === 'processing'),
    ({ machine }) => machine,
  );
  /** The part of some work that falls in the period, taking it to be spread evenly over the working hours. */
  const inPeriod = (machine: MachineSpec, work: Pick<PastOperation, 'from' | 'to' | 'worked'>): number =>
    work.from >= from
      ? work.worked
      : (work.worked * hours.working(machine, from, work.to)) / hours.working(machine, work.from, work.to) ||
        0;
  const soFar = (job: JobState): Pick<PastOperation, 'from' | 'to' | 'worked'> => {
    const worked = workedOn(job, state, model) * MILLISECONDS[model.timeUnit];
    return { from: job.since === undefined ? now - worked : Date.parse(job.since), to: now, worked };
  };

  return model.machines.map((machine) => {
    const { id, batch, calendar, servers } = machine;
    const finished = observe(model, machine, past.get(id) ?? []);
    const open = underWay.get(id) ?? [];
    const loads = batch ? [...new Map(open.map((job) => [job.since, job])).values()].slice(0, servers) : open;
    const production = sum(
      [...finished.map(({ operations }) => operations[0]), ...loads.map(soFar)],
      (work) => inPeriod(machine, work),
    );
    // Work that runs on past a shift's end lengthens the busy time with it.
    const planned =
      calendar === undefined ? 0 : Math.max(servers * hours.planned(machine, from, now), production);
    const whole = finished.filter(({ operations }) => operations[0].whole);
    const made = finished.flatMap(({ operations }) => operations);

    const availability = ratio(production, planned);
    const effectiveness = ratio(
      sum(whole, ({ mean }) => mean),
      sum(whole, ({ worked }) => worked),
    );
    const good = sum(made, ({ quantity, scrapped, reworked }) => (reworked ? 0 : quantity - scrapped));
    const quality = ratio(
      good,
      sum(made, ({ quantity }) => quantity),
    );
    const oee = availability === 0 ? 0 : (availability ?? NaN) * (effectiveness ?? NaN) * (quality ?? NaN);
    return {
      id,
      from: toInstant(from),
      availability,
      effectiveness,
      quality,
      oee: Number.isNaN(oee) ? null : oee,
    };
  });
}

function ratio(part: number, whole: number): number | null {
  return whole > 0 ? part / whole : null;
}
