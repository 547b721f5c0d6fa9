import type { Forecast, Twin } from '@shoptwin/core';
import { byRisk } from '@shoptwin/core/forecast/risk.js';
import type { MachineSpec } from '@shoptwin/core/model/schema.js';
import type { Span } from '@shoptwin/core/model/spans.js';
import { entryOf } from '@shoptwin/core/twin/state.js';
import { group } from 'd3-array';
import { barsOf, type Bar } from './bars.js';

/** More would be too thin to see, so further bars overlap. */
const MOST_LANES = 8;
/** Expected bars are medians, which may overlap a little where the jobs never will. */
const ALLOWED_OVERLAP = 0.4;

export interface Row {
  label: string;
  note?: string;
  /** By their start. */
  bars: Bar[];
  /** Of a machine's row. */
  machine?: MachineSpec;
  failures?: Span[];
  /** Of a job's row. */
  job?: string;
  due?: number;
  finish?: Span;
  onTime?: number;
}

export function rowsOf(twin: Twin, forecast: Forecast | undefined, by: 'machine' | 'job'): Row[] {
  const bars = barsOf(twin, forecast).sort((a, b) => a.from - b.from);
  return by === 'job' ? jobRows(twin, forecast, bars) : machineRows(twin, bars);
}

function machineRows({ model, state, history }: Twin, all: Bar[]): Row[] {
  const bars = group(all, ({ machine }) => machine);
  const failed = group(history.failures, ({ machine }) => machine);
  const rows = model.machines.map((machine): Row => {
    const failures = (failed.get(machine.id) ?? []).map(({ from, to }): Span => [from, to]);
    const { status, since = state.at } = entryOf(state.machines, machine.id) ?? {};
    if (status === 'down') failures.push([Date.parse(since), Date.parse(state.at)]);
    return { label: machine.id, note: machine.name, machine, failures, bars: bars.get(machine.id) ?? [] };
  });
  if (bars.has(undefined)) rows.push({ label: 'Outside', note: 'On no machine', bars: bars.get(undefined)! });
  for (const row of rows) packLanes(row.bars);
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
        bars: bars.get(id) ?? [],
        due: due === undefined ? undefined : Date.parse(due),
        finish: finish && unfinished < 0.1 ? [Date.parse(finish.p10), Date.parse(finish.p90)] : undefined,
        onTime,
      };
    });
  for (const { id } of state.jobs) bars.delete(id);
  const gone = Array.from(bars, ([id, own]): Row => ({
    label: id,
    note: own[0].product,
    job: id,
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
        bar.outlook && !bar.open ? ALLOWED_OVERLAP * Math.min(bar.to - bar.from, last.to - last.from) : 0;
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
