/**
 * Finds the cheapest additions with which a line meets a target. It adds what gains the most for its cost until the
 * target is met, and then tries whatever is cheaper and that the bounds do not rule out, the cheapest first.
 */
import { greatest, sort } from 'd3-array';
import { withAllocation } from '../model/lines/allocation.js';
import { inSlices, type Sliced } from '../work/slices.js';
import { costOf, extended, likelyStepsFrom, NOTHING, stepsFrom, stretched, type Added } from './additions.js';
import { autoSearch, isListable } from './auto.js';
import { ceilingOf } from './bound.js';
import type { Settings } from './options.js';
import { Trials, type Stages, type Trial } from './trials.js';
import type { Layout, Workshop } from './workshop.js';

/** A line with additions, at the best allocation that was found for it. Its `line` and `agvs` are to put in the model. */
export interface Extension extends Trial, Layout {
  added: Added;
  cost: number;
}

export interface Additions {
  /** Missing if nothing that was tried meets the target. */
  cheapest?: Extension;
  /** Whether nothing cheaper can meet it. */
  proven: boolean;
  /** Cost against output: the line as it is, and then each that makes more than all cheaper ones tried. */
  curve: Extension[];
  evaluations: number;
}

interface Brief extends Pick<Settings, 'costs' | 'extraEvaluations' | 'signal'> {
  target: number;
  random: () => number;
  simulatorsOf: (workshop: Workshop) => Stages;
  onSimulated: (done: number) => void;
}

/** The allocations of a line that are simulated for a first look at it. */
const FIRST_LOOK = 9;
/** Of the lines that are cheaper than the first answer: the most to bound, and the most to search. */
const MOST_BOUNDED = 20_000;
const MOST_SEARCHED = 60;

export class AdditionSearch {
  private readonly found: Extension[] = [];
  private evaluations = 0;

  constructor(
    private readonly workshop: Workshop,
    private readonly brief: Brief,
  ) {}

  /** From the best allocation that is known of the line as it is, and the most that any other could make. */
  async run(best: Trial, bound: number): Promise<Additions> {
    const { target } = this.brief;
    const asItIs = this.keep(NOTHING, best);
    const first = await this.climb(asItIs);
    const proven =
      first !== undefined && (await this.undercut(first.cost, asItIs, bound)) && !this.workshop.isRandom;
    const curve: Extension[] = [];
    for (const point of sort(this.found, (a, b) => a.cost - b.cost || b.output.mean - a.output.mean)) {
      const most = curve.at(-1)?.output.mean ?? -1;
      if (most < target && point.output.mean > most) curve.push(point);
    }
    const cheapest = curve.find(({ output }) => output.mean >= target);
    return { cheapest, proven, curve, evaluations: this.evaluations };
  }

  private get left(): number {
    return this.brief.extraEvaluations - this.evaluations;
  }

  /** Returns the first line on its way that meets the target. */
  private async climb(from: Extension): Promise<Extension | undefined> {
    const steps: Extension[] = [];
    for (const added of likelyStepsFrom(this.workshop, from.added, from.allocation))
      if (this.left > 0) steps.push((await this.search(added, from, FIRST_LOOK, true)).point);
    const meeting = steps.filter(({ output }) => output.mean >= this.brief.target);
    if (meeting.length > 0 || steps.length === 0) return greatest(meeting, ({ cost }) => -cost);
    const worth = ({ output, cost }: Extension): number =>
      (output.mean - from.output.mean) / (cost - from.cost);
    const next = greatest(steps, worth)!;
    // Where two things limit the line alike, no single step gains. The one that allows the most leads on.
    return this.climb(
      worth(next) > 0 ? next : greatest(steps, ({ added }) => ceilingOf(this.with(added).shape))!,
    );
  }

  /** Returns whether every line that is cheaper than the answer was shown to miss the target. */
  private async undercut(cost: number, asItIs: Extension, bound: number): Promise<boolean> {
    const { target, signal } = this.brief;
    const cheaper = await inSlices(this.cheaperThan(cost), signal);
    const hopeful = cheaper.hopeful.filter((added) => added !== NOTHING || bound >= target);
    /** The least cost of a line that could still meet the target. */
    let doubt = cheaper.isAll ? Infinity : 0;
    for (const [h, added] of hopeful.entries()) {
      if (h === MOST_SEARCHED || this.left === 0) return false;
      // Most are soon ruled out, so each may use more than an even share.
      const share = Math.max(FIRST_LOOK, Math.ceil(this.left / Math.min(hopeful.length - h, 8)));
      const { point, unsimulated } = await this.search(
        added,
        asItIs,
        share,
        !isListable(this.with(added).shape),
      );
      if (point.output.mean >= target) return doubt >= point.cost;
      if (unsimulated >= target) doubt = Math.min(doubt, point.cost);
    }
    return doubt >= cost;
  }

  /** Those whose ceiling reaches the target, the cheapest first. */
  private *cheaperThan(cost: number): Sliced<{ hopeful: Added[]; isAll: boolean }> {
    const seen = new Map([[JSON.stringify(NOTHING), NOTHING]]);
    const hopeful: Added[] = [];
    for (const added of seen.values()) {
      if (ceilingOf(this.with(added).shape) >= this.brief.target) hopeful.push(added);
      for (const step of seen.size < MOST_BOUNDED ? stepsFrom(this.workshop, added) : [])
        if (this.costOf(step) < cost) seen.set(JSON.stringify(step), step);
      yield;
    }
    return { hopeful: sort(hopeful, (added) => this.costOf(added)), isAll: seen.size < MOST_BOUNDED };
  }

  private async search(
    added: Added,
    from: Trial,
    budget: number,
    isQuick: boolean,
  ): Promise<{ point: Extension; unsimulated: number }> {
    const { target, random, signal, simulatorsOf, onSimulated } = this.brief;
    const workshop = this.with(added);
    const { shape, isRandom } = workshop;
    const { screen, confirm } = simulatorsOf(workshop);
    const earlier = this.evaluations;
    const trials: Trials = new Trials(screen, Math.min(budget, this.left), target, () =>
      onSimulated((this.evaluations = earlier + trials.all.size)),
    );
    // Bounds are whole numbers of parts.
    if (!isQuick) trials.floor = Math.ceil(target) - 1;
    const start = stretched(from.allocation, from.loads.processes, shape.line);
    const unsimulated = await autoSearch(trials, shape, start, random, signal, isQuick);
    const mayBeLuck = isRandom && trials.record >= target;
    const best = mayBeLuck ? (await confirm([trials.best!.allocation]))[0] : trials.best!;
    return { point: this.keep(added, best), unsimulated };
  }

  private keep(added: Added, trial: Trial): Extension {
    const { line, agvs } = extended(this.workshop, added);
    const layout = structuredClone({ added, line: withAllocation(line, trial.allocation), agvs });
    const point = { ...trial, ...layout, cost: this.costOf(added) };
    this.found.push(point);
    return point;
  }

  private costOf(added: Added): number {
    return costOf(this.workshop.line, added, this.brief.costs);
  }

  private with(added: Added): Workshop {
    return this.workshop.with(extended(this.workshop, added));
  }
}
