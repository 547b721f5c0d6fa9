/** The bars of the chart, from a twin's history, its state and a forecast. Instants are in milliseconds. */
import type { Forecast, JobState, Model, State, StepForecast, Twin } from '@shoptwin/core';
import { catalogueOf } from '@shoptwin/core/model/catalogue.js';
import { stepIndex } from '@shoptwin/core/model/route.js';
import { MILLISECONDS } from '@shoptwin/core/model/time.js';
import { isAtWork } from '@shoptwin/core/twin/state.js';

/** The past operations that are shown, counted back from the latest. */
const MOST_PAST = 20_000;
/** A route with branches has dozens of rare steps, whose bars would hide the likely ones. */
const LEAST_CHANCE = 0.25;

export interface Bar {
  kind: 'work' | 'setup' | 'expected';
  job: string;
  product: string;
  /** Its name, or else its id. */
  step: string;
  /** Undefined for a wait. For an expected bar, the likeliest. */
  machine: string | undefined;
  /** For an expected bar, the medians. */
  from: number;
  to: number;
  /** Of one that has ended: the time for which it stood still. */
  paused?: number;
  /** Whether it is going on now. */
  open?: boolean;
  outlook?: Outlook;
  /** Its place among the bars that it overlaps in its row, and how many places there are. */
  lane: number;
  lanes: number;
}

/** The range of 8 runs in 10 for each end of an expected bar, and how likely it is to happen, and to happen there. */
export interface Outlook {
  start: [number, number];
  end: [number, number];
  chance: number;
  share: number;
}

export function barsOf({ model, state, history }: Twin, forecast: Forecast | undefined): Bar[] {
  const now = Date.parse(state.at);
  const bars = history.operations
    .slice(-MOST_PAST)
    .map(({ kind, job, product, step, machine, from, to, worked, whole }): Bar => ({
      kind,
      job,
      product,
      step: stepName(model, product, step),
      machine,
      from,
      to,
      paused: whole ? to - from - worked : undefined,
      lane: 0,
      lanes: 1,
    }));
  const expected = new Map(forecast?.jobs.map(({ id, steps }) => [id, steps]));
  for (const job of state.jobs) {
    const { id, product, step, machine, status, since } = job;
    if (isAtWork(job) || status === 'away') {
      const from = since ? Date.parse(since) : now - (job.worked ?? 0) * MILLISECONDS[model.timeUnit];
      const kind = status === 'setup' ? status : 'work';
      bars.push({
        kind,
        job: id,
        product,
        step: stepName(model, product, step!),
        machine,
        from,
        to: now,
        open: true,
        lane: 0,
        lanes: 1,
      });
    }
    const steps = expected.get(id);
    if (steps) bars.push(...barsAhead(job, steps, model, state, Date.parse(forecast!.at!)));
  }
  return bars;
}

/** The history and the forecast may be of a model that had other steps. */
function stepName(model: Model, product: string, step: string): string {
  return (
    catalogueOf(model)
      .products.get(product)
      ?.route.find(({ id }) => id === step)?.name ?? step
  );
}

/** The forecast may be a little older than the state, which then knows better. */
function barsAhead(job: JobState, steps: StepForecast[], model: Model, state: State, origin: number): Bar[] {
  const now = Date.parse(state.at);
  const product = catalogueOf(model).products.get(job.product)!;
  const blocked = job.status === 'blocked';
  const first =
    blocked && job.next === undefined
      ? stepIndex(product, job.step) + 1
      : stepIndex(product, job.next ?? job.step);
  // Branches lead anywhere, so a step's place in the list does not say that it is behind the job.
  const isInOrder = product.route.every(({ branches }) => !branches?.length);
  const done = new Set(product.route.slice(0, isInOrder ? Math.max(0, first) : 0).map(({ id }) => id));
  const instant = (time: number): number => Math.max(now, origin + time * MILLISECONDS[model.timeUnit]);
  return steps
    .filter(({ id, chance }) => !done.has(id) && (isInOrder || chance >= LEAST_CHANCE))
    .map(({ id, chance, machines: [likeliest], start, end }) => {
      const here = id === job.step && !blocked && job.status !== 'planned';
      const begun = here && (job.status === 'processing' || job.status === 'away');
      const settled = here && job.machine !== undefined;
      const outlook: Outlook = {
        start: begun ? [now, now] : [instant(start.p10), instant(start.p90)],
        end: [instant(end.p10), instant(end.p90)],
        chance: settled || begun ? 1 : chance,
        share: settled ? 1 : (likeliest?.share ?? 1),
      };
      const [from, to] = [begun ? now : instant(start.p50), instant(end.p50)];
      const machine = settled ? job.machine : likeliest?.id;
      return {
        kind: 'expected',
        job: job.id,
        product: job.product,
        step: stepName(model, job.product, id),
        machine,
        from,
        to,
        open: begun,
        outlook,
        lane: 0,
        lanes: 1,
      };
    });
}

/** From 0 to 1: the part of the time in which it may fall that the bar takes up, times its chance of being there at all. */
export function certaintyOf({ from, to, outlook }: Bar): number {
  if (!outlook) return 1;
  return outlook.chance * outlook.share * Math.sqrt((to - from) / (outlook.end[1] - outlook.start[0]) || 1);
}
