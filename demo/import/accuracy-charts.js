import { across, chart, upTo } from './chart.js';
import { card, svg } from './dom.js';
import { brief, counted, UNIT_NAMES } from './wording.js';

const MOST_LABELS = 4;
const MOST_RANGES = 120;

export function errorCard({ cuts, timeUnit }, clock) {
  const y = upTo(Math.max(...cuts.flatMap(({ error, baselineError }) => [error, baselineError])));
  const shareOf = (c) => (c + 0.5) / cuts.length;
  const series = (key, mark, name) =>
    cuts.map((cut, c) => {
      const [x, level] = [across(shareOf(c)), y.at(cut[key])];
      const title = `${clock(cut.at)}, ${counted(cut.jobs, 'open job')}: ${name} was off by ${brief(cut[key])} ${timeUnit}`;
      return [
        c > 0 &&
          svg('line', {
            class: mark,
            x1: across(shareOf(c - 1)),
            y1: y.at(cuts[c - 1][key]),
            x2: x,
            y2: level,
          }),
        svg('circle', { class: mark, cx: x, cy: level }, svg('title', {}, title)),
      ];
    });
  const stride = Math.ceil(cuts.length / MOST_LABELS);
  return card(
    `Average miss, in ${UNIT_NAMES[timeUnit]}`,
    chart({
      description: 'The error of the forecast and of the rule of thumb, at each cut of the log.',
      y,
      labels: cuts
        .map(({ at }, c) => [shareOf(c), clock(at)])
        .filter((_, c) => c % stride === Math.floor(stride / 2)),
      foot: 'When the forecast was made. Lower is better.',
      keys: { forecast: 'Forecast', baseline: 'Rule of thumb' },
      marks: [
        series('baselineError', 'baseline', 'the rule of thumb'),
        series('error', 'forecast', 'the forecast'),
      ],
    }),
  );
}

/** An even sample of the forecasts, shortest first, where there are too many to tell apart. */
export function rangesCard(forecasts, timeUnit, clock) {
  const stride = Math.ceil(forecasts.length / MOST_RANGES);
  const shown = forecasts.toSorted((a, b) => a.p50 - b.p50).filter((_, f) => f % stride === 0);
  const y = upTo(Math.max(...shown.flatMap(({ p90, actual }) => [p90, actual])));
  const marks = shown.map(({ id, cut, p10, p50, p90, actual }, f) => {
    const x = across((f + 0.5) / shown.length);
    const title = `${id} on ${clock(cut)}: forecast ${brief(p50)} (${brief(p10)} to ${brief(p90)}), took ${brief(actual)} ${timeUnit}`;
    const width = across(Math.min(0.6 / shown.length, 0.02));
    return svg(
      'g',
      {},
      svg('title', {}, title),
      svg('line', { class: 'range', x1: x, x2: x, y1: y.at(p10), y2: y.at(p90), 'stroke-width': width }),
      svg('circle', {
        class: actual >= p10 && actual <= p90 ? 'inside' : 'outside',
        cx: x,
        cy: y.at(actual),
      }),
    );
  });
  const extent =
    stride > 1
      ? `${shown.length} of ${counted(forecasts.length, 'forecast')}`
      : counted(shown.length, 'forecast');
  return card(
    `Time to finish, in ${UNIT_NAMES[timeUnit]}`,
    chart({
      description: 'The likely range of each forecast, and the time that the job really took.',
      y,
      labels: [],
      foot: `${extent}, from the soonest expected to the latest.`,
      keys: { range: 'Likely range', inside: 'Finished in it', outside: 'Finished outside' },
      marks,
    }),
  );
}
