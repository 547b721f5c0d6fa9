/** What the order and the timing of a machine's starts say of its queue: its rule, and its size. */
import { bisectRight, greatest, mean, pairs, rollup, sum } from 'd3-array';
import type { Station } from './station.js';
import type { View } from './view.js';

/** Neither is believed on fewer cases, or if it explains a smaller share of them. */
const FEWEST = 20;
const AGREEMENT = 0.85;
/** Limits are judged on so many moves at most, and a rule on a machine's latest starts. */
const MOST_MOVES = 100_000;
const JUDGED = 500;

/** Times are in milliseconds. */
export class Queues {
  /** When each row's server was free again: at its end, or later if its job had nowhere to go. */
  readonly freed: Float64Array;
  readonly limits = new Map<Station, number>();

  constructor(
    private readonly view: View,
    private readonly stations: readonly Station[],
  ) {
    this.freed = view.end.slice();
    this.findLimits();
  }

  /** A job that started while the next to start was waiting too was preferred to it. */
  ruleOf(station: Station): 'spt' | 'edd' | undefined {
    const { view } = this;
    const { log, start, ready } = view;
    const rows = station.rows.subarray(-JUDGED);
    const operation = (row: number): number =>
      view.product[log.job[row]] * log.names.activity.length + log.activity[row];
    const means = rollup(rows, (some) => mean(some, (row) => station.worked(row))!, operation);
    const contests = pairs(rows).filter(([winner, loser]) => ready[loser] < start[winner]);
    const agreement = (rank: (row: number) => number): number =>
      mean(
        contests,
        ([winner, loser]) => +((rank(winner) - rank(loser) || ready[winner] - ready[loser]) <= 0),
      )!;
    const rules = {
      spt: agreement((row) => means.get(operation(row))!),
      edd: agreement((row) => view.due[log.job[row]]),
    };
    const rule = greatest(['edd', 'spt'] as const, (name) => rules[name])!;
    const gain = rules[rule] - agreement(() => 0);
    const clear = rules[rule] >= AGREEMENT && gain > 1 - rules[rule] && gain * contests.length >= FEWEST / 4;
    return clear && contests.length >= FEWEST ? rule : undefined;
  }

  /** A queue is full at the length from which the machines before it stall, though they have work. */
  private findLimits(): void {
    const { view, stations } = this;
    const tallies = stations.map(() => ({ stalled: [] as number[], went: [] as number[] }));
    this.eachMove(MOST_MOVES, (from, to, ahead) => {
      const [machine, end] = [view.machine[from], view.end[from]];
      const { starts, week, handover } = stations[machine];
      // Only what it had before it next chose counts as its work.
      if (this.waiting(machine, end - 1) === 0 || !week.isOpen(end)) return;
      const next = starts[bisectRight(starts, end - 1)];
      const counts = tallies[to][week.working(end, next) > handover ? 'stalled' : 'went'];
      counts[ahead + 1] = (counts[ahead + 1] ?? 0) + 1;
    });
    tallies.forEach(({ stalled, went }, machine) => {
      let [limit, best, gain] = [-1, 0, 0];
      for (let place = Math.max(stalled.length, went.length) - 1; place > 0; place--) {
        gain += (stalled[place] ?? 0) - (went[place] ?? 0);
        if (gain > best) [limit, best] = [place - 1, gain];
      }
      const [stalls, goes] = [stalled, went].map((counts) => sum(counts.slice(limit + 1)));
      const sharp = stalls >= AGREEMENT * (stalls + goes) && sum(stalled) - stalls < (sum(went) - goes) / 3;
      if (limit >= 0 && stalls >= FEWEST / 2 && sharp) this.limits.set(stations[machine], limit);
    });
    if (this.limits.size === 0) return;
    this.eachMove(Infinity, (from, to, ahead) => {
      const { starts } = stations[to];
      const excess = ahead - (this.limits.get(stations[to]) ?? Infinity);
      if (excess >= 0) this.freed[from] = starts[bisectRight(starts, view.end[from]) + excess];
    });
  }

  /** Visits each of the last rows whose job went on to another machine, with the jobs waiting there: -1 if it started at once. */
  private eachMove(most: number, visit: (row: number, machine: number, ahead: number) => void): void {
    const { log, start, end, byJob, machine } = this.view;
    for (let i = Math.max(1, byJob.rows.length - most); i < byJob.rows.length; i++) {
      const [from, to] = [byJob.rows[i - 1], byJob.rows[i]];
      if (log.job[from] !== log.job[to] || machine[from] === machine[to] || end[from] > start[to]) continue;
      visit(from, machine[to], end[from] === start[to] ? -1 : this.waiting(machine[to], end[from]) - 1);
    }
  }

  private waiting(machine: number, instant: number): number {
    const { arrivals, starts } = this.stations[machine];
    return bisectRight(arrivals, instant) - bisectRight(starts, instant);
  }
}
