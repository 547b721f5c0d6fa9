/** Output against simulations, and against cost. */
import type { Additions, Extension, Trial } from '@shoptwin/core';
import { addedInWords, additionsVerdict, gapInWords } from '@shoptwin/core/planner/wording.js';
import { nice, ticks } from 'd3-array';
import { html, nothing, svg, type TemplateResult } from 'lit';
import { chart, type Axis } from '../shared/chart.js';
import { counted, number } from '../shared/formats.js';
import { at, nothingToShow, panel } from '../shared/panel.js';
import type { Search } from './search.js';

type Point = [x: number, output: number];

export function partsOf({ output: { mean, ci95 } }: Trial): string {
  return ci95[1] > mean ? `${number(mean)} ± ${number(ci95[1] - mean, 1)}` : number(mean);
}

export function searchPanel({ plan, progress, status, options }: Search): TemplateResult {
  if (!progress) return panel('search', 'The search', nothing, nothingToShow('Nothing is simulated yet.'));
  const { records, gap } = plan ?? progress;
  const done = plan?.evaluations ?? progress.evaluations;
  const record = records.at(-1)!.output;
  const points = records.map(({ evaluations, output }): Point => [evaluations, output]);
  const of =
    plan &&
    (plan.allocations < 1e9 ? ` of ${number(plan.allocations)}` : ` of ${plan.allocations.toPrecision(2)}`);
  const isAtTarget = gap > 0 && record >= (options.target ?? Infinity);
  const isAdding = status === 'running' && progress.stage === 'adding';
  return panel(
    'search',
    'The search',
    'Record against simulations',
    html`${steps(`The record reached ${number(record)} parts`, points, done, 'Bound', (plan?.output.mean ?? record) * (1 + gap))}
      <p>
        ${status === 'cancelled' ? 'Cancelled.' : isAtTarget ? 'Stopped at the target.' : nothing} Simulated
        ${of ? `${number(done)}${of} allocations` : counted(done, 'allocation')}. ${gapInWords(gap)}
        ${isAdding ? `Trying additions: ${number(progress.done)} of at most ${number(progress.total)}.` : nothing}
      </p>`,
  );
}

export function additionsPanel(
  additions: Additions,
  target: number,
  shown: Trial | undefined,
  show: (point: Extension) => void,
): TemplateResult {
  const { curve } = additions;
  const points = curve.map(({ cost, output }): Point => [cost, output.mean]);
  const row = (point: Extension): TemplateResult =>
    html`<tr aria-current=${point === shown}>
      <td class="end">${number(point.cost, 2)}</td>
      <td class="end">${partsOf(point)}</td>
      <td class="added"><button @click=${() => show(point)}>${addedInWords(point.added)}</button></td>
    </tr>`;
  return panel(
    'additions',
    'To reach the target',
    'Parts against cost',
    html`<p>${additionsVerdict(additions)}</p>
      ${steps('Parts against cost, as in the table below', points, curve.at(-1)!.cost, 'Target', target)}
      <div class="scroll">
        <table>
          <thead>
            <tr>
              <th class="end">Cost</th>
              <th class="end">Parts</th>
              <th>Added</th>
            </tr>
          </thead>
          <tbody>
            ${curve.map(row)}
          </tbody>
        </table>
      </div>`,
  );
}

/** A staircase that runs on to `end`, and a level to compare it with. */
function steps(
  description: string,
  points: Point[],
  end: number,
  name: string,
  level: number,
): TemplateResult {
  const outputs = [level, ...points.map(([, output]) => output)];
  const [x, upward] = [axis(0, end), axis(Math.min(...outputs), Math.max(...outputs))];
  const y = { ...upward, share: (value: number) => 1 - upward.share(value) };
  const [left, top] = [x, y].map(
    ({ share }) =>
      (value: number) =>
        at(share(value)),
  );
  const stairs = points.map(([from, output], p) => {
    const [to, next] = points[p + 1] ?? [end, output];
    return svg`<line class="stair" x1=${left(from)} x2=${left(to)} y1=${top(output)} y2=${top(output)}></line>
      <line class="stair" x1=${left(to)} x2=${left(to)} y1=${top(output)} y2=${top(next)}></line>
      <circle cx=${left(from)} cy=${top(output)} r="0.25em"></circle>`;
  });
  const mark = svg`<line class="level" x1="0" x2="100%" y1=${top(level)} y2=${top(level)}></line>
    <text class="callout right" x="0" y=${top(level)} dy="-0.5em">${name} ${number(level)}</text>`;
  return chart(description, x, y, [mark, stairs]);
}

function axis(least: number, most: number): Axis {
  const [low, high] = nice(least, Math.max(most, least + 4), 4);
  return {
    ticks: ticks(low, high, 4),
    share: (value) => (value - low) / (high - low),
    label: (value) => number(value),
  };
}
