import type { Allocation } from '@shoptwin/core';
import type { Line } from '@shoptwin/core/model/lines/schema.js';
import { isBottleneck, spansOf, supplyLoads } from '@shoptwin/core/planner/wording.js';
import { html, nothing, type TemplateResult } from 'lit';
import { percent } from '../shared/formats.js';
import { icon } from '../shared/icons.js';
import { at, panel } from '../shared/panel.js';
import type { Draft } from './search.js';

export type Band = keyof Allocation;

export function namesOf({ products, robots }: Line, band: Band): string[] {
  return band === 'processes'
    ? products[0].processes.map(({ id }) => id)
    : Array.from({ length: robots }, (_, r) => `R${r + 1}`);
}

export function bottleneckMark(): TemplateResult {
  return html`<span class="mark" role="img" aria-label="Bottleneck">${icon('bottleneck')}</span>`;
}

export function loadsPanel(before: Draft, after: Draft): TemplateResult {
  const cell = ({ line, trial }: Draft, band: Band, run: number): TemplateResult =>
    gauge(spansOf(line.allocation[band])[run]?.text, trial?.loads[band][run], isBottleneck(trial, band, run));
  const supplyOf = ({ trial }: Draft): [string, number][] => (trial ? supplyLoads(trial.loads) : []);
  const rows = [
    ...(['processes', 'robots'] as const).flatMap((band) =>
      namesOf(after.line, band).map((name, run) =>
        row(name, cell(before, band, run), cell(after, band, run)),
      ),
    ),
    ...supplyOf(before).map(([name, load], i) =>
      row(name, gauge('', load), gauge('', supplyOf(after)[i]?.[1])),
    ),
  ];
  return panel(
    'loads',
    'Stations and loads',
    html`${icon('bottleneck')} The bottleneck`,
    html`<div class="scroll" role="group" tabindex="0" aria-label="Stations and loads">
      <table>
        <thead>
          <tr>
            <td></td>
            <th colspan="2">Before</th>
            <th colspan="2">After</th>
          </tr>
        </thead>
        <tbody>
          ${rows}
        </tbody>
      </table>
    </div>`,
  );
}

function row(name: string, ...cells: TemplateResult[]): TemplateResult {
  return html`<tr>
    <th scope="row" class="clip">${name}</th>
    ${cells}
  </tr>`;
}

function gauge(stations: string | undefined, load: number | undefined, isWorst = false): TemplateResult {
  return html`<td class="muted end">${stations}</td>
    <td class="gauge">
      <div class="line ${isWorst ? 'worst' : ''}">
        <svg class="bar" aria-hidden="true"><rect height="100%" width=${at(load ?? 0)}></rect></svg>
        <span class="share"
          >${isWorst ? bottleneckMark() : nothing}${load === undefined ? '–' : percent(load)}</span
        >
      </div>
    </td>`;
}
