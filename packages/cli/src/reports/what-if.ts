import type { BottleneckResult, Comparison, Difference, Forecast, Measure } from '@shoptwin/core';
import { MEASURE_NAMES, verdictOn } from '@shoptwin/core/forecast/scenarios/verdict.js';
import { clockIn, decimal, percent, signed } from './formats.js';
import { limited, table } from './table.js';

/** Jobs that a scenario lists. */
const MOST_JOBS = 10;
const HEADS = ['Now', 'Then', 'Change', '95% interval', ''];

function cells(measure: Measure, difference: Difference): string[] {
  const { before, after, mean, ci95 } = difference;
  const verdict = verdictOn(measure, difference);
  const interval = `${signed(ci95[0])} to ${signed(ci95[1])}`;
  return [
    decimal(before),
    decimal(after),
    signed(mean),
    interval,
    verdict === 'unclear' ? 'no clear change' : verdict,
  ];
}

function label(measure: Measure, { timeUnit }: Forecast): string {
  const { name, isTime } = MEASURE_NAMES[measure];
  return isTime ? `${name} (${timeUnit})` : name;
}

export function scenarioSections({ baseline, scenarios }: Comparison, zone: string): string[][] {
  const minute = clockIn(zone);
  const known = new Set(baseline.warnings.map(({ message }) => message));
  return scenarios.flatMap(({ name, forecast, differences }) => {
    const rows = (Object.keys(MEASURE_NAMES) as Measure[]).flatMap((measure) =>
      differences[measure] ? [[label(measure, baseline), ...cells(measure, differences[measure])]] : [],
    );
    const jobs = differences.jobs
      .filter(({ onTime }) => onTime && verdictOn('onTime', onTime) !== 'unclear')
      .sort((a, b) => Math.abs(b.onTime!.mean) - Math.abs(a.onTime!.mean))
      .map(({ id, remaining, onTime }) => [
        id,
        percent(onTime!.before),
        percent(onTime!.after),
        remaining ? signed(remaining.mean) : '',
      ]);
    const added = forecast.jobs.slice(baseline.jobs.length).map(({ id, finish, onTime }) => {
      const when = finish
        ? `finishes ${minute(finish.p50)} (${minute(finish.p10)} to ${minute(finish.p90)})`
        : 'does not finish';
      return `${id} ${when}${onTime === undefined ? '' : `, on time in ${percent(onTime)} of runs`}`;
    });
    const warnings = forecast.warnings
      .filter(({ message }) => !known.has(message))
      .map(({ message }) => `Warning: ${message}`);
    return [
      [`What if: ${name}`, ...warnings, ...table('lrrrrl', [['', ...HEADS], ...rows]), ...added],
      limited('lrrr', ['Job', 'On time now', 'Then', `Finish (${baseline.timeUnit})`], jobs, MOST_JOBS),
    ];
  });
}

export function bottleneckSection({
  baseline,
  measure,
  bottleneck,
  clear,
  machines,
}: BottleneckResult): string[] {
  const verdict =
    bottleneck === null
      ? 'no machine clearly helps'
      : `${bottleneck} helps most${clear ? '' : `, but not clearly more than ${machines[1].id}`}`;
  const rows = machines.map(({ id, difference }) => [id, ...cells(measure, difference)]);
  return [
    `${label(measure, baseline)}, with one machine 10% faster: ${verdict}`,
    ...limited('lrrrrl', ['Machine', ...HEADS], rows),
  ];
}
