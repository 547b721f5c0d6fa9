import { purposeOf, Stream } from '../random/stream.js';
import type { Settings } from './options.js';
import type { Stages } from './trials.js';

/** The runs of each candidate in a search. */
const SCREENING = 3;
/** How many of the best are then told apart on more runs. */
export const FINALISTS = 8;

/** Makes a way to simulate for each stage, from its seed and its number of runs. */
export function stagesOf<Run>(
  { seed, replications }: Pick<Settings, 'seed' | 'replications'>,
  make: (seed: number, replications: number) => Run,
): Stages<Run> {
  const fresh = (stage: number): Run =>
    make(new Stream().open(seed, stage, purposeOf('confirming')).word(), replications);
  return { screen: make(seed, SCREENING), race: fresh(1), confirm: fresh(2) };
}
