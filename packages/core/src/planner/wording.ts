/** What the command and the tag both say of a plan. */
import { mean } from 'd3-array';
import type { Additions } from './addition-search.js';
import { MOST_LIFT_PLACES, MOST_LOADS, type Added } from './additions.js';
import type { Trial } from './trials.js';

export function addedInWords(added: Added): string {
  const { secondMachines, stations, robots, liftPlaces, bufferPlaces, agvs } = added;
  const some = (count: number, thing: string): string => `${count} ${thing}${count === 1 ? '' : 's'}`;
  const things = [
    secondMachines.length > 0 &&
      `a second machine at ${secondMachines.map((station) => `S${station}`).join(' and ')}`,
    stations.length > 0 &&
      `${some(stations.length, 'station')} (${stations.join(' + ')} ${`${stations}` === '1' ? 'machine' : 'machines'})`,
    robots > 0 && some(robots, 'robot'),
    liftPlaces > 0 && `${some(liftPlaces, 'place')} in each lift`,
    bufferPlaces > 0 && `${some(bufferPlaces, 'place')} on each side of the buffer`,
    agvs > 0 && some(agvs, 'AGV'),
  ];
  return things.filter(Boolean).join(', ') || 'nothing';
}

export function additionsVerdict({ cheapest, proven, evaluations }: Additions): string {
  if (!cheapest) return `No additions that meet the target were found in ${evaluations} simulations.`;
  const buffer = cheapest.line.buffer ? `, and ${MOST_LOADS} more loads in the buffer` : '';
  const proof = proven
    ? `Nothing cheaper can, with new stations at the end and up to ${MOST_LIFT_PLACES} more places in each lift${buffer}.`
    : 'That is not proven to be the cheapest.';
  return `Adding ${addedInWords(cheapest.added)} meets the target. ${proof}`;
}

export function gapInWords(gap: number): string {
  return gap === 0
    ? 'None of the others can make more.'
    : `Another could make up to ${Math.max(0.1, 100 * gap).toFixed(1)}% more.`;
}

export function isBottleneck(
  trial: Trial | undefined,
  band: keyof Trial['allocation'],
  run: number,
): boolean {
  return band === 'processes' && !!trial && trial.loads[band][run] === Math.max(...trial.loads[band]);
}

/** The first and last station of each run, counted from 1. */
export function spansOf(runs: readonly number[]): { first: number; last: number; text: string }[] {
  let last = 0;
  return runs.map((length) => {
    const first = last + 1;
    last += length;
    return { first, last, text: length === 1 ? `${first}` : `${first}–${last}` };
  });
}

/** The loads that no allocation decides, each with its name. */
export function supplyLoads({ head, agvs }: Trial['loads']): [name: string, load: number][] {
  const loads = { 'Head robot': head, [agvs?.length === 1 ? 'AGV' : 'AGVs']: agvs && mean(agvs) };
  return Object.entries(loads).filter((entry): entry is [string, number] => entry[1] !== undefined);
}
