/**
 * Nothing in a log says that a job is complete. One whose record ends after a step has either left, or is in a
 * wait, or is in a queue. Each is weighed by how well it explains the silence since, and how often jobs leave at
 * that stage is estimated in turn from those weights.
 */
import { greatest, max, min, sum } from 'd3-array';
import { distributionOf } from '../../model/duration.js';
import type { Kind, Stage, Trail } from './stages.js';
import type { Station } from './station.js';
import type { Turns } from './turns.js';
import type { Waits } from './waits.js';

/** The chance that a job is still there although its machine has stood free: held, or passed over. */
const OVERLOOKED = 0.001;
const ROUNDS = 3;
const STEPS = 20;

export interface Whereabouts {
  /** The chance that it is still in the shop. */
  open: number;
  /** The likelihoods of its silence if it has not left: in the wait, and in all. */
  waiting: number;
  silence: number;
  /** The step that it is most likely queued for; undefined if it is more likely in the wait. */
  queuedFor: Kind | undefined;
}

export class Endings {
  readonly whereabouts = new Map<Trail, Whereabouts>();
  private readonly leaving = new Map<Stage | Kind, number>();

  constructor(
    kinds: readonly Kind[],
    private readonly turns: Turns,
    private readonly waits: Waits,
    private readonly stationsFor: (kind: Kind, product: Stage['product']) => Station[],
    private readonly at: number,
  ) {
    const longest = new Map(kinds.map((kind) => [kind, max(kind.stages, ({ mostWaits }) => max(mostWaits))]));
    for (let round = 0; round < ROUNDS; round++) {
      waits.fit((trail) => {
        const place = this.whereabouts.get(trail);
        return place ? (place.open * place.waiting) / place.silence : 0;
      });
      for (const kind of kinds) {
        const stages = kind.stages.filter((stage) => round === 0 || waits.after(kind, stage) !== undefined);
        for (const stage of stages) this.weigh(stage, longest.get(kind) ?? Infinity);
        if (stages.length > 0) this.balance(kind);
      }
    }
  }

  /** The chance that a job leaves the shop after a step. */
  leavingAfter(kind: Kind, stage: Stage | undefined): number {
    return this.leaving.get(stage ?? kind)!;
  }

  private weigh(stage: Stage, longestWait: number): void {
    const { at } = this;
    const wait = this.waits.after(stage.kind, stage);
    const law = wait === undefined ? undefined : distributionOf(wait);
    const outlasts = (time: number): number => (time <= 0 ? 1 : (law?.survival(time) ?? 0));
    const ways = [...this.turns.from(stage.kind, stage)].map(([kind, chance]) => ({
      kind,
      chance,
      stations: this.stationsFor(kind, stage.product),
    }));
    for (const trail of stage.last) {
      if (trail.row >= 0) continue;
      const silent = at - trail.since;
      const waiting = law ? outlasts(silent) : 0;
      // It may have joined any of the step's machines, so only the one that has been busy longest rules it out.
      const queued = ways.map(({ chance, stations }) => {
        const lastChance = (station: Station): number =>
          station.hasPassed(trail.since) ? at : station.lastChance(trail.since, at);
        const passedOver = min(stations, lastChance)! - trail.since;
        return chance * (outlasts(passedOver) - waiting + (silent <= 10 * longestWait ? OVERLOOKED : 1e-9));
      });
      const likeliest = greatest(ways.keys(), (way) => queued[way]);
      const queuedFor =
        law && waiting + OVERLOOKED >= sum(queued) ? undefined : (ways[likeliest ?? 0]?.kind ?? stage.kind);
      this.whereabouts.set(trail, { open: 0, waiting, silence: waiting + sum(queued) || 1e-9, queuedFor });
    }
  }

  /** Expectation and maximisation, for one kind of step in all its products. */
  private balance(kind: Kind): void {
    const { weight } = this.turns;
    const places = kind.stages.map(({ last }) => last.flatMap((trail) => this.whereabouts.get(trail) ?? []));
    const totals = kind.stages.map(({ next }, s) => sum(next.values()) + places[s].length);
    const goesOn = kind.stages.some(({ next }) => next.size > 0);
    let chances = places.map((): number => (kind.activity === undefined ? 0 : goesOn ? 0.5 : 1));
    for (let step = 0; step < STEPS; step++) {
      const left = places.map((some, s) =>
        sum(some, (place) => {
          const staying = (1 - chances[s]) * place.silence;
          return 1 - (place.open = staying / (staying + chances[s]));
        }),
      );
      const pooled = goesOn ? sum(left) / sum(totals) : 1;
      chances = left.map((count, s) => (count + weight * pooled) / (totals[s] + weight));
      this.leaving.set(kind, pooled);
    }
    kind.stages.forEach((stage, s) => this.leaving.set(stage, chances[s]));
  }
}
