import { group } from 'd3-array';
import { NONE } from '../kernel/tables.js';
import { Remainder } from '../random/remainder.js';
import { purposeOf } from '../random/stream.js';
import type { JobStatus } from '../twin/state.js';
import type { Layout } from './layout.js';
import { operationsOf } from './routing.js';
import type { Start } from './start.js';
import { machines, operations, products, steps } from './tables.js';
import { lawUnderWay } from './under-way.js';

/** A job of the starting state, with all that is the same in every replication worked out once. */
export interface KnownJob {
  readonly index: number;
  readonly status: JobStatus;
  readonly step: number;
  /** For a blocked job, the step that it waits to enter. For any other, `step`. */
  readonly next: number;
  readonly tentative: boolean;
  /** `NONE` while it has no machine. */
  readonly operation: number;
  readonly operator: number;
  readonly order: number;
  readonly paused: boolean;
  /** What remains of the setup, work, wait or journey that is under way. */
  readonly remainder: Remainder | null;
  /** By id, so that a job keeps its random numbers from one forecast to the next. */
  readonly purpose: number;
  /** Whether it needs a machine that is down with no repair in sight, so that no run need wait for it. */
  readonly stranded: boolean;
  /** Whether it is at such a machine, or on its way there. */
  readonly stuckHere: boolean;
  readonly since: number;
  readonly released: number;
  readonly due: number;
  readonly priority: number;
  readonly quantity: number;
}

export function knownJobs(layout: Layout): KnownJob[] {
  const { start, catalogue } = layout;
  const operatorRows = new Map(catalogue.model.operators.map(({ id }, row) => [id, row]));
  const deadEnds = deadEndsOf(layout);

  return start.jobs.map((job, index) => {
    const { status, order, tentative, paused, since, released, due, priority, quantity } = job;
    const step = products.firstStep[job.product] + job.step;
    const next = step - job.step + job.next;
    const atMachine = (row: number): boolean => layout.machines[operations.machine[row]].id === job.machine;
    let operation = (status === 'planned' ? undefined : operationsOf(step).find(atMachine)) ?? NONE;
    if (status === 'away') operation = steps.firstOperation[step];
    const stuckHere = status !== 'blocked' && operation !== NONE && staysDown(start, operation);
    const law = lawUnderWay(catalogue, job);
    return {
      index,
      status,
      step,
      next,
      tentative,
      operation,
      operator: operatorRows.get(job.operator ?? '') ?? NONE,
      order,
      paused,
      remainder: law ? new Remainder(law, job.worked) : null,
      purpose: purposeOf(`job ${job.id}`),
      stranded: deadEnds[next] || stuckHere,
      stuckHere,
      since,
      released,
      due,
      priority,
      quantity,
    };
  });
}

function staysDown(start: Start, operation: number): boolean {
  return start.machines[operations.machine[operation]]?.staysDown === true;
}

/** Whether a step must be done, and has no machines but those that stay down. */
export function isDeadEnd(start: Start, step: number): boolean {
  const options = operationsOf(step);
  return (
    steps.chance[step] === 1 &&
    options.length > 0 &&
    options.every((operation) => staysDown(start, operation))
  );
}

/** For each step, whether it or a later one is a dead end. */
function deadEndsOf({ start, steps: all }: Layout): boolean[] {
  const deadEnds: boolean[] = all.map(() => false);
  for (let step = all.length - 1; step >= 0; step--)
    deadEnds[step] =
      isDeadEnd(start, step) || (!all[step].spec.branches && deadEnds[steps.next[step]] === true);
  return deadEnds;
}

/**
 * Puts the jobs that are on servers into loads, with those in setup last, as the others say what their servers
 * are set up for. Jobs share a batch if they are alike and began together, or if there are too few servers
 * for them not to.
 */
export function loadsOf(onFloor: readonly KnownJob[]): KnownJob[][] {
  const onServers = ['processing', 'setup', 'blocked'].flatMap((status) =>
    onFloor.filter((job) => job.status === status),
  );
  const loads = [...group(onServers, ({ operation }) => operations.machine[operation])].flatMap(
    ([machine, here]) => {
      const size = machines.batchSize[machine];
      if (size === 1) return here.map((job) => [job]);
      const cut = (key: (job: KnownJob) => unknown): KnownJob[][] =>
        [...group(here, key).values()].flatMap((alike) =>
          Array.from({ length: Math.ceil(alike.length / size) }, (_, i) =>
            alike.slice(i * size, (i + 1) * size),
          ),
        );
      const kind = ({ status, operation }: KnownJob): string => `${status} ${operations.lane[operation]}`;
      const cuts = [
        cut((job) => `${kind(job)} ${job.since}`),
        cut(kind),
        cut(({ status }) => status === 'blocked'),
        cut(() => 0),
      ];
      return cuts.find(({ length }) => length <= machines.servers[machine])!;
    },
  );
  return loads.sort(([a], [b]) => +(a.status === 'setup') - +(b.status === 'setup'));
}
