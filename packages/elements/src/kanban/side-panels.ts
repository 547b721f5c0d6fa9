/** What the kanban shows besides its machines. A panel is there only if the model has something for it. */
import type { Model, State } from '@shoptwin/core';
import { PERIODS } from '@shoptwin/core/model/hours.js';
import { MILLISECONDS } from '@shoptwin/core/model/time.js';
import { entryOf } from '@shoptwin/core/twin/state.js';
import { group } from 'd3-array';
import { html, nothing, type TemplateResult } from 'lit';
import type { Selection } from '../shared/events.js';
import { duration, number, PERIOD_NAMES, type Formats } from '../shared/formats.js';
import type { IconName } from '../shared/icons.js';
import { agvRows, bufferRows, orderRows } from './logistics.js';
import { list, ofTotal, pill, type Row } from './rows.js';
import type { Board } from '@shoptwin/core/twin/board.js';
import type { Ticket } from '@shoptwin/core/twin/ticket.js';
import type { Member } from '@shoptwin/core/twin/crew.js';
import { chips } from './station.js';

/** A reading older than this says how old it is. */
const STALE = 15 * MILLISECONDS.min;

const CREW: Record<Member['status'], [label: string, tone: string, icon: IconName, order: number]> = {
  absent: ['Absent', 'warn', 'warning', 0],
  working: ['At', 'good', 'working', 1],
  'on-shift': ['On shift', 'info', 'idle', 1],
  'off-shift': ['Off shift', '', 'off-shift', 2],
};

export function sidePanels(
  model: Model,
  state: State,
  { crew, elsewhere }: Board,
  formats: Formats,
  selected: Selection,
): TemplateResult | typeof nothing {
  const since =
    state.made?.since && `counted since ${formats.near(Date.parse(state.made.since), Date.parse(state.at))}`;
  const panels = [
    list('made', 'Parts made', made(model, state), since),
    list('orders', 'Orders', orderRows(model, state)),
    list('buffers', 'Line buffers', bufferRows(model, state)),
    list('agvs', 'AGVs', agvRows(model, state)),
    list('operators', 'Operators', crew.filter(({ spec }) => !spec.rail).map(member)),
    list('robots', 'Robots', crew.filter(({ spec }) => spec.rail).map(member)),
    list(
      'environment',
      'Environment',
      model.sensors.map((sensor) => reading(sensor, state)),
    ),
    list(
      'stock',
      'Raw stock',
      model.materials.map((material) => stock(material, state)),
    ),
    list('elsewhere', 'Off the machines', waits(model, elsewhere, selected)),
  ].filter((one) => one !== undefined);
  return panels.length > 0 ? html`<div class="sides">${panels}</div>` : nothing;
}

function made({ targets }: Model, state: State): Row[] {
  return PERIODS.flatMap((per) => {
    const [parts, target] = [state.made?.[per], targets?.[per]];
    if (parts === undefined) return [];
    return { name: PERIOD_NAMES[per], value: ofTotal(parts, target) };
  });
}

function member({ spec, status, machine = '' }: Member): Row {
  const [label, tone, shape, order] = CREW[status];
  return {
    name: spec.name ?? spec.id,
    value: pill(tone, shape, spec.rail && status === 'on-shift' ? 'Free' : `${label} ${machine}`),
    order,
  };
}

function reading({ id, name = id, unit = '', min, max }: Model['sensors'][number], state: State): Row {
  const last = entryOf(state.readings, id);
  const [low, high] = [min, max].map((limit) => (limit === undefined ? undefined : number(limit, 2)));
  const range = low && high ? `${low} to ${high}` : low ? `at least ${low}` : high && `at most ${high}`;
  const limits = range && `${range} ${unit}`.trim();
  if (!last) return { name, note: limits, value: html`<span class="muted">No reading</span>` };
  const age = Date.parse(state.at) - Date.parse(last.at ?? state.at);
  const beyond = last.value < (min ?? -Infinity) ? 'low' : last.value > (max ?? Infinity) ? 'high' : '';
  const text = `${number(last.value, 2)} ${unit}`;
  return {
    name,
    note: [limits, age > STALE && `read ${duration(age)} ago`].filter(Boolean).join(', '),
    value: beyond ? pill('bad', 'warning', `${text}, ${beyond}`) : html`<b>${text}</b>`,
    order: beyond ? 0 : 1,
  };
}

function stock({ id, name = id }: Model['materials'][number], state: State): Row {
  const amount = entryOf(state.materials, id)?.stock ?? 0;
  return amount > 0
    ? { name, value: html`<b>${number(amount, 1)}</b>` }
    : { name, value: pill('bad', 'warning', 'Out'), order: 0 };
}

/** The jobs in each step that is a wait, the fullest first. */
function waits({ products }: Model, elsewhere: Ticket[], selected: Selection): Row[] {
  const steps = products.flatMap(({ route }) => route.filter(({ wait }) => wait !== undefined));
  const away = group(
    elsewhere.filter(({ job }) => job.status === 'away'),
    ({ job }) => job.step,
  );
  return [...new Map(steps.map(({ id, name = id }) => [id, name]))].map(([id, name]) => {
    const tickets = away.get(id) ?? [];
    return {
      name,
      value: html`<span class="chips small">${tickets.length > 0 ? chips(tickets, 2, selected) : '–'}</span>`,
      order: -tickets.length,
    };
  });
}
