/** An MES export of the example gearbox shop, made by simulating it. */
import { Simulation } from '../../dist/index.js';
import { MILLISECONDS } from './wording.js';

const START = '2026-09-07T04:00:00Z';
/** To about noon on the Thursday of the twelfth week, when the floor is busy. */
const MINUTES = 80.3 * 1440;
const TIMED = { product: 'Shaft', step: 'grind', title: 'Minutes to grind a lot of shafts, in the sample' };

/** Gives the log's `file` and `zone`, and the working times of one step as `timed`. */
export async function makeSample() {
  const model = await (await fetch('../examples/gearbox.json')).json();
  const events = new Simulation(model, { state: { at: START } }).runUntil(MINUTES);
  const operations = operationsOf(events);
  const rows = operations.map(({ order, step, machine, start, end }) =>
    [order.job, order.product, step, machine, start, end, order.at, order.due].join(),
  );
  const text = ['Work order,Part,Operation,Machine,Start,End,Released,Due', ...rows].join('\n');
  const samples = operations
    .filter(({ order, step, end }) => order.product === TIMED.product && step === TIMED.step && end)
    .map(({ worked }) => worked / MILLISECONDS.min);
  return {
    file: new File([text], 'sample-log.csv'),
    zone: model.timeZone,
    timed: { title: TIMED.title, samples },
  };
}

/** The work on machines, each with the time that it `worked`, pauses left out. */
function operationsOf(events) {
  const [orders, running, operations] = [new Map(), new Map(), []];
  for (const event of events) {
    const { type, at, job, step, machine } = event;
    if (type === 'released') orders.set(job, event);
    if (type === 'started' && machine) {
      operations.push({ order: orders.get(job), step, machine, start: at, worked: 0 });
      running.set(job, operations.at(-1));
    }
    const operation = running.get(job);
    if (!operation) continue;
    if (operation.since) operation.worked += Date.parse(at) - Date.parse(operation.since);
    operation.since = type === 'paused' ? undefined : at;
    if (['finished', 'blocked', 'scrapped'].includes(type)) {
      operation.end = at;
      running.delete(job);
    }
  }
  return operations;
}
