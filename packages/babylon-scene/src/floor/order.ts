import type { Model } from '@shoptwin/core';
import { catalogueOf } from '@shoptwin/core/model/catalogue.js';
import { isOfRun } from '@shoptwin/core/vdevs/twin/names.js';
import { range, sort } from 'd3-array';

/** The machines' positions in the model, in the order of the flow. Those that share no job with the rest stay together. */
export function flowOrder(model: Model): number[] {
  const catalogue = catalogueOf(model);
  const machines = range(model.machines.length);
  if (isOfRun(model)) return machines;
  const leaders = [...machines];
  const leaderOf = (machine: number): number => {
    while (leaders[machine] !== machine) machine = leaders[machine] = leaders[leaders[machine]];
    return machine;
  };
  const [places, visits] = [machines.map(() => 0), machines.map(() => 0)];
  for (const { route } of model.products) {
    const steps = route.map((step) => catalogue.rowsOf(step)).filter(({ length }) => length > 0);
    steps.forEach((rows, s) => {
      for (const row of rows) {
        places[row] += s / Math.max(1, steps.length - 1);
        visits[row]++;
        const [a, b] = [leaderOf(row), leaderOf(steps[0][0])];
        leaders[Math.max(a, b)] = Math.min(a, b);
      }
    });
  }
  const placeOf = (machine: number): number => Math.round((1e6 * places[machine]) / visits[machine]);
  return sort(machines, (machine) => +(visits[machine] === 0), leaderOf, placeOf);
}
