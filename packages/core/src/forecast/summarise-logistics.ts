/** A forecast's orders, lines and AGVs. Loaded only for a model that has them. */
import { greatest, mean, sum } from 'd3-array';
import { catalogueOf } from '../model/catalogue.js';
import { Plot } from '../model/lines/plot.js';
import { designOf } from '../model/parse-model.js';
import { AGV_FIGURES } from '../plant/ledger.js';
import type { Estimate } from '../stats/estimate.js';
import type { Sliced } from '../work/slices.js';
import type { AgvForecast, LineForecast, LineShares, Logistics, OrderForecast } from './logistics-result.js';
import type { Forecast } from './result.js';
import type { Samples } from './samples.js';
import { finishOf } from './summarise-jobs.js';
import { named } from './summarise.js';

export function* summariseLogistics(samples: Samples, forecast: Forecast): Sliced<Logistics> {
  const lines: LineForecast[] = [];
  for (const [row, line] of designOf(samples.study.model).lines.entries()) {
    lines.push(lineOf(new Plot(line, row), samples, forecast));
    yield;
  }
  return { orders: yield* ordersOf(samples), lines, agvs: agvsOf(samples) };
}

function* ordersOf(samples: Samples): Sliced<OrderForecast[]> {
  const { model, start } = samples.study;
  const orders: OrderForecast[] = [];
  for (const [o, spec] of model.orders.entries()) {
    const { product, quantity, due } = spec;
    const { open, due: dueTime } = start.orders[o];
    if (open === 0) continue;
    const finish = finishOf(samples, samples.columns.orderFinish + o, due, dueTime);
    orders.push({ ...named(spec), product, quantity, left: open, ...finish });
    yield;
  }
  return orders;
}

export function agvsOf(samples: Samples): AgvForecast[] {
  const { model, horizon } = samples.study;
  return model.agvs.map((spec, a) => {
    const busy = samples.columns.agvs + AGV_FIGURES * a;
    return {
      ...named(spec),
      load: samples.estimateOf((row) => row[busy] / horizon)!,
      heldUp: samples.mean(busy + 1) / horizon,
      loads: samples.mean(busy + 2),
    };
  });
}

/** The parts that a line's last process has cleaned. */
export function outputOf({ machines }: Plot, samples: Samples): Estimate {
  const { machineRows } = catalogueOf(samples.study.model);
  const last = machines.filter(({ process }) => process === machines.at(-1)!.process);
  const columns = last.map(({ id }) => samples.columns.parts! + machineRows.get(id)!);
  return samples.estimateOf((row) => sum(columns, (column) => row[column]))!;
}

/** The share of the horizon in which a line's machine has its robot on the way, and that in which it works. */
export function timesOf(id: string, samples: Samples): { travel: number; load: number } {
  const { columns, study } = samples;
  const row = catalogueOf(study.model).machineRows.get(id)!;
  const taken = samples.mean(columns.utilization + row);
  // A journey is booked whole when it begins.
  const travel = Math.min(taken, samples.mean(columns.travel! + row) / study.horizon);
  return { travel, load: taken - travel };
}

function lineOf(plot: Plot, samples: Samples, forecast: Forecast): LineForecast {
  const { line, robots, head } = plot;
  const { machineRows } = catalogueOf(samples.study.model);
  const processIds = line.products[0].processes.map(({ id }) => id);
  const machines = plot.machines.map(({ id, process }) => {
    const row = machineRows.get(id)!;
    const { blocked, idle, operator } = forecast.machines[row].shares;
    const { travel, load } = timesOf(id, samples);
    const parts = samples.mean(samples.columns.parts! + row);
    return {
      id,
      process: processIds[process],
      parts,
      load,
      blocked,
      starved: idle,
      waitingForRobot: operator + travel,
    };
  });
  const processes = processIds.map((id) => {
    const own = machines.filter(({ process }) => process === id);
    const share = (key: keyof LineShares): number => mean(own, (machine) => machine[key])!;
    const [load, blocked, starved] = [share('load'), share('blocked'), share('starved')];
    return { id, machines: own.length, load, blocked, starved, waitingForRobot: share('waitingForRobot') };
  });
  const robotIds = new Set([...robots.map(({ id }) => id), head?.robot]);
  return {
    id: line.id,
    output: outputOf(plot, samples),
    bottleneck: greatest(processes, ({ load }) => load)!.id,
    processes,
    machines,
    robots: forecast.operators
      .filter(({ id }) => robotIds.has(id))
      .map(({ id, utilization }) => ({ id, load: utilization.mean })),
  };
}
