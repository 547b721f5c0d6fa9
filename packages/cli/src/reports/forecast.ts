import type { Breakdown, Estimate, Forecast } from '@shoptwin/core';
import { partsOf } from '@shoptwin/core/forecast/causes.js';
import { byRisk } from '@shoptwin/core/forecast/risk.js';
import { clockIn, count, decimal, percent, whole } from './formats.js';
import { limited, table } from './table.js';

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

export function forecastSections(result: Forecast, zone: string): string[][] {
  const { operators, materials } = result;
  return [
    shopSection(result),
    targetSection(result, zone),
    machineSection(result),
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
    jobSection(result, zone),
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

function shopSection(result: Forecast): string[] {
  const unit = result.timeUnit;
  const row = (label: string, figure: Estimate | null, format: (value: number) => string): string[] =>
    figure
      ? [label, format(figure.mean), `${format(figure.p10)} to ${format(figure.p90)}`]
      : [label, 'none', ''];
  const peak = result.days.find(({ day }) => day === result.peakDay);
  return [
    ...table('lrr', [
      ['Shop', 'Mean', '8 runs in 10'],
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
    `Bottleneck, by longest queue: ${result.bottleneck ?? 'none, as no job waits'}`,
  ];
}

function machineSection({ machines }: Forecast): string[] {
  const rows = [...machines]
    .sort((a, b) => a.loadRank - b.loadRank)
    .map(({ id, name, utilization, maxQueue, bottleneckProbability }) => [
      name ? `${id} (${name})` : id,
      percent(utilization.mean),
      `${percent(utilization.p10)} to ${percent(utilization.p90)}`,
      count(maxQueue.mean),
      percent(bottleneckProbability),
    ]);
  return limited('lrrrr', ['Machine', 'Utilisation', '8 runs in 10', 'Longest queue', 'Bottleneck in'], rows);
}

function jobSection({ jobs, timeUnit }: Forecast, zone: string): string[] {
  const minute = clockIn(zone);
  const rows = byRisk(jobs).map(({ id, product, remaining, finish, due, onTime, unfinished, breakdown }) => [
    id,
    product,
    finish ? minute(finish.p50) : unfinished > 0 ? 'unfinished' : 'scrapped',
    remaining ? decimal(remaining.p50) : '',
    remaining ? `${decimal(remaining.p10)} to ${decimal(remaining.p90)}` : '',
    due ? minute(due) : '',
    onTime === undefined ? '' : percent(onTime),
    breakdown ? mainParts(breakdown) : '',
  ]);
  const heads = [
    'Job',
    'Product',
    'Finish',
    `In (${timeUnit})`,
    '8 runs in 10',
    'Due',
    'On time',
    `Where the time goes (${timeUnit})`,
  ];
  return limited('lllrrlrl', heads, rows);
}

function mainParts(breakdown: Breakdown): string {
  const parts = partsOf(breakdown).sort((a, b) => b.time - a.time);
  return parts
    .slice(0, MOST_PARTS)
    .map(({ name, time }) => `${name} ${decimal(time)}`)
    .join('; ');
}
