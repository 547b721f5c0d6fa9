import type { Estimate, Forecast } from '@shoptwin/core';
import { byRisk } from '@shoptwin/core/forecast/risk.js';
import { printable, table } from './table.js';

/** Rows of machines, and of jobs, before the rest are left to --json. */
const MOST_ROWS = 40;

const whole = new Intl.NumberFormat('en-US', { maximumFractionDigits: 0 }).format;
const significant = new Intl.NumberFormat('en-US', {
  minimumSignificantDigits: 3,
  maximumSignificantDigits: 3,
}).format;
const decimal = (value: number): string => (value >= 100 || value === 0 ? whole(value) : significant(value));
const tenths = new Intl.NumberFormat('en-US', { maximumFractionDigits: 1 }).format;
const count = (value: number): string => (value >= 100 ? whole(value) : tenths(value));
const percent = (share: number): string => `${whole(100 * share)}%`;
const minute = (instant: string): string => new Date(instant).toISOString().slice(0, 16).replace('T', ' ');

export function forecastReport(name: string, result: Forecast): string {
  const { at, horizon, warmup, timeUnit, replications, seed, warnings } = result;
  const from = at === null ? 'an empty shop' : `${minute(at)} UTC`;
  const after = warmup > 0 ? `, after a warm-up of ${warmup} ${timeUnit}` : '';
  const sections = [
    [name, `${horizon} ${timeUnit} from ${from}${after}; ${whole(replications)} replications, seed ${seed}`],
    warnings.map(({ message }) => `Warning: ${message}`),
    shopSection(result),
    machineSection(result),
    jobSection(result),
  ];
  return sections
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.map(printable).join('\n'))
    .join('\n\n');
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
    `Bottleneck: ${result.bottleneck ?? 'none, as no job waits'}`,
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

function jobSection({ jobs, timeUnit }: Forecast): string[] {
  if (jobs.length === 0) return [];
  const rows = byRisk(jobs).map(({ id, product, remaining, finish, due, onTime }) => [
    id,
    product,
    finish ? minute(finish.p50) : 'unfinished',
    remaining ? decimal(remaining.p50) : '',
    remaining ? `${decimal(remaining.p10)} to ${decimal(remaining.p90)}` : '',
    due ? minute(due) : '',
    onTime === undefined ? '' : percent(onTime),
  ]);
  const heads = [
    'Job',
    'Product',
    'Finish (UTC)',
    `In (${timeUnit})`,
    '8 runs in 10',
    'Due (UTC)',
    'On time',
  ];
  return limited('lllrrlr', heads, rows);
}

function limited(align: string, heads: string[], rows: string[][]): string[] {
  const lines = table(align, [heads, ...rows.slice(0, MOST_ROWS)]);
  return rows.length > MOST_ROWS
    ? [...lines, `…and ${whole(rows.length - MOST_ROWS)} more; --json has them all.`]
    : lines;
}
