/** Lines as they are written. */
import { sum } from 'd3-array';
import { allocationOf, cycleOf, ownersOf } from '../lines/allocation.js';
import { sizesOf, warehousesOf } from '../lines/generate-logistics.js';
import type { Line, LineBuffer } from '../lines/schema.js';
import type { Problems } from '../problems.js';
import type { Design } from '../schema.js';
import { shown } from '../wording.js';
import { checkBounds, ENDLESS } from './durations.js';

export function checkLines(problems: Problems, design: Design): void {
  const { lines, orders } = design;
  problems.requireUniqueIds('lines', lines);
  lines.forEach((line, l) => {
    const place = `lines[${l}]`;
    if (hasSoundAllocation(problems, place, line)) checkStarts(problems, `${place}.robotStarts`, line);
    for (const key of ['trayTransfer', 'conveyorTime', 'headRobot'] as const)
      checkBounds(problems, `${place}.${key}`, line[key]);
    checkProducts(problems, `${place}.products`, line);
    if (line.buffer) checkBuffer(problems, `${place}.buffer`, line.buffer, design);
  });
  const made = new Map(lines.map(({ id, products }) => [id, new Set(products.map(({ id }) => id))]));
  orders.forEach(({ line, product }, o) => {
    problems.requireKnown(`orders[${o}].line`, line, 'a line', made);
    if (made.has(line!))
      problems.requireKnown(`orders[${o}].product`, product, `made on ${shown(line)}`, made.get(line!)!);
  });
}

function hasSoundAllocation(problems: Problems, place: string, line: Line): boolean {
  const { stations, products, allocation } = line;
  const counts = { processes: products[0].processes.length, robots: line.robots };
  const found = problems.count;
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
  return problems.count === found;
}

function checkStarts(problems: Problems, place: string, line: Line): void {
  const { robotStarts, robots } = line;
  if (!robotStarts) return;
  if (robotStarts.length !== robots) return problems.add(place, `expected one for each of ${robots} robots.`);
  const robotOf = ownersOf(allocationOf(line).robots);
  robotStarts.forEach((station, r) => {
    if (robotOf[station - 1] === r) return;
    const own = `${robotOf.indexOf(r) + 1} to ${robotOf.lastIndexOf(r) + 1}`;
    problems.add(
      `${place}[${r}]`,
      `robot ${r + 1} serves stations ${own}, so it cannot start at ${station}.`,
    );
  });
}

function checkProducts(problems: Problems, place: string, { products }: Line): void {
  const count = products[0].processes.length;
  problems.requireUniqueIds(place, products);
  products.forEach(({ processes }, p) => {
    const list = `${place}[${p}].processes`;
    problems.requireUniqueIds(list, processes);
    if (processes.length !== count)
      problems.add(list, `expected ${count}, as the first product has. They share the stations.`);
    processes.forEach((process, i) => {
      for (const key of ['time', 'swap', 'clean', 'changeover'] as const)
        checkBounds(problems, `${list}[${i}].${key}`, process[key]);
      if (cycleOf({ ...process, swap: 0 }) === 0) problems.add(`${list}[${i}].time`, ENDLESS);
    });
  });
}

function checkBuffer(problems: Problems, place: string, buffer: LineBuffer, design: Design): void {
  if (design.agvs.length === 0) problems.add(place, 'no AGV serves it. Add one to "agvs".');
  if (sizesOf(buffer, design).places < buffer.finishedLimit)
    problems.add(`${place}.finishedPlaces`, 'with fewer than its finishedLimit, it would never call.');
  const warehouses = warehousesOf(buffer, design);
  for (const [kind, key] of [
    ['raw', 'from'],
    ['finished', 'to'],
  ] as const) {
    const all = design.warehouses.filter(({ holds }) => holds === kind).map(({ id }) => id);
    const [{ length }, named] = [warehouses[kind], buffer[key]];
    if (all.length === 0) problems.add(place, `no warehouse holds ${kind} parts. Add one to "warehouses".`);
    else if (length === 0) problems.unknown(`${place}.${key}`, named!, `a ${kind} warehouse`, all);
    else if (length > 1) problems.add(`${place}.${key}`, `there are several ${kind} warehouses. Name one.`);
  }
}
