import type { Forecast, Twin } from '@shoptwin/core';
import { byRisk } from '@shoptwin/core/forecast/risk.js';
import { placesOn } from '@shoptwin/core/model/catalogue.js';
import type { MachineSpec } from '@shoptwin/core/model/schema.js';
import type { Span } from '@shoptwin/core/model/spans.js';
import { group, max } from 'd3-array';
import type { Selection } from '../shared/events.js';
import { barsOf, type Bar } from './bars.js';

/** More would be too thin to see, or make a row too tall, so further bars overlap. */
const MOST_LANES = 10;
/** Expected bars are medians, which may overlap a little on a machine, where the jobs never will. */
const ALLOWED_OVERLAP = 0.4;

export interface Row {
  label: string;
  note?: string;
  /** By their start. */
  bars: Bar[];
  /** The bars that its height has room for, one above another. */
  places: number;
  /** Of a machine's row. */
  machine?: MachineSpec;
  /** Of a job's row. */
  job?: string;
  due?: number;
  finish?: { likely: Span; median: number };
  onTime?: number;
}

export function isPicked({ job, machine }: Row, selected: Selection = {}): boolean {
  return machine ? machine.id === selected.machine : job !== undefined && job === selected.job;
}

export function rowsOf(twin: Twin, forecast: Forecast | undefined, by: 'machine' | 'job'): Row[] {
  const bars = barsOf(twin, forecast).sort((a, b) => a.from - b.from);
  return by === 'job' ? jobRows(twin, forecast, bars) : machineRows(twin, bars);
}

function machineRows({ model }: Twin, all: Bar[]): Row[] {
  const bars = group(all, ({ machine }) => machine);
  for (const own of bars.values()) packLanes(own);
  const rows = model.machines.map((machine): Row => ({
    label: machine.id,
    note: machine.name,
    machine,
    places: Math.min(placesOn(machine), MOST_LANES),
    bars: bars.get(machine.id) ?? [],
  }));
  const outside = bars.get(undefined);
  if (outside) rows.push({ label: 'Outside', places: max(outside, ({ lanes }) => lanes)!, bars: outside });
  return rows;
}

/** The jobs in the shop by their risk of lateness, and then those that have left, the latest first. */
function jobRows({ state }: Twin, forecast: Forecast | undefined, all: Bar[]): Row[] {
  const bars = group(all, ({ job }) => job);
  const ranked = new Map(byRisk(forecast?.jobs ?? []).map((job, place) => [job.id, { ...job, place }]));
  const placeOf = ({ id }: { id: string }): number => ranked.get(id)?.place ?? ranked.size;
  const rows = [...state.jobs]
    .sort((a, b) => placeOf(a) - placeOf(b))
    .map(({ id, product, due }): Row => {
      const { finish, onTime, unfinished = 0 } = ranked.get(id) ?? {};
      return {
        label: id,
        note: product,
        job: id,
        places: 1,
        bars: bars.get(id) ?? [],
        due: due === undefined ? undefined : Date.parse(due),
        finish:
          finish && unfinished < 0.1
            ? { likely: [Date.parse(finish.p10), Date.parse(finish.p90)], median: Date.parse(finish.p50) }
            : undefined,
        onTime,
      };
    });
  for (const { id } of state.jobs) bars.delete(id);
  const gone = Array.from(bars, ([id, own]): Row => ({
    label: id,
    note: own[0].product,
    job: id,
    places: 1,
    bars: own,
  }));
  return [...rows, ...gone.sort((a, b) => b.bars.at(-1)!.to - a.bars.at(-1)!.to)];
}

/** Shares the row's height among bars that overlap, as a diary does. An operation keeps its lane across now. */
function packLanes(bars: Bar[]): void {
  let cluster: Bar[] = [];
  let lanes: Bar[] = [];
  const close = (): void => {
    for (const bar of cluster) bar.lanes = lanes.length;
    [cluster, lanes] = [[], []];
  };
  for (const bar of bars) {
    const follows = (last: Bar): boolean => {
      const leeway =
        bar.outlook && !bar.open && bar.machine !== undefined
          ? ALLOWED_OVERLAP * Math.min(bar.to - bar.from, last.to - last.from)
          : 0;
      return last.to - leeway <= bar.from;
    };
    const own = bar.outlook && bar.open ? lanes.findIndex((last) => last.open && last.job === bar.job) : -1;
    if (own < 0 && lanes.every(follows)) close();
    bar.lane = own >= 0 ? own : lanes.findIndex(follows);
    if (bar.lane < 0) bar.lane = lanes.length < MOST_LANES ? lanes.length : cluster.length % MOST_LANES;
    if (!(lanes[bar.lane]?.to > bar.to)) lanes[bar.lane] = bar;
    cluster.push(bar);
  }
  close();
}
