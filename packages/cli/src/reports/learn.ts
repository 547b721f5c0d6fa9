import {
  usualSteps,
  type Backtest,
  type Learned,
  type LogSummary,
  type Model,
  type State,
} from '@shoptwin/core';
import { meanOf } from '@shoptwin/core/model/duration.js';
import { clockIn, decimal, percent, whole } from './formats.js';
import { limited, table } from './table.js';

function logSections({ operations, jobs, from, to, columns, notes }: LogSummary, zone: string): string[][] {
  const clock = clockIn(zone);
  return [
    [`${whole(operations)} operations of ${whole(jobs)} jobs, from ${clock(from)} to ${clock(to)} (${zone})`],
    table('ll', [['Taken as', 'Column'], ...Object.entries(columns)]),
    notes.map((note) => `Note: ${note}`),
  ];
}

export function learnedSections({ log, notes }: Learned, model: Model, state: State): string[][] {
  const { machines, products, calendars, timeUnit, timeZone = 'UTC' } = model;
  const hours = calendars.flatMap(({ id, shifts }) =>
    shifts.map(({ days, start, end }, s) => [s === 0 ? id : '', `${start}–${end}`, days.join(' ')]),
  );
  const routes = products.map((product) => {
    const usual = usualSteps(product).map(({ id }) => id);
    const gap =
      typeof product.arrivals === 'string' || !product.arrivals ? '' : decimal(meanOf(product.arrivals));
    return [product.id, gap, usual.join(' → ').replace(/^(.{70}).{2,}/u, '$1…')];
  });
  const atWork = state.jobs.filter(({ status }) => status === 'processing').length;
  return [
    ...logSections({ ...log, notes: [...log.notes, ...notes] }, timeZone),
    limited(
      'lrl',
      ['Machine', 'Servers', 'Calendar'],
      machines.map(({ id, servers, calendar }) => [id, whole(servers), calendar ?? 'around the clock']),
      20,
    ),
    limited('lll', ['Calendar', 'Shift', 'Days'], hours, 20),
    limited('lrl', ['Product', `Released every (${timeUnit})`, 'Usual steps'], routes, 20),
    [
      `Jobs in the shop at ${clockIn(timeZone)(state.at)}: ${whole(state.jobs.length)}, with ${whole(atWork)} on machines.`,
    ],
  ];
}

export function backtestSections(result: Backtest, zone: string): string[][] {
  const { timeUnit, cuts, error, baselineError, coverage, early, late, unlisted } = result;
  const clock = clockIn(zone);
  const rows = [...cuts.map((cut) => ({ ...cut, at: clock(cut.at) })), { ...result, at: 'All' }].map(
    (score) => [
      score.at,
      whole(score.jobs),
      decimal(score.error),
      decimal(score.baselineError),
      percent(score.coverage),
    ],
  );
  const change = `${percent(Math.abs(error / baselineError - 1))} ${error < baselineError ? 'below' : 'above'}`;
  return [
    ...logSections(result.log, zone),
    table('lrrrr', [
      ['Cut', 'Open jobs', `Error (${timeUnit})`, `Baseline (${timeUnit})`, 'In range'],
      ...rows,
    ]),
    [
      `The median finish was off by ${decimal(error)} ${timeUnit} on average${baselineError > 0 ? `, ${change} the baseline's error` : ''}.`,
      `The range from p10 to p90 held ${percent(coverage)} of finishes, of 80% meant; ${percent(early)} came earlier and ${percent(late)} later.`,
      ...(unlisted > 0
        ? [
            `${percent(unlisted)} of the open jobs had been silent for so long that "learn" lists them only with --open.`,
          ]
        : []),
    ],
  ];
}
