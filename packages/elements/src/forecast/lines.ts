import type { Forecast, LineForecast, LineShares } from '@shoptwin/core';
import { html, nothing, svg, type TemplateResult } from 'lit';
import { number, percent } from '../shared/formats.js';
import { icon } from '../shared/icons.js';
import { at, pagedTable, panel, type Paging } from '../shared/panel.js';

/** Each with the class of its colour. */
const SHARES: [share: keyof LineShares, name: string, cause: string][] = [
  ['load', 'Load', 'processing'],
  ['waitingForRobot', 'Waiting for a robot', 'operator'],
  ['blocked', 'Blocked', 'blocked'],
  ['starved', 'Starved', 'offShift'],
];

interface Row {
  name: string;
  shares: Partial<LineShares> & { load: number };
  note?: unknown;
}

/** Where the time of each process, robot and AGV goes. */
export function linesPanel({ lines, agvs }: Forecast, paging: Paging): TemplateResult {
  const rows = [
    ...lines.flatMap(rowsOf),
    ...agvs.map(({ id, name = id, load, heldUp }) => ({
      name,
      shares: { load: load.mean - heldUp, blocked: heldUp },
    })),
  ];
  const key = html`<span class="key" aria-hidden="true">
    ${SHARES.map(([, name, cause]) => html`<span><i class="cause ${cause}"></i> ${name}</span>`)}
  </span>`;
  const heads = html`<tr>
    <th>Process, robot or AGV</th>
    <th class="end" colspan="2">Load</th>
  </tr>`;
  const outputs = lines.map(({ id, output }) => `${id} makes ${number(output.mean)}`).join(' · ');
  const body = html`<p class="muted">${outputs}</p>
    ${pagedTable('Lines', heads, rows, row, paging)}`;
  return panel('lines', 'Lines', key, body);
}

function rowsOf({ id: line, processes, robots, bottleneck }: LineForecast): Row[] {
  const mark = html`<span role="img" aria-label="Bottleneck" title="Bottleneck">${icon('bottleneck')}</span>`;
  return [
    ...processes.map((shares) => ({
      name: `${line} ${shares.id}`,
      shares,
      note: shares.id === bottleneck ? mark : nothing,
    })),
    ...robots.map((shares) => ({ name: shares.id, shares })),
  ];
}

function row({ name, shares, note }: Row): TemplateResult {
  const present = SHARES.filter(([share]) => shares[share] !== undefined);
  const words = present.map(([share, name]) => `${name} ${percent(shares[share]!)}`).join(', ');
  let before = 0;
  const pieces = present.map(([share, , cause]) => {
    const x = at(before);
    before += shares[share]!;
    return svg`<rect class="cause ${cause}" x=${x} width=${at(shares[share]!)} height="100%"></rect>`;
  });
  return html`<tr>
    <th scope="row" class="clip">${name} ${note}</th>
    <td class="load" title=${words}>
      <svg class="strip" role="img" aria-label=${words}>
        <rect class="room" width="100%" height="100%"></rect>
        ${pieces}
      </svg>
    </td>
    <td class="end"><b>${percent(shares.load)}</b></td>
  </tr>`;
}
