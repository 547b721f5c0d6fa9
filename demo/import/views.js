/** Puts a model and its state in the tags. */
import { byId, html, show } from './dom.js';
import { MILLISECONDS } from './wording.js';

const HORIZONS = [1 / 24, 1 / 3, 1, 7, 14].map((days) => days * MILLISECONDS.d);
/** In each run, so that the forecast of a busy shop is as quick as that of a quiet one. */
const MOST_OPERATIONS = 3000;

function timesFor({ timeUnit }, log) {
  const unit = MILLISECONDS[timeUnit];
  if (!log) return { horizon: (7 * MILLISECONDS.d) / unit };
  const span = Date.parse(log.to) - Date.parse(log.from);
  const longest = span * Math.min(1, MOST_OPERATIONS / log.operations);
  const horizon = HORIZONS.findLast((one) => one <= longest) ?? longest;
  // A log says little of waits far longer than itself, and a run that follows one for years is slow.
  return { horizon: horizon / unit, cap: (2 * span) / unit };
}

export function showViews({ model, state, log }) {
  const { horizon, ...limits } = timesFor(model, log);
  const shop = html(
    'twin-shop',
    {},
    html('twin-forecast', { horizon, ...limits, replications: 400 }),
    html('twin-gantt', { by: 'job', ...limits }),
    html('twin-kanban', {}),
  );
  show(byId('views'), Object.assign(shop, { model, state }));
}
