/** What lines are made of, which any shop may have: rails, chores, hauls and orders. */
import type { Catalogue } from '../catalogue.js';
import type { Problems } from '../problems.js';
import { familyOf, isChore } from '../route.js';
import type { ProductSpec } from '../schema.js';
import { shown } from '../wording.js';

export function checkLineParts(problems: Problems, catalogue: Catalogue): void {
  checkRails(problems, catalogue);
  checkOrders(problems, catalogue);
  const haulMachines = new Map<string, string>();
  catalogue.model.products.forEach((product, p) => {
    checkChores(problems, `products[${p}]`, product, catalogue);
    checkHauls(problems, `products[${p}]`, product, catalogue, haulMachines);
  });
}

function checkRails(problems: Problems, catalogue: Catalogue): void {
  catalogue.model.machines.forEach((machine, m) => {
    if (catalogue.isOnRail(machine) && !(machine.position && machine.operator!.during === 'setup'))
      problems.add(
        `machines[${m}]`,
        'a robot on a rail serves it, so it needs a position, and "during": "setup".',
      );
  });
}

function checkOrders(problems: Problems, catalogue: Catalogue): void {
  const { orders, products } = catalogue.model;
  orders.forEach(({ product }, o) => {
    if (catalogue.makersOf(product).length > 0) return;
    const known = new Set(products.filter((one) => !isChore(one)).map(familyOf));
    if (!catalogue.products.has(product) && !known.has(product))
      return problems.unknown(`orders[${o}].product`, product, 'a product', known);
    problems.add(`orders[${o}].product`, `${shown(product)} comes by itself. Remove its "arrivals".`);
  });
}

function isPlain({ route }: ProductSpec): boolean {
  return route.every(({ branches, chance }) => !branches && chance === 1);
}

function checkChores(problems: Problems, place: string, product: ProductSpec, catalogue: Catalogue): void {
  const { tray, prepares, route } = product;
  const { products, machines } = catalogue;
  const carrier = products.get(tray!);
  const isTray = carrier?.holds && carrier.route.length === 1 && !carrier.tray;
  if (tray !== undefined && !(isTray && isPlain(product) && catalogue.trayStepOf(product) >= 0))
    problems.add(
      `${place}.tray`,
      'expected a product with "holds", and one step on all the machines of a step of this route.',
    );
  if (prepares === undefined) return;
  const part = products.get(prepares);
  const isFit = (id: string): boolean =>
    machines.get(id)?.servers === 1 && machines.get(id)!.setups.length > 0;
  if (!part || isChore(part) || familyOf(part) !== familyOf(product) || route[1])
    problems.add(`${place}.prepares`, 'expected a product of the same family, and a route of one step.');
  else if (!Object.keys(route[0].on).every(isFit))
    problems.add(`${place}.route[0].on`, 'expected machines of one server, with "setups".');
}

/** `haulMachines` has the machine at the far end of each haul that has been met so far. */
function checkHauls(
  problems: Problems,
  place: string,
  product: ProductSpec,
  { hauls, machines, model }: Catalogue,
  haulMachines: Map<string, string>,
): void {
  const { route, materials } = product;
  route.forEach(({ haul, on, transport }, s) => {
    if (haul === undefined) return;
    const here = `${place}.route[${s}].haul`;
    if (!hauls.has(haul)) return problems.unknown(here, haul, 'a haul', hauls.keys());
    const [machine, more] = Object.keys(on);
    if (!haulMachines.has(haul)) haulMachines.set(haul, machine);
    const hasRoom = machines.has(machine) && machines.get(machine)!.queueLimit === undefined;
    if (model.agvs.length === 0) problems.add(here, 'no AGV serves it. Add one to "agvs".');
    if (more || !hasRoom || haulMachines.get(haul) !== machine || transport !== undefined)
      problems.add(here, 'a haul ends at one machine, with no "queueLimit", and takes no "transport".');
    if ((s === 0) !== (hauls.get(haul)!.safetyStock !== undefined))
      problems.add(here, 'a haul has a "safetyStock" if, and only if, it leads to a first step.');
    if (!isPlain(product) || materials || route.some(({ scrap, rework }) => scrap > 0 || rework))
      problems.add(
        here,
        'a route with hauls takes no "materials", "chance", "branches", "scrap" or "rework".',
      );
  });
}
