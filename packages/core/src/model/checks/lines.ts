import { sum } from 'd3-array';
import type { Catalogue } from '../catalogue.js';
import { cycleOf } from '../lines/allocation.js';
import type { Line } from '../lines/schema.js';
import type { Problems } from '../problems.js';
import { checkBounds, ENDLESS } from './durations.js';

export function checkLine(problems: Problems, place: string, line: Line): void {
  const { stations, products, allocation } = line;
  const counts = { processes: products[0].processes.length, robots: line.robots };
  for (const key of ['processes', 'robots'] as const) {
    const [count, runs] = [counts[key], allocation?.[key]];
    if (count > stations.length)
      problems.add(
        place,
        `it has more ${key} (${count}) than stations (${stations.length}), and each needs one.`,
      );
    else if (runs && (runs.length !== count || sum(runs) !== stations.length))
      problems.add(
        `${place}.allocation.${key}`,
        `expected ${count} runs that add up to its ${stations.length} stations, but found ${runs.join(' + ')}.`,
      );
  }
  for (const key of ['trayTransfer', 'conveyorTime'] as const)
    checkBounds(problems, `${place}.${key}`, line[key]);
  problems.requireUniqueIds(`${place}.products`, products);
  products.forEach(({ processes }, p) => {
    const list = `${place}.products[${p}].processes`;
    problems.requireUniqueIds(list, processes);
    if (processes.length !== counts.processes)
      problems.add(list, `expected ${counts.processes}, as the first product has. They share the stations.`);
    processes.forEach((process, i) => {
      for (const key of ['time', 'swap', 'clean'] as const)
        checkBounds(problems, `${list}[${i}].${key}`, process[key]);
      if (cycleOf({ ...process, swap: 0 }) === 0) problems.add(`${list}[${i}].time`, ENDLESS);
    });
  });
}

/** What lines are made of, which any shop may have. */
export function checkRailsAndTrays(problems: Problems, { model, products }: Catalogue): void {
  const onRails = new Set(model.operators.flatMap(({ rail, skills }) => (rail ? skills : [])));
  model.machines.forEach(({ operator, position }, m) => {
    if (operator && onRails.has(operator.skill) && !(position && operator.during === 'setup'))
      problems.add(
        `machines[${m}]`,
        'a robot on a rail serves it, so it needs a position, and "during": "setup".',
      );
  });
  model.products.forEach(({ tray, route }, p) => {
    if (tray === undefined) return;
    const { holds, route: [transfer, more] = [], tray: further } = products.get(tray) ?? {};
    const isPlain = route.every(({ branches, chance }) => !branches && chance === 1);
    if (
      !holds ||
      more ||
      further ||
      !isPlain ||
      Object.keys(route.at(-1)!.on).some((id) => !Object.hasOwn(transfer.on, id)) ||
      route.at(-1)!.wait !== undefined
    )
      problems.add(
        `products[${p}].tray`,
        'expected a product with "holds", and one step on all the machines on which this route ends.',
      );
  });
}
