/** The plant's tables: everything that is read or written for each event. */
import { floats, ints } from '../kernel/tables.js';

/** Stands for an unlimited count, and stays a small integer when added to. */
export const UNLIMITED = 1 << 28;

/** Why a machine starts no work, or an operator does none. Each is more than any count of jobs. */
export const FULL = 1 << 23;
export const OFF_SHIFT = 1 << 24;
export const PLANNED_STOP = 1 << 25;
export const DOWN = 1 << 26;

/** In place of a step's delay: AGVs bring its jobs. */
export const HAULED = -2;

export const RANKED = 1;
export const IN_LANES = 2;

export const machines = {
  servers: ints(),
  firstServer: ints(),
  queueLimit: ints(),
  batchSize: ints(),
  /** Whether its queue is more than a line: `RANKED` by a rule, or `IN_LANES`. */
  ruled: ints(),
  /** 1 when it has setups, batches or an operator, or finishes its work after a shift's end. */
  equipped: ints(),
  /** 1 when it never chooses before the instant is complete: it forms batches, begins pulled products, or feeds a haul. */
  patient: ints(),
  /** The stops that also pause the work under way. */
  haltedBy: ints(),
  /** The skill that it needs, or `NONE`; and 1 if it does so for work as well as for setups. */
  skill: ints(),
  attended: ints(),

  /** On their way here, waiting, in service or blocked here; and the first of those alone. */
  jobs: ints(),
  inbound: ints(),
  /** The stops in force. Added to `jobs`, they make it a later choice, and a failure the last. */
  stopped: ints(),
  /** The top of its stack of free servers. */
  idle: ints(),
  /** Servers that are working, that are paused, and that hold finished jobs. */
  busy: ints(),
  paused: ints(),
  blocked: ints(),
  /** Its failure event holds while no more than this many servers are busy. */
  armedFor: ints(),
  /** The value of `worked` at which it fails next. */
  failsAtWork: floats(),
  /** Jobs elsewhere that are waiting for room here. */
  awaited: ints(),
  /** The job for which it wants an operator, or `NONE`. */
  wantsFor: ints(),
  /** 1 while it is on the plant's stack of machines with a choice to make, and the next on that stack. */
  awake: ints(),
  nextAwake: ints(),
  /** Which of its saturated products goes next. */
  saturatedTurn: ints(),

  longestQueue: ints(),
  /** Working time over all its servers, leaving out what each has done since its `workingSince`. */
  worked: floats(),
  /** The part of that spent on setups. */
  setupTime: floats(),
  /** The part of that in which its robot was on its way. */
  travelTime: floats(),
};

/** A server's row is its slot in the event list, so the rows before the plant's `firstServer` are unused. */
export const servers = {
  machine: ints(),
  /** Its job, or the first of its batch. */
  job: ints(),
  nextIdle: ints(),
  workingSince: floats(),
  /** What its job still needs while it is paused, and otherwise `NONE`. */
  workLeft: floats(),
  /** The finished jobs that cannot leave it. */
  holding: ints(),
  /** The family that it is set up for, or is being set up for; `NONE` if that is not known. */
  family: ints(),
  settingUp: ints(),
  operator: ints(),
};

export const operators = {
  /** Why they are not at work: 0 when they are. */
  away: ints(),
  /** The server that they are tending, or `NONE`. */
  server: ints(),
  workingSince: floats(),
  worked: floats(),
  /** For a robot on a rail, where it last worked. */
  x: floats(),
};

