import type { Allocation } from '../model/lines/schema.js';
import type { Estimate } from '../stats/estimate.js';
import { keyOf } from './runs.js';

/** An allocation that has been simulated. Loads are mean shares of the horizon. */
export interface Trial {
  allocation: Allocation;
  output: Estimate;
  loads: { processes: number[]; robots: number[]; head?: number; agvs?: number[] };
}

export type Simulate = (allocations: readonly Allocation[]) => Promise<Trial[]>;

/** The winner of a race has been lucky in it, so with random times each stage has numbers of its own. */
export type Stages<Run = Simulate> = Record<'screen' | 'race' | 'confirm', Run>;

/** What a search has simulated, and whether it may go on. */
export class Trials {
  readonly all = new Map<string, Trial>();
  /** Each new record, and how many allocations had been simulated by then. */
  readonly records: { evaluations: number; output: number }[] = [];
  best: Trial | undefined;
  /** The most that an allocation which is still to be simulated could make, as far as the search knows. */
  bound = Infinity;
  /** An output that is of no use, even as a record. */
  floor = -Infinity;

  constructor(
    private readonly simulate: Simulate,
    readonly budget: number,
    private readonly target: number,
    private readonly onProgress: () => void,
  ) {}

  get record(): number {
    return this.best?.output.mean ?? -Infinity;
  }

  get toBeat(): number {
    return Math.max(this.record, this.floor);
  }

  get isOver(): boolean {
    return this.all.size >= this.budget || this.record >= this.target;
  }

  has(allocation: Allocation): boolean {
    return this.all.has(keyOf(allocation));
  }

  /** Simulates those that are new, as far as the budget goes. */
  async run(allocations: readonly Allocation[]): Promise<Trial[]> {
    const fresh = new Map(allocations.filter((one) => !this.has(one)).map((one) => [keyOf(one), one]));
    const trials = await this.simulate([...fresh.values()].slice(0, this.budget - this.all.size));
    for (const trial of trials) {
      this.all.set(keyOf(trial.allocation), trial);
      if (trial.output.mean <= this.record) continue;
      this.best = trial;
      this.records.push({ evaluations: this.all.size, output: trial.output.mean });
    }
    this.onProgress();
    return trials;
  }
}

/** The share by which a bound is above an output. */
export function gapTo(bound: number, output: number): number {
  return Math.max(0, bound - output) / Math.max(1, output);
}
