/** Operators, each of whom tends one server at a time, and the machines that are waiting for one. */
import { clock } from '../kernel/event-list.js';
import { NONE } from '../kernel/tables.js';
import { travelTime } from '../model/lines/rail.js';
import type { Model } from '../model/schema.js';
import { updateReason } from './accounts.js';
import { serve } from './loads.js';
import { noteQueueLength } from './machine.js';
import type { Plant } from './plant.js';
import { removeFrom } from './queue.js';
import { jobs, machines, operators, servers, steps } from './tables.js';

export interface Skill {
  readonly id: string;
  /** Those with the fewest skills first, which keeps the versatile ones free. */
  readonly operators: number[];
  /** The machines that are waiting for one of them. */
  readonly wanting: number[];
  /** Whether it is on the plant's list of those to look at. */
  stirred: boolean;
}

/** The skills that machines need. */
export function skillsOf(model: Model): Skill[] {
  const needed = model.machines.flatMap(({ operator }) => operator?.skill ?? []);
  const skills = new Map(
    needed.map((id): [string, Skill] => [id, { id, operators: [], wanting: [], stirred: false }]),
  );
  const bySkillCount = [...model.operators.entries()].sort(
    ([, a], [, b]) => a.skills.length - b.skills.length,
  );
  for (const [operator, spec] of bySkillCount) {
    for (const id of new Set(spec.skills)) skills.get(id)?.operators.push(operator);
  }
  return [...skills.values()];
}

export function engage(operator: number, server: number): void {
  operators.server[operator] = server;
  operators.workingSince[operator] = clock.now;
  servers.operator[server] = operator;
}

export function dismiss(plant: Plant, server: number): void {
  const operator = servers.operator[server];
  operators.worked[operator] += clock.now - operators.workingSince[operator];
  if (plant.hasRails) operators.x[operator] = plant.machines[servers.machine[server]].spec.position?.x ?? 0;
  operators.server[operator] = servers.operator[server] = NONE;
  offer(plant, operator);
}

/** Books the time that the server's operator takes to get there, which only a robot on a rail does, and returns it. */
export function travel(plant: Plant, server: number): number {
  const operator = servers.operator[server];
  const machine = servers.machine[server];
  const spec = plant.catalogue.model.operators[operator];
  const time = travelTime(spec, operators.x[operator], plant.machines[machine].spec);
  machines.travelTime[machine] += time;
  return time;
}

/** Has the operator considered for waiting machines, at the end of this instant. */
export function offer(plant: Plant, operator: number): void {
  const skills = plant.skillsByOperator[operator];
  for (let i = 0; i < skills.length; i++) {
    const skill = skills[i];
    if (skill.wanting.length === 0) continue;
    stir(plant, skill);
    // Choices are made only while some machine is awake.
    if (plant.awake === NONE) plant.wake(skill.wanting[0]);
  }
}

/** Says for which job the machine needs an operator, or with `NONE` that it needs none. */
export function want(plant: Plant, machine: number, job: number): void {
  const before = machines.wantsFor[machine];
  if (before === NONE && job === NONE) return;
  const skill = plant.skills[machines.skill[machine]];
  const { wanting } = skill;
  machines.wantsFor[machine] = job;
  if (job !== NONE) {
    if (before === NONE) wanting.push(machine);
    return stir(plant, skill);
  }
  removeFrom(wanting, machine);
  updateReason(machine, false);
}

function stir(plant: Plant, skill: Skill): void {
  if (!skill.stirred) plant.stirred.push(skill);
  skill.stirred = true;
}

/** Gives a free operator to the most urgent machine that can use one. Returns whether there was one. @flatten */
export function assignOperator(plant: Plant): boolean {
  let machine = NONE;
  let operator = NONE;
  for (const skill of plant.stirred) {
    const free = skill.wanting.length > 0 ? freeOperator(skill, 0) : NONE;
    if (free === NONE) continue;
    for (const other of skill.wanting) {
      if (machine !== NONE && !isMoreUrgent(plant, other, machine)) continue;
      machine = other;
      operator = free;
    }
  }
  if (machine !== NONE) {
    serve(plant, machine, operator);
    plant.wake(machine);
    return true;
  }

  for (let skill = plant.stirred.pop(); skill; skill = plant.stirred.pop()) {
    skill.stirred = false;
    for (const short of skill.wanting) {
      updateReason(short, true);
      noteQueueLength(short);
    }
  }
  return false;
}

/** `excused` is a reason for being away that does not count. */
export function isFree(operator: number, excused: number): boolean {
  return operators.server[operator] === NONE && (operators.away[operator] & ~excused) === 0;
}

/** @flatten */
export function freeOperator(skill: Skill, excused: number): number {
  const list = skill.operators;
  for (let i = 0; i < list.length; i++) if (isFree(list[i], excused)) return list[i];
  return NONE;
}

/** Paused work comes first, then the higher priority, then the longer wait. On a line, then the later step. */
function isMoreUrgent(plant: Plant, machine: number, other: number): boolean {
  const paused = machines.paused[machine] > 0;
  if (paused !== machines.paused[other] > 0) return paused;
  const job = machines.wantsFor[machine];
  const rival = machines.wantsFor[other];
  const lead = leadOver(job, rival) || (plant.hasRails ? stepsLeft(plant, rival) - stepsLeft(plant, job) : 0);
  return lead === 0 ? machine < other : lead > 0;
}

/** A tray follows all the steps of its parts. */
function stepsLeft(plant: Plant, job: number): number {
  const step = jobs.step[job];
  return plant.products[steps.product[step]].isChore ? -1 : plant.steps[step].stepsAfter;
}

/** Positive if the job needs an operator more than the other does. */
export function leadOver(job: number, other: number): number {
  return jobs.priority[job] - jobs.priority[other] || jobs.joined[other] - jobs.joined[job];
}

/** The operator's working time so far. */
export function timeWorked(operator: number): number {
  return (
    operators.worked[operator] +
    (operators.server[operator] === NONE ? 0 : clock.now - operators.workingSince[operator])
  );
}
