/** The orders that a line is planned for. A plan is of what the line can make, so they must never run out. */
import { min, rollup, sum } from 'd3-array';
import { LIMITS } from '../model/limits.js';
import { cycleOf } from '../model/lines/allocation.js';
import { sizesOf } from '../model/lines/generate-logistics.js';
import type { Line, LineProduct } from '../model/lines/schema.js';
import { byUrgency } from '../model/logistics/orders.js';
import type { Order } from '../model/logistics/schema.js';
import type { Design } from '../model/schema.js';

export interface Book {
  /** The most urgent first, with no dates. */
  orders: Order[];
  /** More parts than all the lines could start. */
  appetite: number;
}

/** The parts of each product that a line may get to. */
export type Mix = ReadonlyMap<LineProduct, number>;

/** For one line. Beyond this, repeated orders are made larger instead. */
const MOST_REPEATS = 200;
/** For runs in which random times fall short of their means. */
const MARGIN = 1.25;

export function canMake({ id, products }: Line, { line = id, product }: Order): boolean {
  return line === id && products.some((own) => own.id === product);
}

/** The model's orders, and after them each line's own again and again. With none, the planned line gets its first product. */
export function neverDry(design: Design, lines: readonly Line[], planned: Line, time: number): Book {
  const appetites = lines.map((line) => appetiteOf(line, design, time));
  const appetite = sum(appetites);
  if (design.orders.length === 0) return { orders: [], appetite };
  const given = design.orders.filter((order) => lines.some((line) => canMake(line, order))).sort(byUrgency);
  const repeats = lines.flatMap((line, l): Pick<Order, 'line' | 'product' | 'quantity'>[] => {
    const own = given.filter((order) => canMake(line, order));
    if (own.length === 0 && line === planned)
      return [{ line: line.id, product: line.products[0].id, quantity: appetites[l] }];
    return quantityOf(own) < appetite ? repeated(own.slice(0, MOST_REPEATS), line, appetites[l]) : [];
  });
  const orders = [...given.slice(0, LIMITS.orders - repeats.length), ...repeats].map(
    ({ line, product, quantity }, o): Order => ({ id: `${o}`, line, product, quantity, priority: 0 }),
  );
  return { orders, appetite };
}

export function mixOf({ orders, appetite }: Book, line: Line): Mix {
  let before = 0;
  const reached = orders.flatMap((order) => {
    if (!canMake(line, order) || before >= appetite) return [];
    const quantity = Math.min(order.quantity, appetite - before);
    before += quantity;
    return { ...order, quantity };
  });
  if (reached.length === 0) return new Map([[line.products[0], 1]]);
  return rollup(reached, quantityOf, ({ product }) => line.products.find(({ id }) => id === product)!);
}

function quantityOf(orders: readonly Order[]): number {
  return sum(orders, ({ quantity }) => quantity);
}

function repeated(orders: readonly Order[], line: Line, parts: number): Order[] {
  if (orders.length === 0) return [];
  const total = quantityOf(orders);
  const rounds = Math.min(Math.ceil(parts / total), Math.floor(MOST_REPEATS / orders.length));
  const scale = Math.ceil(parts / (rounds * total));
  const round = orders.map((order) => ({ ...order, line: line.id, quantity: scale * order.quantity }));
  return Array<Order[]>(rounds).fill(round).flat();
}

function appetiteOf(line: Line, design: Design, time: number): number {
  const { stations, products, liftPlaces, buffer } = line;
  const quickest = min(products, ({ processes }) => sum(processes, cycleOf))!;
  const stock = buffer ? buffer.safetyStock + sizesOf(buffer, design).load : 1;
  const places = sum(stations) + liftPlaces * products[0].processes.length + stock;
  return Math.ceil((MARGIN * sum(stations) * time) / quickest) + places;
}
