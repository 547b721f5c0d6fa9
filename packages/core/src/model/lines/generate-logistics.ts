import type { Duration } from '../duration-schema.js';
import { LIMITS } from '../limits.js';
import type { Warehouse } from '../logistics/schema.js';
import type { Design, Written } from '../schema.js';
import type { Plot } from './plot.js';
import type { LineBuffer } from './schema.js';

/** Metres from a warehouse to its first bench, and on to the next, along its front. */
const BENCH_PITCH = 5;

/** Those that the buffer could mean. A checked one has one of each kind. */
export function warehousesOf(
  { from, to }: LineBuffer,
  { warehouses }: Design,
): Record<Warehouse['holds'], Warehouse[]> {
  const matching = (kind: Warehouse['holds'], named: string | undefined): Warehouse[] =>
    warehouses.filter(({ id, holds }) => holds === kind && id === (named ?? id));
  return { raw: matching('raw', from), finished: matching('finished', to) };
}

/** The parts that the buffer asks for at a time, and the finished parts that it has room for. */
export function sizesOf(
  buffer: LineBuffer,
  { agvs }: Pick<Design, 'agvs'>,
): { load: number; places: number } {
  return {
    load: buffer.load ?? Math.min(...agvs.map(({ capacity }) => capacity)),
    places: buffer.finishedPlaces ?? Math.min(2 * buffer.finishedLimit, LIMITS.load),
  };
}

export function haulsOf(plot: Plot, design: Design): Written<'hauls'>[] {
  const { buffer } = plot.line;
  if (!buffer) return [];
  const { waypoint, safetyStock, finishedLimit } = buffer;
  const { raw, finished } = warehousesOf(buffer, design);
  const { load, places } = sizesOf(buffer, design);
  return [
    { id: plot.own('raw'), from: raw[0].waypoint, to: waypoint, lot: load, safetyStock },
    { id: plot.own('finished'), from: waypoint, to: finished[0].waypoint, lot: finishedLimit, places },
  ];
}

/** What a finished part goes through in the warehouse. With no inspection or packing, it is put away in no time. */
export function benchesOf(warehouse: Warehouse): { machine: Written<'machines'>; time: Duration }[] {
  const { id, holds, position, inspection, packing } = warehouse;
  if (holds === 'raw') return [];
  const store = inspection || packing ? undefined : { time: 0, servers: 1 };
  const benches = Object.entries({ Inspection: inspection, Packing: packing, Store: store });
  return benches
    .filter(([, bench]) => bench)
    .map(([name, bench], b) => ({
      machine: {
        id: `${id}.${name}`,
        name,
        kind: name === 'Inspection' ? 'measuring-machine' : 'bench',
        servers: bench!.servers,
        position: position && beside(position, (b + 1) * BENCH_PITCH),
      },
      time: bench!.time,
    }));
}

type Position = NonNullable<Warehouse['position']>;

/** Along the axis that is nearest to its front. */
function beside({ x, y, angle }: Position, metres: number): Position {
  const quarters = Math.round(angle / 90) & 3;
  return { x: x + metres * [1, 0, -1, 0][quarters], y: y + metres * [0, 1, 0, -1][quarters], angle };
}
