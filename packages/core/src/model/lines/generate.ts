/** Turns lines into machines, products and robots, so that all else treats a line as it does any shop. */
import type { Duration } from '../duration-schema.js';
import type { Design, ModelInput } from '../schema.js';
import { allocationOf, ownersOf } from './allocation.js';
import type { Line } from './schema.js';

type Parts = { [Key in 'machines' | 'products' | 'operators']: NonNullable<ModelInput[Key]>[number][] };

/** Metres from a rail to its machines, and between two lines. */
export const RAIL_REACH = 2.6;
const SPACING = 14;
const TRAY_HOLDS = 2;

export function withLinesGenerated({ lines, ...shop }: Design): ModelInput {
  const ids = [...shop.products, ...lines.flatMap(({ products }) => products)].map(({ id }) => id);
  const isShared = (id: string): boolean => ids.indexOf(id) !== ids.lastIndexOf(id);
  const parts = [shop, ...lines.map((line, l) => partsOf(line, -SPACING * l, isShared))] as Parts[];
  return {
    ...shop,
    machines: parts.flatMap(({ machines }) => machines),
    products: parts.flatMap(({ products }) => products),
    operators: parts.flatMap(({ operators }) => operators),
  };
}

function partsOf(line: Line, y: number, isShared: (product: string) => boolean): Parts {
  const { stations, stationPitch, trayTransfer, liftPlaces, conveyorTime, products } = line;
  const allocation = allocationOf(line);
  const [processOf, robotOf] = [allocation.processes, allocation.robots].map(ownersOf);
  const own = (name: string): string => `${line.id}.${name}`;
  const productId = ({ id }: { id: string }): string => (isShared(id) ? own(id) : id);
  const [last, tray] = [
    allocation.processes.length - 1,
    trayTransfer === undefined ? undefined : own('tray'),
  ];

  // Every part is a setup, which the station's robot attends. Even one of no time must wait for the robot.
  const handling = (to: string, given: Duration): { from?: string; to: string; time: Duration }[] => {
    const time: Duration = given || { type: 'uniform', min: 0, max: 0 };
    return [
      { to, time },
      { from: to, to, time },
    ];
  };
  const machines = stations.flatMap((count, s) =>
    [...'ab'.slice(0, count)].map((side, m) => ({
      id: own(`S${s + 1}${side}`),
      name: products[0].processes[processOf[s]].id,
      kind: 'machining-centre',
      position: { x: s * stationPitch, y: y + (m === 0 ? RAIL_REACH : -RAIL_REACH), angle: 180 * m },
      queueLimit: 0,
      operator: { skill: own(`R${robotOf[s] + 1}`), during: 'setup' as const },
      setups: [
        ...products.flatMap((product) => handling(productId(product), product.processes[processOf[s]].swap)),
        ...(tray && processOf[s] === last ? handling(tray, trayTransfer!) : []),
      ],
    })),
  );
  const machineProcesses = stations.flatMap((count, s) => Array<number>(count).fill(processOf[s]));
  const onAll = (process: number, time: Duration): Record<string, Duration> =>
    Object.fromEntries(
      machines.filter((_, m) => machineProcesses[m] === process).map(({ id }) => [id, time]),
    );
  const lifts = Array.from({ length: liftPlaces > 0 ? last : 0 }, (_, p) => ({
    id: own(`Lift${p + 1}`),
    servers: liftPlaces,
    queueLimit: 0,
  }));

  const made = products.map((product, first) => ({
    id: productId(product),
    name: product.name,
    arrivals: first === 0 ? ('saturated' as const) : undefined,
    tray,
    route: product.processes.flatMap(({ id, time, clean }, p) => [
      {
        id,
        on: onAll(p, time),
        perPiece: clean ? onAll(p, clean) : undefined,
        transport: p > 0 ? conveyorTime : undefined,
      },
      ...(lifts[p] ? [{ id: lifts[p].id, on: { [lifts[p].id]: 0 } }] : []),
    ]),
  }));
  return {
    machines: [...machines, ...lifts],
    products: [
      ...made,
      ...(tray ? [{ id: tray, holds: TRAY_HOLDS, route: [{ id: 'transfer', on: onAll(last, 0) }] }] : []),
    ],
    operators: allocation.robots.map((_, r) => ({
      id: own(`R${r + 1}`),
      skills: [own(`R${r + 1}`)],
      rail: { speed: line.robotSpeed, x: robotOf.indexOf(r) * stationPitch },
    })),
  };
}
