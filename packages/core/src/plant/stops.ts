/** Stopping machines and operators, and pausing the work that is under way. A paused job keeps its server. */
import { cancel, clock, schedule, timeOf } from '../kernel/event-list.js';
import { NONE } from '../kernel/tables.js';
import { isAbove } from '../model/time.js';
import { updateReason } from './accounts.js';
import { run } from './cycle.js';
import { countServer, endOfServers, isHalted, isPaused, isWorking, needsOperator } from './machine.js';
import { dismiss, offer } from './operators.js';
import type { Plant } from './plant.js';
import { machines, OFF_SHIFT, operators, queues, servers } from './tables.js';
import type { Timetable } from './timetables.js';
import { tellOfLoad } from './witness.js';

export function onTimetable(plant: Plant, timetable: Timetable): void {
  const { cause, nextStops: stops } = timetable;
  for (const machine of timetable.machines) setStopped(plant, machine, cause, stops);
  for (const operator of timetable.operators) setAway(plant, operator, cause, stops);
  timetable.next++;
  const time = timetable.nextTime;
  if (time < Infinity) schedule(timetable.slot, time);
}

/** @flatten */
export function setStopped(plant: Plant, machine: number, cause: number, stops: boolean): void {
  const stopped = stops ? machines.stopped[machine] | cause : machines.stopped[machine] & ~cause;
  if (stopped === machines.stopped[machine]) return;
  machines.stopped[machine] = stopped;
  updateReason(machine, false);
  const waiting = stops ? machines.wantsFor[machine] + 1 : queues.length[machine] | machines.paused[machine];
  if ((waiting | machines.awaited[machine] | machines.patient[machine]) !== 0) plant.wake(machine);
  const halted = isHalted(machine);
  if ((halted ? machines.busy[machine] : machines.paused[machine]) === 0) return;
  for (let server = machines.firstServer[machine]; server < endOfServers(machine); server++) {
    if (halted && isWorking(server)) pause(plant, server);
    else if (!halted && isPaused(server) && !needsOperator(server)) resume(plant, server);
  }
}

function setAway(plant: Plant, operator: number, cause: number, leaves: boolean): void {
  if (!leaves && cause !== OFF_SHIFT) plant.witness?.returned?.(operator);
  operators.away[operator] = leaves ? operators.away[operator] | cause : operators.away[operator] & ~cause;
  const server = operators.server[operator];
  if (server === NONE) return offer(plant, operator);
  if (leaves && !staysOn(servers.machine[server], plant)) pause(plant, server);
}

/** Whether the machine's operator sees a job to its end, past the end of a shift. */
export function staysOn(machine: number, plant: Plant): boolean {
  return plant.machines[machine].spec.atShiftEnd === 'finish';
}

/** Work with nothing left of it finishes instead, unless it is a setup after which the job could not go on. */
export function pause(plant: Plant, server: number): void {
  const machine = servers.machine[server];
  const due = timeOf(server);
  const goesOn = servers.settingUp[server] === 0 || (!isHalted(machine) && machines.attended[machine] === 0);
  cancel(server);
  if (goesOn && !isAbove(due, clock.now)) return schedule(server, clock.now);

  countServer(server);
  servers.workLeft[server] = due - clock.now;
  machines.busy[machine]--;
  machines.paused[machine]++;
  if (machines.skill[machine] !== NONE) plant.wake(machine);
  tellOfLoad(plant, 'paused', server);
  if (servers.operator[server] !== NONE) dismiss(plant, server);
}

/** @flatten */
export function resume(plant: Plant, server: number): void {
  const machine = servers.machine[server];
  const duration = servers.workLeft[server];
  servers.workLeft[server] = NONE;
  machines.paused[machine]--;
  run(plant, machine, server, duration);
  tellOfLoad(plant, 'resumed', server);
}
