/**
 * Simulates the most promising allocations first, and never one whose bound cannot beat the record. If none is left,
 * the record is the best there is.
 */
import { greatest, max } from 'd3-array';
import type { Allocation } from '../model/lines/schema.js';
import { inSlices, type Sliced } from '../work/slices.js';
import { boundOf, ceilingOf } from './bound.js';
import { guessOf } from './guess.js';
import { allAllocations, countAllocations, keyOf, neighboursOf, perturbed } from './runs.js';
import type { Shape } from './shape.js';
import type { Trials } from './trials.js';

/** With more allocations than this, only those near good ones are looked at. */
const MOST_LISTED = 60_000;
/** Allocations that are simulated side by side. It is fixed, so that the answer does not depend on the workers. */
const ROUND = 4;
/** The guesses that a large line's search may make before it simulates anything. */
const FIRST_GUESSES = 60_000;
const QUICK_GUESSES = 1000;

interface Candidate {
  allocation: Allocation;
  bound: number;
  guess: number;
  /** The output that it is hoped to have. */
  promise: number;
}

/** Whether a search can look at every allocation, and so prove its answer. */
export function isListable(shape: Shape): boolean {
  return countAllocations(shape) <= MOST_LISTED;
}

/** Returns the most that any allocation which it did not simulate could make, if that is above the trials' `toBeat`. */
export async function autoSearch(
  trials: Trials,
  shape: Shape,
  start: Allocation,
  random: () => number,
  signal: AbortSignal | undefined,
  isQuick = false,
): Promise<number> {
  const isListed = !isQuick && isListable(shape);
  const ceiling = ceilingOf(shape);
  const pool = new Pool(shape, trials);
  await trials.run([start]);
  const first = isListed
    ? allAllocations(shape)
    : await inSlices(peaksFrom(shape, start, random, isQuick ? QUICK_GUESSES : FIRST_GUESSES), signal);
  await inSlices(pool.add(first, 1), signal);
  const unsimulated = (): number => (isListed ? (max(pool.open(), ({ bound }) => bound) ?? 0) : ceiling);
  while (!trials.isOver && trials.toBeat < ceiling) {
    trials.bound = Math.min(ceiling, unsimulated());
    const round = pool.take(ROUND);
    if (round.length === 0) break;
    const results = await trials.run(round.map(({ allocation }) => allocation));
    // A neighbour is likely to beat or miss its guess by as much.
    for (const [r, { allocation, output }] of isListed ? [] : results.entries())
      await inSlices(pool.add(neighboursOf(allocation), output.mean / round[r].guess), signal);
  }
  return Math.min(ceiling, unsimulated());
}

class Pool {
  private readonly candidates = new Map<string, Candidate>();

  constructor(
    private readonly shape: Shape,
    private readonly trials: Trials,
  ) {}

  *add(allocations: readonly Allocation[], correction: number): Sliced<void> {
    for (const [a, allocation] of allocations.entries()) {
      if (a % 64 === 63) yield;
      const key = keyOf(allocation);
      const bound = this.candidates.has(key) ? 0 : boundOf(this.shape, allocation);
      if (bound <= this.trials.toBeat) continue;
      const guess = Math.min(guessOf(this.shape, allocation), bound);
      this.candidates.set(key, { allocation, bound, guess, promise: Math.min(correction * guess, bound) });
    }
  }

  /** Those that could still beat the record. */
  open(): Candidate[] {
    const { candidates, trials } = this;
    for (const [key, { bound }] of candidates)
      if (bound <= trials.toBeat || trials.all.has(key)) candidates.delete(key);
    return [...candidates.values()];
  }

  take(count: number): Candidate[] {
    const open = new Set(this.open());
    return Array.from({ length: Math.min(count, open.size) }, () => {
      const next = greatest(open, ({ promise }) => promise)!;
      open.delete(next);
      return next;
    });
  }
}

/** Climbs the guess to a peak, again and again, each time from a jump away from the highest so far. */
function* peaksFrom(
  shape: Shape,
  start: Allocation,
  random: () => number,
  most: number,
): Sliced<Allocation[]> {
  const peaks: { allocation: Allocation; guess: number }[] = [];
  for (let guesses = 0, from = start; guesses < most; guesses++) {
    let peak = { allocation: from, guess: guessOf(shape, from) };
    for (let before; before !== peak && guesses < most;) {
      before = peak;
      for (const allocation of neighboursOf(before.allocation)) {
        const guess = guessOf(shape, allocation);
        if (guess > peak.guess) peak = { allocation, guess };
        if (++guesses % 64 === 0) yield;
      }
    }
    peaks.push(peak);
    const { processes, robots } = greatest(peaks, ({ guess }) => guess)!.allocation;
    const jump = (runs: number[], times: number): number[] =>
      times > 0 ? jump(perturbed(runs, random) ?? runs, times - 1) : runs;
    from = { processes: jump(processes, Math.floor(2 * random())), robots: jump(robots, 3) };
  }
  return peaks.map(({ allocation }) => allocation);
}
