/** What events say of a machine, outright or by the jobs that they put on it. */
import { shown } from '../model/wording.js';
import type { EventOf, StepEvent } from './events.js';
import { late, type Verdict } from './fault.js';
import type { Floor } from './floor.js';

export function setMachine(
  floor: Floor,
  { type, machine: id, at: instant }: EventOf<'down' | 'up'>,
  at: number,
): Verdict {
  const machine = floor.machines.get(id)!;
  const { strayUp } = machine;
  if (at < machine.observed) {
    // The machine is up again, but the stop still counts against working time.
    if (type === 'down' && strayUp && at < Date.parse(strayUp)) {
      floor.setDown(machine, true, instant);
      floor.setDown(machine, false, strayUp);
      machine.strayUp = undefined;
    }
    return late(type, id, instant);
  }
  machine.observed = at;
  machine.strayUp = type === 'up' && !machine.down ? instant : undefined;
  if (machine.down === (type === 'down')) return ['repeated', `Machine ${shown(id)} was ${type} already.`];
  floor.setDown(machine, type === 'down', instant);
  return undefined;
}

export function setStale(floor: Floor, { type, machine: id, at }: EventOf<'stale' | 'heard'>): undefined {
  const machine = floor.machines.get(id)!;
  machine.staleSince = type === 'stale' ? (machine.staleSince ?? at) : undefined;
}

export function reconcileMachine(floor: Floor, id: string, event: StepEvent, at: number): Verdict {
  const machine = floor.machines.get(id)!;
  let verdict: Verdict;
  if (event.type !== 'blocked' && at >= machine.observed) {
    machine.observed = at;
    if (machine.down) {
      floor.setDown(machine, false, event.at);
      verdict = ['contradictory', `Machine ${shown(id)} was down, but has started ${shown(event.job)}.`];
    }
  }
  const ousted = floor.oustExtra(machine);
  if (ousted === undefined) return verdict;
  return ['contradictory', `Machine ${shown(id)} has more jobs than servers, so ${shown(ousted)} is queued.`];
}
