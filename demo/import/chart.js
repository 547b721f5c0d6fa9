/** A chart placed in percentages, which fits any box with no script. */
import { html, svg } from './dom.js';
import { brief } from './wording.js';

export const across = (share) => `${100 * share}%`;

/** An axis from zero to a round number at or above `most`. */
export function upTo(most) {
  const rough = (most || 1) / 5;
  const step = [1, 2, 5, 10]
    .map((factor) => factor * 10 ** Math.floor(Math.log10(rough)))
    .find((one) => one >= rough);
  const steps = Math.ceil((most || 1) / step);
  return {
    ticks: Array.from({ length: steps + 1 }, (_, i) => i * step),
    at: (value) => across(1 - value / (steps * step)),
  };
}

/** `labels` are `[share, text]` along the foot. `keys` maps the marks' classes to their names. */
export function chart({ description, y, labels, foot, keys, marks }) {
  const grid = y.ticks.map((tick) => [
    svg('line', { class: 'grid', x1: 0, x2: '100%', y1: y.at(tick), y2: y.at(tick) }),
    svg('text', { class: 'level', x: 0, y: y.at(tick), dx: '-0.6em', dy: '0.35em' }, brief(tick)),
  ]);
  const feet = labels.map(([share, text]) => svg('text', { x: across(share), y: '100%', dy: '1.5em' }, text));
  return [
    html(
      'p',
      { class: 'keys muted' },
      Object.entries(keys).map(([mark, name]) => html('span', {}, html('i', { class: mark }), name)),
    ),
    html(
      'div',
      { class: 'chart' },
      svg('svg', { role: 'img', 'aria-label': description }, grid, feet, marks),
    ),
    html('p', { class: 'foot muted' }, foot),
  ];
}
