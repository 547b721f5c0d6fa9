import { designOf, type Breakdown, type Estimate, type Forecast } from '@shoptwin/core';
import { partsOf } from '@shoptwin/core/forecast/causes.js';
import { byRisk } from '@shoptwin/core/forecast/risk.js';
import type { Shop } from '../shop-files/load.js';
import { finishCells, finishHeads } from './finish.js';
import { clockIn, count, decimal, labelOf, percent, whole } from './formats.js';
import { outsideLines } from './outside-lines.js';
import { limited, table } from './table.js';
import { workshopSections } from './workshop.js';

/** The parts of a job's time that are named. */
const MOST_PARTS = 3;

/** The title, and any warnings. */
export function headSections(name: string, result: Forecast, zone: string): string[][] {
  const { at, horizon, warmup, timeUnit, replications, seed, precision, warnings } = result;
  const from = at === null ? 'an empty shop' : `${clockIn(zone)(at)} ${zone}`;
  const after = warmup > 0 ? `, after a warm-up of ${warmup} ${timeUnit}` : '';
  const within = precision ? ` (means within ${decimal(100 * precision.reached)}%)` : '';
  return [
    [
      name,
      `${horizon} ${timeUnit} from ${from}${after}; ${whole(replications)} replication${replications === 1 ? '' : 's'}${within}, seed ${seed}`,
    ],
    warnings.map(({ message }) => `Warning: ${message}`),
  ];
}

export function forecastSections(result: Forecast, { model, state }: Shop, zone: string): string[][] {
  const rest = outsideLines(result, model, state);
  const { operators, materials } = rest;
  const unlisted = result.jobs.length - rest.jobs.length;
  return [
    designOf(model).products.length > 0 ? shopSection(result) : outputSection(result),
    targetSection(result, zone),
    ...workshopSections(result, zone),
    machineSection(rest),
    limited(
      'lr',
      ['Operator', 'Working'],
      operators.map(({ id, utilization }) => [id, percent(utilization.mean)]),
    ),
    limited(
      'lrr',
      ['Material', 'Runs short', 'Left at the end'],
      materials.map(({ id, shortage, stock }) => [id, percent(shortage), count(stock.mean)]),
    ),
    jobSection(rest, zone),
    unlisted > 0 ? [`Parts and chores under way: ${whole(unlisted)}; --json has each one.`] : [],
  ];
}

function targetSection({ targets }: Forecast, zone: string): string[] {
  const minute = clockIn(zone);
  const rows = targets.map(({ per, to, made, countedSince, total, target, chance }) => [
    `This ${per}`,
    minute(to),
    count(made) + (countedSince ? ` since ${minute(countedSince)}` : ''),
    count(total.mean),
    `${count(total.p10)} to ${count(total.p90)}`,
    target === undefined ? '' : count(target),
    chance === undefined ? '' : percent(chance),
  ]);
  return limited('llrrrrr', ['Parts', 'Until', 'Made', 'Expected', '8 runs in 10', 'Target', 'Chance'], rows);
}

const SHOP_HEADS = ['Shop', 'Mean', '8 runs in 10'];

function row(label: string, figure: Estimate | null, format: (value: number) => string): string[] {
  return figure
    ? [label, format(figure.mean), `${format(figure.p10)} to ${format(figure.p90)}`]
    : [label, 'none', ''];
}

/** With lines, the longest queue is a buffer's stock or an AGV's load, and tells nothing. */
function hasQueueBottleneck({ lines }: Pick<Forecast, 'lines'>): boolean {
  return lines.length === 0;
}

/** For a shop of lines alone, whose figures of tasks would count chores. */
function outputSection({ completed, flowTime, timeUnit }: Forecast): string[] {
  return table('lrr', [
    SHOP_HEADS,
    row('Parts completed', completed, count),
    row(`Flow time per part (${timeUnit})`, flowTime, decimal),
  ]);
}

function shopSection(result: Forecast): string[] {
  const unit = result.timeUnit;
  const peak = result.days.find(({ day }) => day === result.peakDay);
  return [
    ...table('lrr', [
      SHOP_HEADS,
      row('Parts completed', result.completed, count),
      ...(result.scrapped.mean > 0 ? [row('Pieces scrapped', result.scrapped, count)] : []),
      row('Tasks (operations)', result.operations, count),
      row(`Flow time per job (${unit})`, result.flowTime, decimal),
      row(`Waiting time per job (${unit})`, result.waitingTime, decimal),
      row(`Response time per task (${unit})`, result.responseTime, decimal),
      row('Slow tasks', result.slowTasks, count),
      row('Slow share', result.slowShare, percent),
      row(`Busy days (of ${result.dayLength} ${unit})`, result.busyDays, count),
      ...(result.jobs.length > 0 ? [row(`All known jobs done in (${unit})`, result.makespan, decimal)] : []),
    ]),
    '',
    `Peak day: ${peak ? `day ${peak.day}, with a mean response of ${decimal(peak.responseTime!.mean)} ${unit}` : 'none'}`,
    ...(hasQueueBottleneck(result)
      ? [`Bottleneck, by longest queue: ${result.bottleneck ?? 'none, as no job waits'}`]
      : []),
  ];
}

function machineSection({ machines, lines }: Forecast): string[] {
  const rows = [...machines]
    .sort((a, b) => a.loadRank - b.loadRank)
    .map(({ id, name, utilization, maxQueue, bottleneckProbability }) => [
      labelOf({ id, name }),
      percent(utilization.mean),
      `${percent(utilization.p10)} to ${percent(utilization.p90)}`,
      count(maxQueue.mean),
      percent(bottleneckProbability),
    ]);
  const heads = ['Machine', 'Utilisation', '8 runs in 10', 'Longest queue', 'Bottleneck in'];
  const columns = hasQueueBottleneck({ lines }) ? heads.length : heads.length - 1;
  return limited(
    'lrrrr'.slice(0, columns),
    heads.slice(0, columns),
    rows.map((cells) => cells.slice(0, columns)),
  );
}

function jobSection({ jobs, timeUnit }: Forecast, zone: string): string[] {
  const cellsOf = finishCells(zone);
  const rows = byRisk(jobs).map((job) => [
    job.id,
    job.product,
    ...cellsOf(job),
    job.breakdown ? mainParts(job.breakdown) : '',
  ]);
  const heads = ['Job', 'Product', ...finishHeads(timeUnit), `Where the time goes (${timeUnit})`];
  return limited('lllrrlrl', heads, rows);
}

function mainParts(breakdown: Breakdown): string {
  const parts = partsOf(breakdown).sort((a, b) => b.time - a.time);
  return parts
    .slice(0, MOST_PARTS)
    .map(({ name, time }) => `${name} ${decimal(time)}`)
    .join('; ');
}
