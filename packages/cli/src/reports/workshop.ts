/** The parts of a forecast's report that are about orders, lines and AGVs. */
import type { Forecast } from '@shoptwin/core';
import type { LineForecast, LineShares } from '@shoptwin/core/forecast/logistics-result.js';
import { byRisk } from '@shoptwin/core/forecast/risk.js';
import { finishCells, finishHeads } from './finish.js';
import { count, labelOf, percent, whole } from './formats.js';
import { limited } from './table.js';

/** Lines whose processes and robots are shown. */
const MOST_LINES = 10;
const SHARE_HEADS = ['Load', 'Blocked', 'Starved', 'Waiting for robot'];

export function workshopSections(result: Forecast, zone: string): string[][] {
  const { lines } = result;
  const outputs = lines.map(({ id, output, bottleneck }) => [
    id,
    count(output.mean),
    `${count(output.p10)} to ${count(output.p90)}`,
    bottleneck,
  ]);
  return [
    orderSection(result, zone),
    limited('lrrl', ['Line', 'Output', '8 runs in 10', 'Bottleneck'], outputs),
    ...lines.slice(0, MOST_LINES).flatMap(lineSections),
    lines.length > MOST_LINES ? ['--json has the processes and robots of the other lines.'] : [],
    agvSection(result),
  ];
}

function orderSection({ orders, timeUnit }: Forecast, zone: string): string[] {
  const cellsOf = finishCells(zone);
  const rows = byRisk(orders).map((order) => [
    labelOf(order),
    order.product,
    `${whole(order.left)} of ${whole(order.quantity)}`,
    ...cellsOf(order),
  ]);
  return limited('llrlrrlr', ['Order', 'Product', 'Parts left', ...finishHeads(timeUnit)], rows);
}

function shareCells({ load, blocked, starved, waitingForRobot }: LineShares): string[] {
  return [load, blocked, starved, waitingForRobot].map((share) => percent(share));
}

function lineSections({ id, processes, robots }: LineForecast): string[][] {
  return [
    limited(
      'lrrrrr',
      [`Process of ${id}`, 'Machines', ...SHARE_HEADS],
      processes.map((process) => [process.id, whole(process.machines), ...shareCells(process)]),
    ),
    limited(
      'lr',
      [`Robot of ${id}`, 'Load'],
      robots.map((robot) => [robot.id, percent(robot.load)]),
    ),
  ];
}

function agvSection({ agvs }: Forecast): string[] {
  const rows = agvs.map((agv) => [
    labelOf(agv),
    percent(agv.load.mean),
    percent(agv.heldUp),
    count(agv.loads),
  ]);
  return limited('lrrr', ['AGV', 'Load', 'Held up', 'Deliveries'], rows);
}
