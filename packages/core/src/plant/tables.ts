/** The plant's tables: everything that is read or written for each event. */
import { floats, ints } from '../kernel/tables.js';

/** Stands for an unlimited count, and stays a small integer when added to. */
export const UNLIMITED = 1 << 28;

export const machines = {
  servers: ints(),
  firstServer: ints(),
  queueLimit: ints(),
  /** 1 when a dispatch rule ranks its queue. */
  ruled: ints(),

  /** Waiting, in service or blocked here. */
  jobs: ints(),
  /** 0 while up, else `UNLIMITED`. Added to `jobs`, it makes a stopped machine the last choice. */
  down: ints(),
  /** The top of its stack of free servers. */
  idle: ints(),
  /** Servers whose job is in service, whether or not a failure has interrupted it. */
  busy: ints(),
  /** Its failure event holds while no more than this many servers are busy. */
  armedFor: ints(),
  /** The value of `worked` at which it fails next. */
  failsAtWork: floats(),
  /** Jobs elsewhere that are waiting for room here. */
  awaited: ints(),
  /** 1 while it is on the plant's stack of machines with a choice to make, and the next on that stack. */
  awake: ints(),
  nextAwake: ints(),
  /** Which of its saturated products goes next. */
  saturatedTurn: ints(),

  longestQueue: ints(),
  /** Working time over all its servers, leaving out what each has done since its `workingSince`. */
  worked: floats(),
};

/** A server's row is its slot in the event list, so the rows before the plant's `firstServer` are unused. */
export const servers = {
  machine: ints(),
  job: ints(),
  nextIdle: ints(),
  workingSince: floats(),
  /** What its job still needs, while the machine is down. */
  workLeft: floats(),
};

/** The steps of all routes. */
export const steps = {
  /** Its operations are the rows from the first up to the end, in the order of the model's machines. */
  firstOperation: ints(),
  endOperation: ints(),
  next: ints(),
  /** 1 when all its machines have endless queues. */
  endless: ints(),
  /** 1 when they also have as many servers each, so that job counts alone choose one. */
  plain: ints(),
  /** The queue of jobs that are waiting for room at its machines. Steps on the same machines share one. */
  held: ints(),
  /** Where in a job's random stream this step's draws begin. */
  streamOffset: ints(),
};

/** One step on one machine. */
export const operations = {
  machine: ints(),
  step: ints(),
};

/** The law of each operation's duration, on the operation's row. After those come the gaps between arrivals. */
export const durations = {
  family: ints(),
  centre: floats(),
  sd: floats(),
};

/** A row for each product. */
export const products = {
  firstStep: ints(),
  priority: floats(),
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

/** The jobs in the shop. A finished job's row is reused. */
export const jobs = {
  /** Its position in the starting state, or `NONE` if the simulation released it. */
  known: ints(),
  /** The step that it is on, or is waiting to enter. */
  step: ints(),
  /** That step on the machine that it last joined. */
  operation: ints(),
  /** The server that it is blocking. */
  blocking: ints(),
  /** Every duration of the job comes from this stream, so it gets the same ones in every scenario. */
  streamKey: ints(),

  /** The next in its line, its next sibling in a heap, or the next spare row. */
  next: ints(),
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
  /** Time spent in queues, blocked, or outside a full first queue. */
  waited: floats(),

  /** The rows used in this run, and the first of those that finished jobs have left. */
  rows: 0,
  spare: 0,
};
