import { parseModel } from '@shoptwin/core/model/parse-model.js';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { randomWorkshop } from '../../../../test/workshops.js';
import { cornersOf, overlap as touch } from './area.js';
import { layOut } from './layout.js';
import { misplaced } from './misplaced.js';
import { Obstacles } from './obstacles.js';
import { Path } from './path.js';
import { Ways } from './ways.js';

const footprint = (x, z) => ({ size: { x, y: 2, z }, middle: { x: 0, y: 0, z: 0 } });
const [CONVEYOR, RACK] = [footprint(0.6, 2.4), footprint(1.9, 0.6)];
const holds = (area, { x, z }) =>
  Math.abs(x - area.x) < area.width / 2 && Math.abs(z - area.z) < area.depth / 2;
const overlap = (a, b) =>
  Math.abs(a.x - b.x) < (a.width + b.width) / 2 - 1e-9 &&
  Math.abs(a.z - b.z) < (a.depth + b.depth) / 2 - 1e-9;
const line = (machines, order = machines.map(({ id }) => id)) =>
  parseModel({
    timeUnit: 'h',
    machines,
    products: [{ id: 'A', route: order.map((id) => ({ id, on: { [id]: 1 } })) }],
  });

const laidOut = (model) =>
  layOut(
    model,
    model.machines.map(() => footprint(3, 2)),
    CONVEYOR,
    RACK,
  );

test('machines of any sizes get bays that do not overlap, on the ground, with a clear way between any two', () => {
  const side = fc.double({ min: 0.5, max: 8, noNaN: true });
  fc.assert(
    fc.property(fc.array(fc.tuple(side, side), { minLength: 1, maxLength: 14 }), (sizes) => {
      const model = line(sizes.map((_, m) => ({ id: `M${m}` })));
      const { cells, ground, obstacles } = layOut(
        model,
        sizes.map(([x, z]) => footprint(x, z)),
        CONVEYOR,
        RACK,
      );
      for (const [c, cell] of cells.entries()) {
        expect(cell.rack).toBeDefined();
        expect(cornersOf(cell.pad).every((corner) => holds(ground, corner))).toBe(true);
        expect(cells.filter((other) => overlap(cell.pad, other.pad))).toEqual([cell]);
        const [path, spot] = [new Path(obstacles.way(cell.door, cells[(3 * c + 5) % cells.length].door)), {}];
        for (let share = 0; share <= 1; share += 0.01) {
          path.place(share, spot);
          expect(cells.some(({ body }) => holds(body, spot))).toBe(false);
        }
      }
    }),
    { seed: 1, numRuns: 40 },
  );
});

test("a line's machines follow its route, whatever their order in the model", () => {
  const order = [...'EBHADGCF'];
  const model = line(
    [...'ABCDEFGH'].map((id) => ({ id })),
    order,
  );
  const { cells } = laidOut(model);
  const spots = order.map((id) => cells[id.charCodeAt(0) - 65].spot);
  for (let s = 1; s < spots.length; s++)
    expect(Math.hypot(spots[s].x - spots[s - 1].x, spots[s].z - spots[s - 1].z)).toBeLessThan(7.5);
});

test('a queue goes where the neighbours leave room, and unplaced machines go in front of the rest', () => {
  const model = line(
    [0, 3.5, 7].map((x) => ({ id: `M${x}`, position: { x, y: 0 } })).concat({ id: 'Other' }),
  );
  const { cells } = laidOut(model);
  const [left, middle, right, other] = cells;
  expect([left.conveyor.x < -1.5, middle.conveyor.z < -1, right.conveyor.x > 8.5]).toEqual([
    true,
    true,
    true,
  ]);
  expect(cells.filter(({ pad }) => overlap(pad, other.pad))).toEqual([other]);
});

test('a turned obstacle takes up its own ground, and not the box around it', () => {
  const obstacles = new Obstacles(4);
  // It runs from (-7, 7) to (7, -7).
  obstacles.add({ x: 0, y: 0, z: 0, angle: Math.PI / 4, width: 20, depth: 1 });
  const isTaken = ([x, z]) => obstacles.under({ x, y: 0, z, angle: 0, width: 0.5, depth: 0.5 }) !== undefined;
  expect(
    [
      [0, 0],
      [6, -6],
      [-6, 6],
      [6, 6],
      [1.5, 0],
      [8, -8],
    ].map(isTaken),
  ).toEqual([true, true, true, false, false, false]);
});

test('a traveller that is sent on before it arrives keeps to the aisles, on a path of bounded length', () => {
  const { cells, obstacles } = laidOut(line(Array.from({ length: 20 }, (_, m) => ({ id: `M${m}` }))));
  const ways = new Ways(obstacles);
  const orders = fc.array(fc.tuple(fc.nat(19), fc.double({ min: 0, max: 0.6, noNaN: true })), {
    minLength: 30,
  });
  fc.assert(
    fc.property(orders, (orders) => {
      let [from, path] = [cells[0], undefined];
      const spot = { ...from.door };
      for (const [c, gone] of orders) {
        path = ways.onward(spot, path, from, cells[c], cells[c].door, 0);
        from = cells[c];
        expect(path.points.length).toBeLessThan(15);
        for (let step = 0; step <= 20; step++) {
          path.place((gone * step) / 20, spot);
          expect(cells.some(({ body }) => holds(body, spot))).toBe(false);
        }
      }
    }),
    { seed: 1, numRuns: 20 },
  );
});

test.each([
  ['side by side', [0, 2.5, 5], undefined],
  ['in two halls', [0, 5, 2000], undefined],
  ['alone', [2000], undefined],
  ['in millimetres', [0, 4000, 8000], 'Give them in metres'],
  ['in one place', [0, 8, 8.5], '"M8.5" stands inside "M8"'],
])('the positions of machines %s', (_, xs, message) => {
  const model = line(xs.map((x) => ({ id: `M${x}`, position: { x, y: 0 } })));
  expect(misplaced(model, laidOut(model))[0]?.message).toEqual(message && expect.stringContaining(message));
});

test('warehouses with no position, their benches and the stocks stand clear of the roads and of each other', () => {
  for (let seed = 1; seed <= 30; seed++) {
    const model = parseModel(randomWorkshop(seed));
    const sizes = model.machines.map(({ kind }) => (kind === 'conveyor' ? CONVEYOR : footprint(2.7, 2)));
    const { cells, depots, stocks, roads, ground } = layOut(
      model,
      sizes,
      CONVEYOR,
      RACK,
      footprint(2.4, 1.1),
    );
    const benches = cells.filter((_, m) => model.machines[m].id.startsWith('Done.')).map(({ pad }) => pad);
    const atHeads = stocks.filter(({ area }) => area !== depots[0].dock).map(({ area }) => area);
    const areas = [...depots.map(({ pad }) => pad), ...benches, ...atHeads];
    expect(areas).toHaveLength(8);
    const crowded = areas.filter((area) =>
      [...areas, ...roads.stretches].some((other) => other !== area && touch(area, other)),
    );
    expect(crowded, `seed ${seed}`).toEqual([]);
    expect(
      [...areas, ...roads.stretches].flatMap(cornersOf).filter((corner) => !holds(ground, corner)),
    ).toEqual([]);
    for (const { spec, spot } of depots) {
      const { x, z } = roads.spotOf(spec.waypoint);
      expect(Math.hypot(spot.x - x, spot.z - z), `seed ${seed}`).toBeLessThan(20);
    }
  }
});
