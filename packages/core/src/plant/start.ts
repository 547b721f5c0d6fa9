/** A state in the plant's terms: positions for ids, and time units from `at` for instants. */
import { catalogueOf } from '../model/catalogue.js';
import { flowOf } from '../model/flow.js';
import { travelTime } from '../model/lines/rail.js';
import { stepIndex } from '../model/route.js';
import type { Model, ProductSpec } from '../model/schema.js';
import { MILLISECONDS } from '../model/time.js';
import {
  entryOf,
  familiesOn,
  isAtWork,
  type AgvState,
  type JobState,
  type JobStatus,
  type State,
} from '../twin/state.js';
import { workedOn } from '../twin/worked.js';

/** How long an operator stays away when the state does not say. */
const USUAL_ABSENCE = 12 * MILLISECONDS.h;

export interface StartJob {
  id: string;
  product: number;
  step: number;
  /** For a blocked job, the step that it waits to enter. For any other, `step`. */
  next: number;
  /** Whether it may yet skip `step`. */
  tentative: boolean;
  machine: string | undefined;
  status: JobStatus;
  setupFrom: string | undefined;
  operator: string | undefined;
  agv: string | undefined;
  /** Its position among the model's orders, or -1. */
  order: number;
  paused: boolean;
  since: number;
  worked: number;
  /** In a setup by a robot: its time still to travel. `worked` then leaves out what it has travelled. */
  travel: number;
  released: number;
  /** Infinity for a job with no due date. */
  due: number;
  priority: number;
  quantity: number;
}

export interface StartMachine {
  /** Absent while it is up. */
  downFor?: number;
  /** Whether it is down with no repair time in the model. */
  staysDown: boolean;
  /** Whether it has fallen silent, and whether its jobs are only inferred. */
  isStale: boolean;
  isInferred: boolean;
  workedSinceRepair: number;
  setUpFor: string[];
}

export interface StartOrder {
  released: number;
  due: number;
  /** Its jobs that are still to be released, and those that are still to leave the shop. */
  unreleased: number;
  open: number;
}

export type StartAgv = Omit<AgvState, 'since'> & { since: number };

export interface Start {
  /** In milliseconds since 1970. */
  at: number;
  jobs: StartJob[];
  machines: StartMachine[];
  /** For each product, the time since its last release; 0 when that is not known. */
  sinceRelease: number[];
  /** For each operator, when an absence ends, in milliseconds since 1970; `at` or earlier with none. */
  absentUntil: number[];
  materials: { stock: number; sinceResupply: number }[];
  /** For each operator on a rail, where it last worked; and for each product that is a tray, the pieces on it. */
  robotsAt: number[];
  inTrays: number[];
  orders: StartOrder[];
  agvs: StartAgv[];
}

export function startOf(model: Model, state: State | undefined): Start {
  const at = state ? Date.parse(state.at) : 0;
  const timeOf = (instant: string | undefined, otherwise: number): number =>
    instant === undefined ? otherwise : (Date.parse(instant) - at) / MILLISECONDS[model.timeUnit];
  const { products, machines, operators } = catalogueOf(model);
  const productIndex = new Map(model.products.map(({ id }, p) => [id, p]));
  const orderIndex = new Map<string | undefined, number>(model.orders.map(({ id }, o) => [id, o]));
  const placeOfRobot = ({ id, rail }: Model['operators'][number]): number =>
    entryOf(state?.robots, id)?.x ?? rail?.x ?? 0;

  const jobs = state?.jobs.map((given): StartJob => {
    const product = products.get(given.product)!;
    const job = hasBegunToWait(given, product) ? { ...given, status: 'away' as const } : given;
    const worked = workedOn(job, state, model);
    const since = timeOf(job.status === 'planned' ? job.released : job.since, isAtWork(job) ? -worked : 0);
    const robot = job.status === 'setup' ? operators.get(job.operator!) : undefined;
    const travel = robot ? travelTime(robot, placeOfRobot(robot), machines.get(job.machine!)!) : 0;
    return {
      id: job.id,
      product: productIndex.get(job.product)!,
      ...placeOf(job, product),
      setupFrom:
        job.setupFrom ??
        (job.status === 'setup' ? familiesOn(entryOf(state.machines, job.machine))[0] : undefined),
      operator: job.operator,
      agv: job.agv,
      order: orderIndex.get(job.order) ?? -1,
      paused: job.paused === true,
      since,
      worked: Math.max(0, worked - travel),
      travel: Math.max(0, travel - worked),
      released: timeOf(job.released, since),
      due: timeOf(job.due, Infinity),
      priority: job.priority ?? product.priority,
      quantity: job.quantity ?? product.quantity,
    };
  });
  const orders = model.orders.map(({ id, quantity, released, due }): StartOrder => {
    const unreleased = Math.max(0, quantity - (entryOf(state?.orders, id)?.begun ?? 0));
    return { released: timeOf(released, 0), due: timeOf(due, Infinity), unreleased, open: unreleased };
  });
  for (const { order } of jobs ?? []) if (order >= 0) orders[order].open++;
  return {
    at,
    orders,
    agvs: model.agvs.map(({ id, start }) => {
      const given = entryOf(state?.agvs, id);
      return { status: 'standing', waypoint: start, ...given, since: timeOf(given?.since, 0) };
    }),
    jobs: jobs ?? [],
    machines: model.machines.map(({ id, failures }) => {
      const given = entryOf(state?.machines, id);
      const down = given?.status === 'down';
      return {
        downFor: down ? -timeOf(given.since, 0) : undefined,
        staysDown: down && !failures,
        isStale: given?.staleSince !== undefined,
        isInferred: given?.activity !== undefined,
        workedSinceRepair: given?.workedSinceRepair ?? 0,
        setUpFor: familiesOn(given),
      };
    }),
    sinceRelease: model.products.map(({ id }) => -timeOf(entryOf(state?.products, id)?.lastReleased, 0)),
    absentUntil: model.operators.map(({ id }) => {
      const { status, until } = entryOf(state?.operators, id) ?? {};
      return status !== 'absent' ? at : until ? Date.parse(until) : at + USUAL_ABSENCE;
    }),
    robotsAt: model.operators.map(placeOfRobot),
    inTrays: model.products.map(({ id }) => entryOf(state?.trays, id)?.filled ?? 0),
    materials: model.materials.map(({ id, stock }) => {
      const given = entryOf(state?.materials, id);
      return { stock: given?.stock ?? stock, sinceResupply: -timeOf(given?.lastResupplied, 0) };
    }),
  };
}

/** A wait has no queue, so it began when the job reached it, whether or not the feed said so. */
function hasBegunToWait({ status, step, tentative }: JobState, product: ProductSpec): boolean {
  return status === 'queued' && !tentative && product.route[stepIndex(product, step)].wait !== undefined;
}

function placeOf(
  job: JobState,
  product: ProductSpec,
): Pick<StartJob, 'step' | 'next' | 'tentative' | 'machine' | 'status'> {
  const { status, machine } = job;
  const step = Math.max(0, stepIndex(product, job.step));
  if (status !== 'blocked') {
    const tentative =
      status === 'planned' || (status === 'queued' && machine === undefined && job.tentative === true);
    return { step, next: step, tentative, machine, status };
  }
  const next = job.next === undefined ? flowOf(product).blockedAfter(step) : stepIndex(product, job.next);
  // A wait always has room.
  if (product.route[next].wait !== undefined)
    return { step: next, next, tentative: false, machine: undefined, status: 'queued' };
  return { step, next, tentative: false, machine, status };
}
