/** The waits after a step that no machine's queue explains: carrying, cooling, outside work, paperwork. */
import { bisectLeft, bisectRight, max, mean, range, sum } from 'd3-array';
import { chooseDuration } from '../../fitting/choose.js';
import type { Duration } from '../../model/duration-schema.js';
import { spreadOver } from './sorting.js';
import type { Kind, Stage, Trail } from './stages.js';

/** There is a wait if this share of the jobs that could have started at once did not. */
const HELD_BACK = 0.15;
/** A product has a wait of its own once so many of its jobs have gone on from the stage. */
const PLENTY = 30;
/** With fewer than that in all products, this many waits of the whole shop are mixed in. */
const BORROWED = 8;

type Owner = Stage | Kind;

/** Times are in milliseconds. */
export class Waits {
  /** In order. Only owners that have a wait are here. */
  private readonly samples = new Map<Owner, Float64Array>();
  private readonly laws = new Map<Owner, Duration>();
  private readonly borrowed: number[];

  constructor(
    kinds: readonly Kind[],
    private readonly at: number,
  ) {
    const owners = new Set(
      kinds.flatMap((kind) => [kind, ...kind.stages.map((stage) => ownerOf(kind, stage))]),
    );
    const usual = heldShare(
      kinds.flatMap(({ stages }) => stages),
      0,
    );
    for (const owner of owners) {
      const stages = stagesOf(owner);
      if (stages.some(({ leastWaits }) => leastWaits.some(Boolean)) && heldShare(stages, usual) > HELD_BACK)
        this.samples.set(owner, likelyWaits(stages));
    }
    const all = Float64Array.from(kinds.flatMap((kind) => [...(this.samples.get(kind) ?? [])])).sort();
    this.borrowed = range(all.length > 0 ? BORROWED : 0).map(
      (i) => all[Math.floor((all.length * (i + 0.5)) / BORROWED)],
    );
  }

  after(kind: Kind, stage: Stage | undefined): Duration | undefined {
    return this.laws.get(ownerOf(kind, stage));
  }

  /** `waiting` is the chance that a job is still in the wait, whose time so far is then censored data. */
  fit(waiting: (trail: Trail) => number): void {
    for (const [owner, sample] of this.samples) {
      const censored: number[] = [];
      let weight = 0.5;
      for (const { last } of stagesOf(owner)) {
        for (const trail of last) {
          if ((weight += waiting(trail)) < 1) continue;
          censored.push(this.at - trail.since);
          weight--;
        }
      }
      this.laws.set(
        owner,
        lawOf(sample.length < PLENTY ? [...sample, ...this.borrowed] : [...sample], censored),
      );
    }
  }
}

/** Long waits get a smooth tail: a job that has outwaited all on record must still have some way to go. */
function lawOf(waits: number[], censored: number[]): Duration {
  const usual = mean(waits)!;
  if (max(waits)! <= 3 * usual) return chooseDuration(waits, censored);
  return chooseDuration(
    waits.map((wait) => Math.max(wait, usual / 100)),
    censored,
    true,
  );
}

function ownerOf(kind: Kind, stage: Stage | undefined): Owner {
  return stage && kind.stages.length > 1 && stage.leastWaits.length >= PLENTY ? stage : kind;
}

function stagesOf(owner: Owner): Stage[] {
  return 'stages' in owner ? owner.stages : [owner];
}

/** Of the jobs whose machine was free, the share that did not start at once. With few, it leans to the `usual`. */
function heldShare(stages: Stage[], usual: number): number {
  const held = sum(stages, ({ leastWaits }) => sum(leastWaits, (least) => +(least > 0)));
  return (held + 2 * usual) / (held + sum(stages, ({ prompt }) => prompt) + 2);
}

/** A wait that a queue hid the end of is given one of the exact waits that fit its bounds. */
function likelyWaits(stages: Stage[]): Float64Array {
  const least = stages.flatMap(({ leastWaits }) => leastWaits);
  const most = stages.flatMap(({ mostWaits }) => mostWaits);
  const exact = Float64Array.from(least.filter((wait, i) => wait === most[i])).sort();
  return Float64Array.from(least, (wait, i) => {
    if (wait === most[i]) return wait;
    const [first, end] = [bisectLeft(exact, wait), bisectRight(exact, most[i])];
    return first < end ? exact[first + spreadOver(end - first, i)] : wait;
  }).sort();
}
