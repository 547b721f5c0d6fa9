/** Turns lines into machines, products, robots and hauls, so that all else treats a line as it does any shop. */
import type { Design, ModelInput } from '../schema.js';
import { benchesOf, haulsOf } from './generate-logistics.js';
import { machinesOf, robotsOf } from './generate-machines.js';
import { productsOf } from './generate-products.js';
import { Plot } from './plot.js';

export function withLinesGenerated(design: Design): ModelInput {
  const { lines, ...shop } = design;
  const written = [shop, ...lines].flatMap(({ products }) => products.map(({ id }) => id));
  const idOf = (line: string, product: string): string =>
    written.indexOf(product) === written.lastIndexOf(product) ? product : `${line}.${product}`;
  const plots = lines.map((line, row) => new Plot(line, row));
  const benches = shop.warehouses.flatMap(benchesOf).map(({ machine }) => machine);
  return {
    ...shop,
    machines: [...shop.machines, ...plots.flatMap(machinesOf), ...benches],
    products: [...shop.products, ...plots.flatMap((plot) => productsOf(plot, design, idOf))],
    operators: [...shop.operators, ...plots.flatMap(robotsOf)],
    hauls: [...shop.hauls, ...plots.flatMap((plot) => haulsOf(plot, design))],
    warehouses: shop.warehouses.map((one) => ({ ...one, inspection: undefined, packing: undefined })),
    orders: shop.orders.map(({ line, ...order }) =>
      line === undefined ? order : { ...order, product: idOf(line, order.product) },
    ),
  };
}