/** The steps of all routes. */
export const steps = {
  /**
   * Its operations are the rows from the first up to the end, in the order of the model's machines.
   * A wait has one row, with no machine, and that is both its first and its end.
   */
  firstOperation: ints(),
  endOperation: ints(),
  next: ints(),
  family: ints(),
  /** 1 when all its machines have endless queues. */
  endless: ints(),
  /** 1 when they also have as many servers each, so that job counts alone choose one. */
  plain: ints(),
  /** 1 when what follows it is a matter of chance: scrap, a turn or an optional step. Or when it is a chore, or fills a tray. */
  chancy: ints(),
  /** The chances that a job needs it, and that it ruins a piece. */
  chance: floats(),
  scrap: floats(),
  /** Its rows of `turns`, from the first up to the end. */
  firstTurn: ints(),
  endTurn: ints(),
  product: ints(),
  /** The row of `durations` for its transport, or for a wait its operation; `HAULED`; or `NONE`. */
  delay: ints(),
  /** The queue of jobs that are waiting for room at its machines. Steps on the same machines share one. */
  held: ints(),
  /** Where in a job's random stream this step's draws begin. */
  streamOffset: ints(),
};

/** Rework and branches. */
export const turns = {
  /** A step, or `NONE` to leave the shop. */
  to: ints(),
  /** The chance of this or an earlier turn of its step. */
  upTo: floats(),
};

/** One step on one machine. */
export const operations = {
  machine: ints(),
  step: ints(),
  /** The queue that its jobs wait in: the machine's own, or one of several that the machine chooses among. */
  lane: ints(),
  /** The rank of a job of the usual size, if the machine's rule goes by the operation alone; NaN for its due date. */
  rank: floats(),
  /** How often an equipped machine has finished it. */
  done: ints(),
};

/** The law of each operation's duration, on the operation's row. After those come transports, the gaps between arrivals, and setups. */
export const durations = {
  family: ints(),
  mean: floats(),
  centre: floats(),
  sd: floats(),
};

/** A row for each product. */
export const products = {
  firstStep: ints(),
  priority: floats(),
  quantity: ints(),
  dueAfter: floats(),
  /** 1 when its jobs need raw stock, or may skip their first step. */
  gated: ints(),
  /** The row of `durations` for the gap between its arrivals. */
  gap: ints(),
  /** Its stream gives those gaps, and the key of each new job's own stream. */
  streamKey: ints(),
  streamPosition: ints(),
};

/** A machine's queue has the machine's row. `Layout` numbers the other queues. */
export const queues = {
  length: ints(),
  /** The line of jobs that have neither a priority nor a rank. */
  head: ints(),
  tail: ints(),
  /** The root of the heap of the others. */
  ranked: ints(),
};

export const PART_DONE = 1;
export const ODD_QUANTITY = 2;

/** The jobs in the shop. A finished job's row is reused. */
export const jobs = {
  /** Its position in the starting state, or `NONE` if the simulation released it. */
  known: ints(),
  /** The order that it is for, or `NONE`. */
  order: ints(),
  /** The step that it is on, or is waiting to enter. */
  step: ints(),
  /** That step on the machine that it last joined. */
  operation: ints(),
  /** The server that it is blocking. */
  blocking: ints(),
  /** The next job in its batch. */
  mate: ints(),
  quantity: ints(),
  /** Why the table's durations do not hold for it: `PART_DONE` and `ODD_QUANTITY`. */
  unusual: ints(),
  /** Every duration of the job comes from this stream, so it gets the same ones in every scenario. */
  streamKey: ints(),

  /** The next in its line, its next sibling in a heap, or the next spare row. */
  next: ints(),
  /** Its queue, at a machine that has several. */
  lane: ints(),
  /** Its first child in a heap. */
  child: ints(),
  priority: floats(),
  /** Its place by the machine's dispatch rule; lower goes first. */
  rank: floats(),
  /** Counts up as jobs are ranked or held; the lower has waited longer. */
  ticket: floats(),

  released: floats(),
  /** When it joined its current queue, or was held back from the next. */
  joined: floats(),
  /** Time spent in queues, blocked, outside a full queue, or short of raw stock. */
  waited: floats(),

  /** The rows used in this run, and the first of those that finished jobs have left. */
  rows: 0,
  spare: 0,
};
