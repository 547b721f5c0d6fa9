/** A backtest, in a planner's words. */
import { errorCard, rangesCard } from './accuracy-charts.js';
import { byId, html, muted, show } from './dom.js';
import { brief, clockFor, counted, percent, UNIT_NAMES } from './wording.js';

const TITLE = 'How far to trust the forecast';

export function showUntested(why) {
  show(byId('accuracy'), html('h2', {}, TITLE), muted(why));
}

export function showAccuracy(result, zone) {
  const { jobs, cuts, forecasts, timeUnit, log } = result;
  const clock = clockFor(log, zone);
  const choice = html(
    'select',
    { 'aria-label': 'Which forecasts to plot' },
    html('option', { value: '' }, 'All forecasts'),
    cuts.map(({ at, jobs }) => html('option', { value: at }, `${clock(at)}: ${counted(jobs, 'job')}`)),
  );
  let ranges = rangesCard(forecasts, timeUnit, clock);
  choice.addEventListener('change', () => {
    const chosen = forecasts.filter(({ cut }) => !choice.value || cut === choice.value);
    ranges.replaceWith((ranges = rangesCard(chosen, timeUnit, clock)));
  });
  const method = `The log was cut at ${counted(cuts.length, 'past moment')}. Each time, the shop was learned from what came before, and its open jobs were forecast: ${counted(jobs, 'forecast')} in all, checked against what followed.`;
  show(
    byId('accuracy'),
    html('div', { class: 'heading' }, html('div', {}, html('h2', {}, TITLE), muted(method)), choice),
    html('div', { class: 'cards' }, missFigure(result), gainFigure(result), coverageFigure(result)),
    html('div', { class: 'cards plots' }, errorCard(result, clock), ranges),
    result.unlisted > 0 &&
      muted(
        `The test was told which jobs were open. From the log alone, ${percent(result.unlisted)} of them would have been taken for complete.`,
      ),
  );
}

function figure(name, value, meaning, tone = '') {
  return html(
    'div',
    { class: 'card' },
    html('h3', {}, name),
    html('p', { class: `figure ${tone}` }, value),
    muted(meaning),
  );
}

function missFigure({ error, timeUnit }) {
  return figure(
    'Average miss',
    `${brief(error)} ${UNIT_NAMES[timeUnit]}`,
    'How far a job’s real finish was from the expected one, early or late.',
  );
}

function gainFigure({ error, baselineError, timeUnit }) {
  const isBetter = error < baselineError;
  const gain =
    baselineError > 0
      ? `${percent(Math.abs(error / baselineError - 1))} ${isBetter ? 'less' : 'more'} error`
      : 'No gain';
  const meaning = `Giving every job the time that past jobs typically had left missed by ${brief(baselineError)} ${UNIT_NAMES[timeUnit]}.`;
  return figure('Against a rule of thumb', gain, meaning, isBetter ? 'good' : 'warn');
}

function coverageFigure({ coverage, early, late }) {
  const [judgement, tone] =
    coverage < 0.7
      ? ['allow more margin than the ranges show', 'warn']
      : coverage > 0.9
        ? ['the ranges are wider than they need be', '']
        : ['the ranges are about right', 'good'];
  const meaning = `The aim is 80%, so ${judgement}. ${percent(early)} finished sooner, and ${percent(late)} later.`;
  return figure('Finished in the likely range', percent(coverage), meaning, tone);
}
