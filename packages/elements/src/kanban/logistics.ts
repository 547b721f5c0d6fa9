/** Orders, line buffers and AGVs, as rows of the side panels. */
import type { AgvState, Model, State } from '@shoptwin/core';
import { catalogueOf } from '@shoptwin/core/model/catalogue.js';
import { entryOf, type JobState } from '@shoptwin/core/twin/state.js';
import { rollup } from 'd3-array';
import { counted } from '../shared/formats.js';
import { ofTotal, pill, type Row } from './rows.js';

function countBy(state: State, key: (job: JobState) => string | undefined): (id: string) => number {
  const counts = rollup(state.jobs, ({ length }) => length, key);
  return (id) => counts.get(id) ?? 0;
}

/** Those under way come first, and those that are done last. */
export function orderRows({ orders }: Model, state: State): Row[] {
  if (orders.length === 0) return [];
  const inShop = countBy(state, ({ order }) => order);
  return orders.map(({ id, name = id, product, quantity }) => {
    const done = (entryOf(state.orders, id)?.begun ?? 0) - inShop(id);
    const isDone = done >= quantity;
    return {
      name: `${name} · ${product}`,
      value: isDone ? pill('good', 'check', 'Done') : ofTotal(done, quantity),
      order: inShop(id) > 0 ? 0 : isDone ? 2 : 1,
    };
  });
}

/** A raw buffer holds the jobs that a haul has brought, and a finished one those that wait for a haul. */
export function bufferRows(model: Model, state: State): Row[] {
  if (model.hauls.length === 0) return [];
  const { products, hauls } = catalogueOf(model);
  const held = countBy(state, ({ product, step, status, machine }) => {
    const haul =
      status === 'queued' ? products.get(product)!.route.find(({ id }) => id === step)!.haul : undefined;
    return (hauls.get(haul!)?.safetyStock === undefined) === (machine === undefined) ? haul : undefined;
  });
  return model.hauls.map(({ id, safetyStock, places }) => {
    const parts = held(id);
    const stop = safetyStock !== undefined && parts === 0 ? 'Empty' : parts >= (places ?? Infinity) && 'Full';
    return { name: id, value: stop ? pill('warn', 'warning', stop) : ofTotal(parts, places) };
  });
}

export function agvRows({ agvs }: Model, state: State): Row[] {
  if (agvs.length === 0) return [];
  const cargo = countBy(state, ({ agv }) => agv);
  return agvs.map(({ id, name = id, start }) => {
    const agv: AgvState = entryOf(state.agvs, id) ?? { status: 'standing', waypoint: start };
    const { status, waypoint, toward, haul } = agv;
    const task = cargo(id) > 0 ? counted(cargo(id), 'part') : 'Fetching';
    const doing = { loading: 'Loading', unloading: 'Unloading', driving: task, standing: task }[status];
    return {
      name,
      note: [toward === undefined ? `at ${waypoint}` : `to ${toward}`, haul].filter(Boolean).join(', '),
      value: haul
        ? pill('good', status === 'driving' ? 'moving' : 'working', doing)
        : pill('', 'idle', 'Free'),
    };
  });
}
