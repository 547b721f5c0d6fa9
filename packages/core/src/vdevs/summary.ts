/** A forecast of a VDEVS model, from the rows of its replications. */
import { refuse } from '../model/input-error.js';
import { LIMITS } from '../model/limits.js';
import { count } from '../model/wording.js';
import { estimate, type Estimate } from '../stats/estimate.js';
import type { Sliced } from '../work/slices.js';

export interface BlockForecast {
  /** Over the horizon. */
  utilization: Estimate;
  completed: Estimate;
  /** Its numbers and times, at the end. */
  variables: Record<string, Estimate>;
}

export interface VdevsForecast {
  /** In seconds: when it starts, and how far it looks ahead. */
  time: number;
  horizon: number;
  replications: number;
  seed: number;
  blocks: Record<string, BlockForecast>;
}

/** Each block's path and numeric variables. A row has two figures for each block, and then one for each of those. */
export type Figures = [path: string, variables: string[]][];

export function widthOf(figures: Figures, replications: number): number {
  const width = figures.reduce((sum, [, variables]) => sum + 2 + variables.length, 0);
  if (width * replications > LIMITS.samples)
    refuse(
      'options',
      '',
      `${count(width * replications)} samples are past the limit of ${count(LIMITS.samples)}. Use fewer replications.`,
    );
  return width;
}

export function* summarise(
  figures: Figures,
  rows: Float64Array,
  replications: number,
): Sliced<VdevsForecast['blocks']> {
  const width = rows.length / replications;
  const values = new Float64Array(replications);
  let column = 0;
  const next = (): Estimate => {
    for (let r = 0; r < replications; r++) values[r] = rows[r * width + column];
    column++;
    return estimate(values)!;
  };
  const blocks: [string, BlockForecast][] = [];
  for (const [path, names] of figures) {
    blocks.push([
      path,
      {
        utilization: next(),
        completed: next(),
        variables: Object.fromEntries(names.map((name) => [name, next()])),
      },
    ]);
    yield;
  }
  return Object.fromEntries(blocks);
}
