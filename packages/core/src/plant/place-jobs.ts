/** Puts the starting state's jobs where it says that they are. */
import { NONE } from '../kernel/tables.js';
import { enter, hold, join, run } from './cycle.js';
import { beginDelay, delay } from './delays.js';
import { FOR_SETUP, FOR_TRANSPORT, streamOf } from './draw.js';
import type { KnownJob } from './known-jobs.js';
import { begin } from './loads.js';
import { isHalted, isWorking, needsOperator, occupy } from './machine.js';
import { admit } from './materials.js';
import { engage, freeOperator, isFree } from './operators.js';
import { skipUnneeded } from './outcomes.js';
import type { Plant } from './plant.js';
import { knownJob } from './releases.js';
import { route } from './routing.js';
import { leaveSetUp, raiseServerFor } from './setups.js';
import { pause, staysOn } from './stops.js';
import { HAULED, jobs, machines, OFF_SHIFT, operations, products, servers, steps } from './tables.js';
import { tellOfLoad } from './witness.js';

export function placeJobs(plant: Plant): void {
  const serverOf = new Map<KnownJob, number>();
  const atWork: [KnownJob, number][] = [];
  for (const load of plant.loads) {
    const server = placeLoad(plant, load);
    if (isWorking(server)) atWork.push([load[0], server]);
    else for (const known of load) serverOf.set(known, server);
  }
  // Operators whom the state names go to their own jobs first.
  for (const [known, server] of atWork) if (known.operator !== NONE) staff(plant, known, server);
  for (const [known, server] of atWork) if (known.operator === NONE) staff(plant, known, server);
  placeWaitingJobs(plant, serverOf);
}

/** Takes a server, and starts the load's work. Its blocked jobs are placed later, in their turn. */
function placeLoad(plant: Plant, load: readonly KnownJob[]): number {
  const { status, step, operation, remainder } = load[0];
  const machine = operations.machine[operation];
  let first = NONE;
  for (let i = load.length - 1; i >= 0; i--) {
    if (load[i].status === 'blocked') continue;
    const job = knownJob(plant, load[i]);
    jobs.mate[job] = first;
    machines.jobs[machine]++;
    first = job;
  }
  if (plant.machines[machine].setups) raiseServerFor(machine, steps.family[step]);
  const server = occupy(machine, first);
  leaveSetUp(plant, server, step);
  if (status === 'processing') begin(plant, server, NONE);
  if (status === 'setup') {
    servers.settingUp[server] = 1;
    const { travel } = plant.start.jobs[load[0].index];
    machines.travelTime[machine] += travel;
    run(plant, machine, server, travel + remainder!.sample(streamOf(plant, first, step, FOR_SETUP)));
    tellOfLoad(plant, 'setup', server);
  }
  return server;
}

/** Gives work that is under way its operator, and pauses it if it cannot go on. */
function staff(plant: Plant, { operator, paused }: KnownJob, server: number): void {
  const machine = servers.machine[server];
  if (isHalted(machine)) return pause(plant, server);
  if (!needsOperator(server)) return;
  const excused = staysOn(machine, plant) ? OFF_SHIFT : 0;
  if (operator === NONE || !isFree(operator, excused)) {
    const skill = plant.skills[machines.skill[machine]];
    operator = freeOperator(skill, 0);
    if (operator === NONE) operator = freeOperator(skill, excused);
  }
  if (paused || operator === NONE) pause(plant, server);
  else engage(operator, server);
}

/** Places them by longest wait. Those that have no machine yet choose one, which is news to the witness. */
function placeWaitingJobs(plant: Plant, serverOf: ReadonlyMap<KnownJob, number>): void {
  const waiting = plant.onFloor.filter(({ status }) => status !== 'processing' && status !== 'setup');
  const atMachine = ({ operation, status }: KnownJob): boolean => operation !== NONE && status !== 'away';
  // Those at a machine are counted ahead of their turn, so that every choice sees the floor as it is.
  const reserve = (known: KnownJob, change: number): void => {
    if (!atMachine(known)) return;
    machines.jobs[operations.machine[known.operation]] += change;
    if (known.status !== 'blocked') machines.inbound[operations.machine[known.operation]] += change;
  };
  for (const known of waiting) reserve(known, 1);

  const entering: number[] = [];
  for (const known of waiting) {
    const { status, operation, step } = known;
    const job = knownJob(plant, known);
    reserve(known, -1);
    plant.retelling = operation !== NONE || status === 'moving';
    if (status === 'planned') {
      // A planned job has waited only if its first queue is full. Otherwise it enters now, behind the rest.
      if (products.gated[steps.product[step]] === 1 || route(step, NONE) === NONE) admit(plant, job);
      else entering.push(job);
    } else if (status === 'blocked') {
      jobs.step[job] = known.next;
      // A state that has work beside blocked jobs on one server is wrong about one of them.
      hold(plant, job, serverOf.get(known) ?? NONE);
    } else if (status === 'moving') {
      if (operation === NONE) jobs.operation[job] = Math.max(route(step, NONE), steps.firstOperation[step]);
      if (steps.delay[step] === HAULED) plant.fleet!.board(job, plant.start.jobs[known.index].agv);
      else delay(plant, job, known.remainder!.sample(streamOf(plant, job, step, FOR_TRANSPORT)));
    } else if (status === 'away') {
      beginDelay(plant, job, operation);
    } else if (operation !== NONE) {
      join(plant, job, operation);
    } else if (!known.tentative || skipUnneeded(plant, job)) {
      enter(plant, job);
    }
  }
  plant.retelling = false;
  for (const job of entering) admit(plant, job);
}
