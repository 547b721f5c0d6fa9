/** Event logs that simulated shops write. */
import { Simulation } from 'shoptwin';
import { hour } from './shops.js';

export const COLUMNS = ['job', 'product', 'operation', 'machine', 'released', 'due', 'start', 'end'];

/** A row for each operation on a machine. Those still going on at the end have no `end`. */
export function operationsOf(model, until, seed = 1) {
  const [orders, open, rows] = [new Map(), new Map(), []];
  const simulation = new Simulation(model, { state: { at: hour(0) }, seed });
  for (const { type, at, job, product, due, step, machine } of simulation.runUntil(until)) {
    if (type === 'released') orders.set(job, { job, product, released: at, due });
    if (type === 'started' && machine)
      open.set(job, rows[rows.push({ ...orders.get(job), operation: step, machine, start: at }) - 1]);
    if ((type === 'finished' || type === 'blocked') && open.has(job)) {
      open.get(job).end = at;
      open.delete(job);
    }
  }
  return rows;
}

export function csvFile(rows, columns = COLUMNS) {
  const lines = [columns, ...rows.map((row) => columns.map((column) => row[column] ?? ''))];
  return new File([lines.map((cells) => cells.join(',')).join('\n')], 'log.csv');
}
