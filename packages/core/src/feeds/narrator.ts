import { clock } from '../kernel/event-list.js';
import { NONE } from '../kernel/tables.js';
import { MILLISECONDS, toInstant } from '../model/time.js';
import type { Agv } from '../plant/fleet/agv.js';
import { needsOperator } from '../plant/machine.js';
import type { Plant } from '../plant/plant.js';
import { jobs, operations, products, servers, steps } from '../plant/tables.js';
import type { JobNews, Witness } from '../plant/witness.js';
import type { TwinEvent } from '../twin/events.js';
import { isAtWork, withoutGaps, type JobState, type State } from '../twin/state.js';

/** Tells what a plant does as the events that a real shop would send. */
export class Narrator implements Witness {
  /** The ids of the jobs that the plant released, by row. They are numbered on from the state's. */
  private readonly names: string[] = [];
  private lastNumber: number;
  /** The jobs that the twin takes to be planned, or not sure of their step. */
  private readonly unsettled = new Set<string>();
  /** What was last said of each AGV. */
  private readonly reports = new Map<Agv, string>();
  private events: TwinEvent[] = [];

  constructor(
    private readonly plant: Plant,
    private readonly start: State,
    private readonly isTaken: (id: string) => boolean = () => false,
  ) {
    this.lastNumber = start.jobs.reduce(
      (last, { id }) => Math.max(last, Number(/^J(\d{1,15})$/.exec(id)?.[1] ?? 0)),
      0,
    );
    for (const { id, status, tentative } of start.jobs)
      if (status === 'planned' || tentative) this.unsettled.add(id);
  }

  /** What has happened since the last call, and then a `tick`. */
  takeEvents(): TwinEvent[] {
    const { events } = this;
    events.push({ type: 'tick', at: this.instant() });
    this.events = [];
    return events;
  }

  job(news: JobNews, row: number, detail: number): void {
    const event = this.plant.retelling ? undefined : this.eventFor(news, row, detail);
    if (event) this.events.push(withoutGaps(event));
  }

  machine(type: 'down' | 'up', machine: number): void {
    this.events.push({ type, at: this.instant(), machine: this.plant.machines[machine].id });
  }

  agv(agv: Agv): void {
    const { spec, status, point, path, haul } = agv;
    const report = withoutGaps({ status, waypoint: point.id, toward: path?.to.id, haul: haul?.spec.id });
    if (this.reports.get(agv) === JSON.stringify(report)) return;
    this.reports.set(agv, JSON.stringify(report));
    this.events.push({ type: 'agv', at: this.instant(), agv: spec.id, ...report });
  }

  returned(operator: number): void {
    this.events.push({ type: 'present', at: this.instant(), operator: this.operatorId(operator)! });
  }

  delivered(row: number, quantity: number): void {
    const material = this.plant.catalogue.model.materials[row].id;
    this.events.push({ type: 'delivered', at: this.instant(), material, quantity });
  }

  /** Tells where the plant has staffed the starting state's work otherwise than that state says. */
  correctStaffing(): void {
    const { plant } = this;
    for (let server = plant.firstServer; server < plant.plannedSlot; server++) {
      const operator = this.operatorId(servers.operator[server]);
      const paused = needsOperator(server) && operator === undefined;
      for (let row = servers.job[server]; row !== NONE; row = jobs.mate[row]) {
        const job = this.known(row)!;
        const same = paused === (job.paused ?? false) && (operator ?? job.operator) === job.operator;
        if (same || !isAtWork(job)) continue;
        this.events.push(
          withoutGaps({ type: paused ? 'paused' : 'resumed', at: this.instant(), job: job.id, operator }),
        );
      }
    }
  }

  idOf(row: number): string {
    return this.known(row)?.id ?? this.names[row];
  }

  private eventFor(news: JobNews, row: number, detail: number): TwinEvent | undefined {
    if (news === 'released') return this.release(row);
    if (news === 'short' || news === 'left') return undefined;
    const at = this.instant();
    const job = this.idOf(row);
    const unsettled = this.unsettled.delete(job);
    const operation = jobs.operation[row];
    const step = this.stepId(jobs.step[row]);
    const machine = this.plant.machines[operations.machine[operation]]?.id;
    switch (news) {
      case 'held':
        // Being held says nothing new, unless the job has had its raw stock or has skipped steps to get there.
        return unsettled && this.isGated(row) ? { type: 'queued', at, job, step } : undefined;
      case 'waiting':
        return unsettled ? { type: 'queued', at, job, step } : undefined;
      case 'moving':
        return { type: news, at, job, step, machine, agv: this.plant.fleet?.agvs[detail]?.spec.id };
      case 'queued':
        return { type: news, at, job, step, machine };
      case 'setup':
      case 'started':
        return { type: news, at, job, step, machine, operator: this.operatorId(detail) };
      // The twin works out for itself the pauses that shifts and failures cause.
      case 'paused':
        return detail === NONE ? undefined : { type: news, at, job };
      case 'resumed':
        return detail === NONE ? undefined : { type: news, at, job, operator: this.operatorId(detail) };
      case 'scrapped':
        return { type: news, at, job, step, quantity: detail };
      case 'finished':
        return { type: news, at, job, step, machine, next: this.nextId(jobs.step[row], detail) };
      case 'blocked': {
        const finished = operations.step[operation];
        return {
          type: news,
          at,
          job,
          step: this.stepId(finished),
          machine,
          next: this.nextId(finished, jobs.step[row]),
        };
      }
      case 'completed':
        return { type: news, at, job };
    }
  }

  private release(row: number): TwinEvent | undefined {
    const { plant } = this;
    const product = plant.products[steps.product[jobs.step[row]]].id;
    const event = { type: 'released', at: this.instant(), product } as const;
    const known = this.known(row);
    // A release up to the start is on record already.
    if (known)
      return Date.parse(known.released ?? '') <= plant.start.at ? undefined : { ...event, job: known.id };

    while (this.isTaken(`J${++this.lastNumber}`));
    const job = (this.names[row] = `J${this.lastNumber}`);
    this.unsettled.add(job);
    const due = plant.dueOf(row) < Infinity ? this.instant(plant.dueOf(row)) : undefined;
    const order = plant.catalogue.model.orders[jobs.order[row]]?.id;
    return { ...event, job, order, due, priority: jobs.priority[row] || undefined };
  }

  private isGated(row: number): boolean {
    const known = this.known(row);
    return products.gated[steps.product[jobs.step[row]]] === 1 || known?.tentative === true;
  }

  private instant(time = clock.now): string {
    const { start, catalogue } = this.plant;
    return toInstant(start.at + time * MILLISECONDS[catalogue.model.timeUnit]);
  }

  private known(row: number): JobState | undefined {
    return this.start.jobs[jobs.known[row]];
  }

  private stepId(step: number): string {
    return this.plant.steps[step].spec.id;
  }

  /** The next step is named only where the route leaves a doubt. */
  private nextId(finished: number, next: number): string | undefined {
    return steps.chancy[finished] === 1 && next !== NONE ? this.stepId(next) : undefined;
  }

  private operatorId(operator: number): string | undefined {
    return this.plant.catalogue.model.operators[operator]?.id;
  }
}
