import { catalogueOf } from '../model/catalogue.js';
import type { Model } from '../model/schema.js';
import type { State } from './state.js';

/**
 * The state without what it says of orders, AGVs, robots and trays that a changed model no longer has. No job is lost by
 * that: the parts of a withdrawn order go on as stock, and those of a withdrawn AGV are fetched by another.
 */
export function carriedOver(state: State, model: Model): State {
  const { orders, agvs, operators, products } = catalogueOf(model);
  type Known = ReadonlyMap<string, unknown>;
  const entries = <Entry>(given: Record<string, Entry> = {}, known: Known): Record<string, Entry> =>
    Object.fromEntries(Object.entries(given).filter(([id]) => known.has(id)));
  const isGone = (id: string | undefined, known: Known): boolean => id !== undefined && !known.has(id);
  return {
    ...state,
    ...(state.orders && { orders: entries(state.orders, orders) }),
    ...(state.agvs && { agvs: entries(state.agvs, agvs) }),
    ...(state.robots && { robots: entries(state.robots, operators) }),
    ...(state.trays && { trays: entries(state.trays, products) }),
    jobs: state.jobs.map((given) => {
      const job = { ...given };
      if (isGone(job.order, orders)) delete job.order;
      if (isGone(job.agv, agvs)) delete job.agv;
      return job;
    }),
  };
}
