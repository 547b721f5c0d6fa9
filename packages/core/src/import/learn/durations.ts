/**
 * How long each product's step takes on each machine. With few observations the mean leans on the same activity on
 * that machine, then on the activity anywhere, and the spread is widened by the doubt that remains.
 */
import { greatest, group, least, mean, sum } from 'd3-array';
import { chooseDuration } from '../../fitting/choose.js';
import type { Duration } from '../../model/duration-schema.js';
import { ln } from '../../random/maths.js';
import type { Kind, Sample, Stage } from './stages.js';
import type { Station } from './station.js';

/** With this many finished operations, a step is fitted on its own. */
const PLENTY = 30;
/** The weights, in operations, that a wider pool may be given. */
const WEIGHTS = [0.03, 0.1, 0.3, 1, 3, 10, 30];
/** The weight of a wider pool's spread. Spreads differ less than means do, and are harder to see. */
const SPREAD_WEIGHT = 5;
/** A product that has not had a step yet is given the machines that do at least this share of it. */
const USUAL_MACHINE = 0.05;

/** Some operations: how many, their total time, and their squared relative errors about their own cells' means. */
interface Pool {
  count: number;
  total: number;
  squares: number;
  freedom: number;
}

interface Cell extends Pool {
  activity: string;
  station: Station;
  sample: Sample;
}

/** Times are in milliseconds. */
export class Durations {
  private readonly cells = new Map<Sample, Cell>();
  private readonly activities = new Map<string, Pool & { stations: Map<Station, Pool> }>();
  private readonly shop: Pool;
  private readonly weight: number;

  constructor(kinds: readonly Kind[]) {
    for (const { activity, stages } of kinds)
      for (const { work } of stages)
        for (const [station, sample] of work)
          this.cells.set(sample, { ...poolOf(sample), activity: activity!, station, sample });
    const cells = [...this.cells.values()];
    this.shop = merged(cells);
    for (const [activity, some] of group(cells, ({ activity }) => activity)) {
      const stations = new Map(
        [...group(some, ({ station }) => station)].map(([station, here]) => [station, merged(here)]),
      );
      this.activities.set(activity, { ...merged(some), stations });
    }
    const judges = cells.filter(({ count, total }) => count > 0 && count < PLENTY && total > 0);
    this.weight = least(WEIGHTS, (weight) => sum(judges, (cell) => this.surprise(cell, weight)))!;
  }

  stationsFor({ activity }: Kind, stage: Stage | undefined): Station[] {
    if (stage) return [...stage.work.keys()];
    const { count, stations } = this.activities.get(activity!)!;
    const usual = [...stations].filter(([, pool]) => pool.count >= USUAL_MACHINE * count);
    return (usual.length > 0 ? usual : [greatest(stations, ([, pool]) => pool.count)!]).map(
      ([station]) => station,
    );
  }

  of({ activity }: Kind, stage: Stage | undefined, station: Station): Duration {
    const cell = this.cells.get(stage?.work.get(station) as Sample);
    if (cell && cell.sample.ended.length >= PLENTY)
      return chooseDuration(cell.sample.ended, cell.sample.open);
    const { count = 0, total = 0, squares = 0, freedom = 0 } = cell ?? {};
    const average = (total + this.weight * this.othersMean(activity!, station, cell)) / (count + this.weight);
    const usual = spreadOf(this.activities.get(activity!)!, spreadOf(this.shop, 0.5, 0.2), SPREAD_WEIGHT);
    const spread = spreadOf({ count, total, squares, freedom }, usual, SPREAD_WEIGHT);
    const widened = spread + (spread * (1 + spread)) / (count + Math.max(this.weight, 0.3));
    if (!(average > 0) || widened < 1e-4) return average || 0;
    const shape = Math.max(1 / widened, 0.1);
    return { type: 'gamma', shape, scale: average / shape };
  }

  /** The mean that the other cells suggest. With none, the cell's own. */
  private othersMean(activity: string, station: Station, own: Pool | undefined): number {
    const pool = this.activities.get(activity)!;
    const [count, total] = [own?.count ?? 0, own?.total ?? 0];
    const here = pool.stations.get(station)!;
    const anywhere = pool.count > count ? (pool.total - total) / (pool.count - count) : total / count;
    const usual = anywhere >= 0 ? anywhere : this.shop.total / this.shop.count;
    return (here.total - total + usual) / (here.count - count + 1);
  }

  /** How badly each of a cell's times is foretold from the rest, by the gamma deviance. */
  private surprise(cell: Cell, weight: number): number {
    const others = this.othersMean(cell.activity, cell.station, cell);
    return sum(cell.sample.ended, (time) => {
      const guess = (cell.total - time + weight * others) / (cell.count - 1 + weight);
      return guess > 0 ? time / guess + ln(guess) : 0;
    });
  }
}

/** Open work counts as the mean of the times that were longer, or as half as long again. */
function poolOf({ ended, open }: Sample): Pool {
  const guesses = open
    .slice(0, ended.length < PLENTY ? undefined : 0)
    .map((time) => mean(ended.filter((other) => other > time)) ?? 1.5 * time);
  const [count, total] = [ended.length + guesses.length, sum(ended) + sum(guesses)];
  const average = sum(ended) / ended.length;
  const squares = average > 0 ? sum(ended, (time) => (time / average - 1) ** 2) : 0;
  return { count, total, squares, freedom: Math.max(0, ended.length - 1) };
}

function merged(pools: readonly Pool[]): Pool {
  const [count, total, squares, freedom] = (['count', 'total', 'squares', 'freedom'] as const).map((key) =>
    sum(pools, (pool) => pool[key]),
  );
  return { count, total, squares, freedom };
}

/** The variance as a share of the squared mean. */
function spreadOf({ squares, freedom }: Pool, usual: number, weight: number): number {
  return (squares + weight * usual) / (freedom + weight);
}
