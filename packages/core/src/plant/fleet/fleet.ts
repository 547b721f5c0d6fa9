/** The AGVs and the hauls that they serve. A job that waits for one, or rides one, holds its place at its next machine. */
import { least } from 'd3-array';
import { cancel, clock, schedule } from '../../kernel/event-list.js';
import { NONE } from '../../kernel/tables.js';
import { USUAL_GAP } from '../../model/logistics/schema.js';
import { arrive, expect } from '../delays.js';
import { isDeadEnd } from '../known-jobs.js';
import type { Plant } from '../plant.js';
import { releasePulled } from '../releases.js';
import { operationsOf } from '../routing.js';
import { setStopped } from '../stops.js';
import { FULL, jobs, machines, operations, queues, steps } from '../tables.js';
import { Agv } from './agv.js';
import { bestOffer } from './dispatch.js';
import { Haul } from './haul.js';
import { Traffic, type Controller } from './traffic.js';

export class Fleet implements Controller {
  readonly agvs: Agv[];
  readonly hauls: Haul[];
  private readonly traffic: Traffic;
  /** By step. */
  private readonly haulTo: (Haul | undefined)[];
  /** By step, the hauls that a job will join from there on. It never gets past a dead end. */
  private readonly haulsFrom: Haul[][] = [];

  /** After `dispatchSlot` it takes one for each waypoint, so calls are answered before any free AGV makes way. */
  constructor(
    private readonly plant: Plant,
    private readonly dispatchSlot: number,
  ) {
    const { network, model } = plant.catalogue;
    this.agvs = model.agvs.map((spec, row) => new Agv(spec, plant.start.agvs[row]));
    this.hauls = model.hauls.map((spec) => new Haul(spec, network));
    this.traffic = new Traffic(network, model.fleet?.gap ?? USUAL_GAP, dispatchSlot + 1, this);
    this.haulTo = plant.steps.map(({ spec }) => this.haulNamed(spec.haul));
    this.haulTo.forEach((haul, step) => haul && this.connect(haul, step));
    for (let step = plant.steps.length - 1; step >= 0; step--) {
      const later = (!isDeadEnd(plant.start, step) && this.haulsFrom[steps.next[step]]) || [];
      this.haulsFrom[step] = this.haulTo[step] ? [this.haulTo[step]!, ...later] : later;
    }
  }

  /** Call it before the starting state's jobs are placed, and `setOut` after. */
  restart(): void {
    const { seed, replication } = this.plant;
    for (const haul of this.hauls) haul.restart();
    for (const agv of this.agvs) agv.restart(seed, replication);
  }

  setOut(): void {
    for (const agv of this.agvs) {
      const haul = this.haulNamed(agv.start.haul);
      if (agv.haul || !haul || haul.fetcher || haul.waiting.length === 0) continue;
      agv.takeCall(haul);
      haul.fetcher = agv;
    }
    this.traffic.restart([...this.agvs].sort((a, b) => a.start.since - b.start.since));
    this.dispatchSoon();
  }

  /** Tells the hauls from this step onward of a job that is new to the shop. */
  announce(step: number): void {
    if (step !== NONE) for (const haul of this.haulsFrom[step]) haul.coming++;
  }

  /** Has a job wait for an AGV. */
  receive(job: number): void {
    const { plant } = this;
    const haul = this.haulTo[jobs.step[job]]!;
    haul.coming--;
    haul.waiting.push(job);
    expect(haul.machine);
    plant.witness?.job('waiting', job, NONE);
    if (haul.isFull) this.updateFeeders(haul);
    if (haul.isCalling) this.dispatchSoon();
  }

  /**
   * Puts a job of the starting state on its AGV. If it names none, that is the nearest to the haul's end of those that
   * are on the haul and have room, as another may be fetching the next load. With none, it waits for the next.
   */
  board(job: number, carrier: string | undefined): void {
    const haul = this.haulTo[jobs.step[job]]!;
    const { network } = this.plant.catalogue;
    const isCarrier = ({ spec, start, cargo, haul: own }: Agv): boolean =>
      (own ?? haul) === haul &&
      (carrier === undefined
        ? start.haul === haul.spec.id && cargo.length < spec.capacity
        : spec.id === carrier);
    const agv = least(
      this.agvs.filter(isCarrier),
      ({ start }) =>
        network.waysTo(haul.to).get(network.points.get(start.toward ?? start.waypoint)!)?.distance,
    );
    if (!agv) return this.receive(job);
    haul.coming--;
    agv.takeCall(haul);
    agv.cargo.push(job);
    expect(haul.machine);
    this.plant.witness?.job('moving', job, this.agvs.indexOf(agv));
  }

  /** Below its safety stock, and with no load on its way, a first machine has a lot released. */
  restock({ machine, spec }: Haul): void {
    if (machines.inbound[machine] > 0 || queues.length[machine] >= spec.safetyStock!) return;
    for (let count = 0; count < spec.lot && releasePulled(this.plant, machine); count++);
  }

  onEvent(slot: number): void {
    if (slot > this.dispatchSlot) return this.traffic.onEvent(slot);
    const { network, model } = this.plant.catalogue;
    for (let offer; (offer = bestOffer(model.fleet?.dispatch ?? 'fifo', this.hauls, this.agvs, network));) {
      const { haul, agv } = offer;
      agv.takeCall(haul);
      haul.fetcher = agv;
      this.traffic.rouse(agv);
    }
  }

  atGoal(agv: Agv): void {
    agv.status = agv.cargo.length > 0 ? 'unloading' : 'loading';
  }

  transferred(agv: Agv): void {
    const { plant } = this;
    const { haul, cargo, point } = agv;
    plant.prompt = false;
    this.dispatchSoon();
    // A starting state may have told of a transfer for which it has no jobs.
    if (!haul || point !== agv.goal) return;
    if (cargo.length > 0) {
      for (const job of cargo) arrive(plant, job);
      return agv.endCall();
    }
    haul.fetcher = null;
    for (const job of haul.waiting.splice(0, agv.spec.capacity)) {
      cargo.push(job);
      jobs.waited[job] += clock.now - jobs.joined[job];
      plant.witness?.job('moving', job, this.agvs.indexOf(agv));
    }
    this.updateFeeders(haul);
  }

  changed(agv: Agv): void {
    this.plant.witness?.agv?.(agv);
  }

  private haulNamed(id: string | undefined): Haul | undefined {
    return id === undefined ? undefined : this.hauls.find(({ spec }) => spec.id === id);
  }

  private connect(haul: Haul, step: number): void {
    haul.machine = operations.machine[steps.firstOperation[step]];
    if (haul.spec.safetyStock !== undefined) return void (this.plant.machines[haul.machine].supply = haul);
    for (const operation of operationsOf(step - 1)) {
      haul.feeders.add(operations.machine[operation]);
      // It must not take its next job before the last has been counted here.
      machines.patient[operations.machine[operation]] = 1;
    }
  }

  private updateFeeders(haul: Haul): void {
    for (const machine of haul.feeders) setStopped(this.plant, machine, FULL, haul.isFull);
  }

  private dispatchSoon(): void {
    cancel(this.dispatchSlot);
    schedule(this.dispatchSlot, clock.now);
  }
}
