import type { Candidate, Duration, Fit } from '@shoptwin/core';
import type { Samples } from '@shoptwin/core/import/samples.js';
import { meanOf } from '@shoptwin/core/model/duration.js';
import { shown } from '@shoptwin/core/model/wording.js';
import { whole } from './formats.js';
import { table } from './table.js';

const LONGEST_BAR = 40;

/** Durations come at any scale, so they are cut to significant digits. */
const brief = (value: number, digits = 4): string => String(Number(value.toPrecision(digits)));
const chance = (p: number): string => (p < 0.001 ? '<0.001' : p.toFixed(3));

export function fitSections(path: string, read: Samples, result: Fit): string[][] {
  return [
    summarySection(path, read, result),
    histogramSection(result),
    rankingSection(result.candidates),
    result.warnings.map(({ message }) => `Note: ${message}`),
    pasteSection(result.recommended),
  ];
}

export function estimateSections(duration: Duration): string[][] {
  return [[`These estimates give a mean of ${brief(meanOf(duration))}.`], pasteSection(duration)];
}

function summarySection(path: string, { sheet, column, empty }: Samples, { summary }: Fit): string[] {
  const { count, censored, resolution, tested } = summary;
  const source = [path, sheet && `sheet ${shown(sheet)}`, column && `column ${shown(column)}`];
  const facts = [
    `${whole(count)} ${count === 1 ? 'value' : 'values'}`,
    resolution > 0 && `in steps of ${brief(resolution)}`,
    censored > 0 && `${whole(censored)} more unfinished`,
    empty > 0 && `${whole(empty)} left out as empty`,
    tested < count + censored && `a random ${whole(tested)} tested`,
  ];
  const { mean, sd, skewness, min, p25, p50, p75, max } = summary;
  return [
    `${source.filter(Boolean).join(', ')}: ${facts.filter(Boolean).join(', ')}`,
    '',
    ...table('rrrrrrrr', [
      ['Mean', 'SD', 'Min', 'p25', 'Median', 'p75', 'Max', 'Skewness'],
      [...[mean, sd, min, p25, p50, p75, max].map((value) => brief(value)), skewness.toFixed(2)],
    ]),
  ];
}

function histogramSection({ histogram: { bins, above } }: Fit): string[] {
  const most = Math.max(...bins.map(({ count }) => count));
  const bar = (count: number): string => '#'.repeat(Math.ceil((LONGEST_BAR * count) / most));
  const rows = bins.map(({ from, to, count }) => [
    brief(Math.max(0, from), 10),
    brief(to, 10),
    whole(count),
    bar(count),
  ]);
  if (above > 0) rows.push([brief(bins.at(-1)!.to, 10), 'up', whole(above), '']);
  return table('rrrl', [['From', 'To', 'Count', ''], ...rows]);
}

function rankingSection(candidates: Candidate[]): string[] {
  const rows = candidates.map(({ distribution, mean, logLikelihood, bic, ks, chiSquare, fits }) => [
    spelled(distribution),
    brief(mean),
    logLikelihood.toFixed(1),
    bic.toFixed(1),
    ks.statistic.toFixed(3),
    chance(ks.p),
    chiSquare.statistic.toFixed(1),
    chance(chiSquare.p),
    fits ? 'yes' : 'no',
  ]);
  const heads = ['Best first', 'Mean', 'Log-lik.', 'BIC', 'K-S', 'p', 'Chi-sq.', 'p', 'Fits'];
  return table('lrrrrrrrl', [heads, ...rows]);
}

function spelled(duration: Duration): string {
  if (typeof duration === 'number') return `fixed ${brief(duration)}`;
  const numbers = Object.values(duration).filter((value) => typeof value === 'number');
  return `${duration.type}(${numbers.map((value) => brief(value)).join(', ')})`;
}

function pasteSection(duration: Duration): string[] {
  const json = JSON.stringify(duration, (_, value) =>
    typeof value === 'number' ? Number(brief(value, 6)) : value,
  );
  return ['To paste into a model:', json];
}
