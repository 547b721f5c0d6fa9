/** A quick estimate of an allocation's output, which only decides what is simulated first. */
import type { Allocation } from '../model/lines/schema.js';
import type { Shape } from './shape.js';

const ROUNDS = 8;
const BUSIEST = 0.97;

/** Each robot is a queue whose wait lengthens its machines' cycles. The slowest processes then set the pace. */
export function guessOf(shape: Shape, allocation: Allocation): number {
  const { tray, hop, horizon } = shape;
  const { cycles, swaps } = shape.usual;
  const segments = shape.segmentsOf(allocation);
  const last = cycles.length - 1;
  const travels = allocation.robots.map((run) => (hop * (run * run - 1)) / (3 * run));
  const calls = segments.map(({ process }) => (process === last && tray > 0 ? 1.5 : 1));
  const extras = segments.map(
    ({ process, robot }, s) => calls[s] * travels[robot] + (process === last ? tray / 2 : 0),
  );
  const [waits, served] = [0, 0].map(() => travels.map(() => 0));
  for (const { robot, machines } of segments) served[robot] += machines;

  let pace = 0;
  for (let round = 0; round < ROUNDS; round++) {
    const rates = segments.map(
      ({ process, robot, machines }, s) => machines / (cycles[process] + extras[s] + calls[s] * waits[robot]),
    );
    const capacities = cycles.map(() => 0);
    segments.forEach(({ process }, s) => (capacities[process] += rates[s]));
    pace = softLeast(capacities);
    const [loads, asked] = [0, 0].map(() => travels.map(() => 0));
    segments.forEach(({ process, robot }, s) => {
      const share = (pace * rates[s]) / capacities[process];
      loads[robot] += share * (swaps[process] + extras[s]);
      asked[robot] += share * calls[s];
    });
    loads.forEach((load, robot) => {
      const others = Math.min((load * (served[robot] - 1)) / served[robot], BUSIEST);
      waits[robot] += ((load / asked[robot]) * (others / (2 * (1 - others))) - waits[robot]) / 2;
    });
    pace /= Math.max(1, ...loads);
  }
  return pace * horizon;
}

/** A little under the least, and more so the nearer the others are. Squares and roots give the same bits on any engine. */
function softLeast(values: readonly number[]): number {
  const least = Math.min(...values);
  let total = 0;
  for (const value of values) {
    let ratio = least / value;
    for (let i = 0; i < 5; i++) ratio *= ratio;
    total += ratio;
  }
  for (let i = 0; i < 5; i++) total = Math.sqrt(total);
  return least / total;
}
