import type { Forecast, MachineForecast } from '@shoptwin/core';
import { html, type TemplateResult } from 'lit';
import { number, percent } from '../shared/formats.js';
import { at, pagedTable, panel, type Paging } from '../shared/panel.js';

export function utilizationPanel(
  { machines, bottleneck }: Forecast,
  paging: Paging,
  picked: string | undefined,
): TemplateResult {
  // The picked machine and the one with the longest queue lead, so that they are in view however many are busier.
  const place = ({ id, loadRank }: MachineForecast): number =>
    id === picked ? -1 : id === bottleneck ? 0 : loadRank;
  const ordered = [...machines].sort((a, b) => place(a) - place(b));
  const row = ({
    id,
    name,
    utilization: { mean, p10, p90 },
    maxQueue,
    shares,
  }: MachineForecast): TemplateResult =>
    html`<tr aria-current=${id === picked}>
      <th scope="row" class="clip" title=${name ?? id}>${id}</th>
      <td class="load" title="Likely ${percent(p10)} – ${percent(p90)}">
        <svg class="strip" aria-hidden="true">
          <rect class="room" width=${at(1 - shares.offShift - shares.plannedStop)} height="100%"></rect>
          <line
            class="track"
            x1=${at(1 - shares.offShift - shares.plannedStop)}
            x2="100%"
            y1="50%"
            y2="50%"
          ></line>
          <rect class="used" width=${at(mean)} height="100%"></rect>
          <line class="tick" x1=${at(p10)} x2=${at(p90)} y1="50%" y2="50%"></line>
        </svg>
      </td>
      <td class="end"><b>${percent(mean)}</b></td>
      <td class="end muted">
        ${id === bottleneck ? html`<span class="flag">${number(maxQueue.mean)}<span class="unseen">, most often the longest</span></span>` : number(maxQueue.mean)}
      </td>
    </tr>`;
  const heads = html`<tr>
    <th>Machine</th>
    <th class="end" colspan="2">Working</th>
    <th class="end" title="The longest that its queue gets">Peak queue</th>
  </tr>`;
  const stops = machines.some(({ shares }) => shares.offShift + shares.plannedStop > 0);
  const note = stops ? 'Grey is the rest of its shifts' : '';
  return panel('utilization', 'Utilisation', note, pagedTable('Utilisation', heads, ordered, row, paging));
}
