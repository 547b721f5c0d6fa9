/** The columns that say when a job or an order will be done. */
import type { Finish } from '@shoptwin/core/forecast/result.js';
import { clockIn, decimal, percent } from './formats.js';

export function finishHeads(timeUnit: string): string[] {
  return ['Finish', `In (${timeUnit})`, '8 runs in 10', 'Due', 'On time'];
}

export function finishCells(zone: string): (one: Finish) => string[] {
  const minute = clockIn(zone);
  return ({ finish, remaining, unfinished, due, onTime }) => [
    finish ? minute(finish.p50) : unfinished > 0 ? 'unfinished' : 'scrapped',
    remaining ? decimal(remaining.p50) : '',
    remaining ? `${decimal(remaining.p10)} to ${decimal(remaining.p90)}` : '',
    due ? minute(due) : '',
    onTime === undefined ? '' : percent(onTime),
  ];
}
