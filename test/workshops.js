/** Small workshops with logistics, whose figures can be worked out by hand, and random ones. */
import { randomLine, seeded } from './random-lines.js';

/** A 100 m ring: the raw warehouse at 0, the line at 30 and the finished warehouse at 70. */
export function ring({ line, buffer, agv, agvs = 1, time = 10, ...more } = {}) {
  const lengths = { raw: 30, head: 40, done: 30 };
  const stops = Object.keys(lengths);
  return {
    timeUnit: 's',
    lines: [
      {
        ...{ id: 'L', stations: [1], stationPitch: 3, robots: 1, robotSpeed: 1 },
        products: [{ id: 'A', processes: [{ id: 'P', time, swap: 0 }] }],
        buffer: { waypoint: 'head', safetyStock: 5, finishedLimit: 5, ...buffer },
        ...line,
      },
    ],
    warehouses: [
      { id: 'Raw', holds: 'raw', waypoint: 'raw' },
      { id: 'Done', holds: 'finished', waypoint: 'done' },
    ],
    waypoints: stops.map((id, s) => ({ id, x: -20 - 10 * s, y: 10 * (s % 2) })),
    paths: stops.map((from, s) => ({ from, to: stops[(s + 1) % 3], length: lengths[from] })),
    agvs: Array.from({ length: agvs }, (_, a) => ({
      id: `V${a}`,
      capacity: 5,
      speed: 1,
      start: 'raw',
      ...agv,
    })),
    ...more,
  };
}

/** Two lines that share a product, on a ring with or without short cuts. Every time is fixed, and no two are alike. */
export function randomWorkshop(seed, shortCuts = true) {
  const whole = seeded(seed);
  const time = (least, most) => whole(1000 * least, 1000 * most) / 1000;
  const ids = Array.from({ length: whole(4, 8) }, (_, w) => `W${w}`);
  const anywhere = () => ids[whole(0, ids.length - 1)];
  const product = (id) => ({
    id,
    processes: ['OP10', 'OP20', 'OP30'].map((id) => ({
      ...{ id, time: time(100, 400), swap: time(10, 30) },
      changeover: whole(0, 2) > 0 ? time(50, 200) : undefined,
    })),
  });
  const lines = ['A', 'B'].map((own, l) => ({
    ...randomLine(seed + l, { liftPlaces: whole(0, 1), trayTransfer: time(5, 20) }).lines[0],
    id: `L${l + 1}`,
    robotSpeed: time(0.5, 1),
    products: [product(own), product('C')],
    headRobot: whole(0, 2) > 0 ? time(3, 12) : undefined,
    buffer: { waypoint: anywhere(), safetyStock: whole(1, 6), load: whole(3, 9), finishedLimit: whole(1, 7) },
  }));
  const hops = shortCuts ? [1, 2] : [1];
  return {
    timeUnit: 's',
    lines,
    orders: [...'ABCAC'].map((product, o) => ({
      id: `O${o}`,
      product,
      quantity: whole(5, 40),
      priority: whole(0, 2),
    })),
    warehouses: [
      { id: 'Raw', holds: 'raw', waypoint: anywhere() },
      {
        id: 'Done',
        holds: 'finished',
        waypoint: anywhere(),
        inspection: { time: time(5, 30), servers: 2 },
        packing: { time: time(5, 15) },
      },
    ],
    waypoints: ids.map((id, w) => ({ id, x: -20 - 5 * w, y: 0 })),
    paths: ids.flatMap((from, w) =>
      hops
        .filter((hop) => hop === 1 || whole(0, 2) === 0)
        .map((hop) => ({ from, to: ids[(w + hop) % ids.length], length: 8 * whole(1, 5) })),
    ),
    agvs: Array.from({ length: whole(1, 6) }, (_, a) => ({
      ...{ id: `V${a}`, capacity: whole(3, 8), speed: [0.5, 0.8, 1, 1.6][whole(0, 3)] },
      ...{ start: anywhere(), transfer: time(5, 40) },
    })),
    fleet: { dispatch: ['fifo', 'nearest', 'urgent'][seed % 3] },
  };
}
