import type { Duration } from '../duration-schema.js';
import type { Design, Written } from '../schema.js';
import { benchesOf, warehousesOf } from './generate-logistics.js';
import type { Plot } from './plot.js';
import type { LineProduct } from './schema.js';

type Product = Written<'products'>;
type Step = Product['route'][number];

export const TRAY_HOLDS = 2;

/** The line's parts, and its chores: trays and changeovers. */
export function productsOf(
  plot: Plot,
  design: Design,
  idOf: (line: string, product: string) => string,
): Product[] {
  const { line } = plot;
  const tray = line.trayTransfer === undefined ? undefined : plot.own('tray');
  const parts = line.products.map((product, p): Product => {
    const id = idOf(line.id, product.id);
    return {
      id,
      name: product.name,
      family: id === product.id ? undefined : product.id,
      arrivals: p === 0 && design.orders.length === 0 ? 'saturated' : undefined,
      tray,
      route: routeOf(plot, product, design),
    };
  });
  const changeovers = line.products.flatMap(({ id, name = id, processes }, p): Product[] => {
    const on = timesOn(plot, (process) => processes[process].changeover || undefined);
    if (Object.keys(on).length === 0) return [];
    const part = parts[p].id;
    const route = [{ id: 'changeover', on }];
    return [{ id: `${part}.changeover`, name: `Changeover to ${name}`, family: id, prepares: part, route }];
  });
  const last = line.products[0].processes.length - 1;
  const transfer = { id: 'transfer', on: onProcess(plot, last, 0) };
  return [...parts, ...changeovers, ...(tray ? [{ id: tray, holds: TRAY_HOLDS, route: [transfer] }] : [])];
}

function routeOf(plot: Plot, { processes }: LineProduct, design: Design): Step[] {
  const { liftPlaces, conveyorTime, buffer } = plot.line;
  const visit = (id: string, name?: string | null, time: Duration = 0): Step => ({
    id,
    name,
    on: { [id]: time },
  });
  const work = processes.flatMap(({ id, time, clean }, p): Step[] => [
    ...(p > 0 && liftPlaces > 0 ? [visit(plot.own(`Lift${p}`), 'Lift')] : []),
    {
      id,
      on: onProcess(plot, p, time),
      perPiece: clean ? onProcess(plot, p, clean) : undefined,
      transport: p > 0 ? conveyorTime : undefined,
    },
  ]);
  if (!plot.head) return work;
  const [infeed, outfeed] = [visit(plot.head.infeed, 'Infeed'), visit(plot.head.outfeed, 'Outfeed')];
  if (!buffer) return [infeed, ...work, outfeed];
  const [first, ...rest] = benchesOf(warehousesOf(buffer, design).finished[0]).map(({ machine, time }) =>
    visit(machine.id, machine.name, time),
  );
  return [
    { ...infeed, haul: plot.own('raw') },
    ...work,
    outfeed,
    { ...first, haul: plot.own('finished') },
    ...rest,
  ];
}

function onProcess(plot: Plot, process: number, time: Duration): Record<string, Duration> {
  return timesOn(plot, (other) => (other === process ? time : undefined));
}

/** By machine, for those whose process has one. */
function timesOn(plot: Plot, timeOf: (process: number) => Duration | undefined): Record<string, Duration> {
  const times = plot.machines.map(({ id, process }) => [id, timeOf(process)] as const);
  return Object.fromEntries(times.filter((entry): entry is [string, Duration] => entry[1] !== undefined));
}
