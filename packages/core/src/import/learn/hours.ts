/**
 * Learns working hours from when work starts. A slot of the week counts once for each week in which something
 * started in it, and the week is cut into the open and closed stretches that best explain those counts.
 * A slot in which there was no work to do says little, as it would have been quiet in any case.
 */
import { range, sum } from 'd3-array';
import type { Zone } from '../../model/zone.js';
import { ln } from '../../random/maths.js';
import type { Timeline } from './view.js';
import { inWeek, SLOT, SLOTS, SLOTS_A_DAY, slotsAt, Week } from './week.js';

/** How often work starts in closed hours, as a share of how often it does in open ones. */
const OVERTIME = 0.05;
/** The log-likelihood that each opening and closing must earn. */
const TOLL = 5;
/** What a slot's turn counts for if no job was there. */
const EMPTY_TURN = 0.1;

/** For each slot of a day or a week: how often it came round, and in how many of those turns work started. */
interface Counts {
  turns: Float64Array;
  hits: Float64Array;
}

export class HoursFinder {
  private readonly turns = new Float64Array(SLOTS);
  private readonly weeks = new Map<string, Week>();
  private readonly days: number;

  constructor(
    private readonly zone: Zone,
    private readonly from: number,
    private readonly to: number,
    private readonly holidays: readonly number[],
  ) {
    this.addTurns(this.turns, from, to, EMPTY_TURN);
    this.days = (slotsAt(zone, to) - slotsAt(zone, from)) / SLOTS_A_DAY;
  }

  /** It keeps to the `usual` hours, by default all, unless others explain the starts clearly better. */
  find(timeline: Timeline, usual?: Week): Week {
    const { starts } = timeline;
    const hits = new Float64Array(SLOTS);
    for (let i = 0, last = NaN; i < starts.length; i++) {
      const slot = Math.floor(slotsAt(this.zone, starts[i]));
      if (slot !== last) hits[inWeek((last = slot))]++;
    }
    const counts = { turns: this.turnsOf(timeline), hits };
    let open = usual?.open ?? new Uint8Array(SLOTS).fill(1);
    let best = scoreOf(counts, open);
    // One machine's quiet spells are longer than a shop's, so they must come round more often to be believed.
    const [fewestDays, toll] = usual ? [7, 2 * TOLL] : [2, TOLL];
    if (this.days < fewestDays) return this.shared(open);
    for (const candidate of candidates(counts, toll, this.days >= 7)) {
      const score = scoreOf(counts, candidate) - toll * edgesOf(candidate, usual?.open);
      if (score > best) [open, best] = [candidate, score];
    }
    return this.shared(usual && open !== usual.open && isOnlyStarved(counts, open) ? open.fill(1) : open);
  }

  private turnsOf({ arrivals, ends }: Timeline): Float64Array {
    const turns = this.turns.slice();
    for (let i = 0, first = 0; i < ends.length; i++) {
      if (arrivals[i + 1] - ends[i] < SLOT) continue;
      this.addTurns(turns, Math.max(arrivals[first], this.from), Math.min(ends[i], this.to), 1 - EMPTY_TURN);
      first = i + 1;
    }
    return turns;
  }

  private addTurns(turns: Float64Array, from: number, to: number, weight: number): void {
    const first = Math.floor(slotsAt(this.zone, from));
    const slots = Math.floor(slotsAt(this.zone, to)) - first + 1;
    for (let i = 0; i < Math.min(slots, SLOTS); i++)
      turns[inWeek(first + i)] += weight * Math.ceil((slots - i) / SLOTS);
  }

  private shared(open: Uint8Array): Week {
    const key = open.join('');
    if (!this.weeks.has(key)) this.weeks.set(key, new Week(open, this.zone, this.holidays));
    return this.weeks.get(key)!;
  }
}

/** The best week; and the best day, which pools scarce evidence. A night shift's day runs from noon to noon. */
function candidates(counts: Counts, toll: number, weekly: boolean): Uint8Array[] {
  const daily = [0, SLOTS_A_DAY / 2].map((dawn) => sameEachDay(counts, toll, weekly, dawn));
  return (weekly ? [...daily, segment(counts, 2 * toll)] : daily).filter((open) => open.includes(1));
}

/** One day's hours, worked on every weekday that shows them. Days begin at the slot `dawn`. */
function sameEachDay({ turns, hits }: Counts, toll: number, weekly: boolean, dawn: number): Uint8Array {
  const slotOf = (day: number, time: number): number => inWeek(dawn + day * SLOTS_A_DAY + time);
  const times = range(SLOTS_A_DAY);
  const onDay = (values: Float64Array, day: number): number =>
    sum(times, (time) => values[slotOf(day, time)]);
  const usualPace = sum(hits) / sum(turns);
  const worked = range(7).filter(
    (day) => !weekly || !(onDay(hits, day) < 0.2 * usualPace * onDay(turns, day)),
  );
  const folded = (values: Float64Array): Float64Array =>
    Float64Array.from(times, (time) => sum(worked, (day) => values[slotOf(day, time)]));
  const hours = segment({ turns: folded(turns), hits: folded(hits) }, toll);
  const open = new Uint8Array(SLOTS);
  for (const day of worked) for (const time of times) open[slotOf(day, time)] = hours[time];
  return open;
}

/** A machine that does start work in its quiet hours, and has no rush when they end, is short of work then, not closed. */
function isOnlyStarved({ turns, hits }: Counts, open: Uint8Array): boolean {
  const paceIn = (counts: (slot: number) => number): number =>
    sum(hits, (hit, slot) => hit * counts(slot)) / sum(turns, (turn, slot) => turn * counts(slot));
  const usual = paceIn((slot) => open[slot]);
  const onOpening = paceIn((slot) => open[slot] * (1 - open[inWeek(slot - 4)]));
  return paceIn((slot) => 1 - open[slot]) > 0.02 * usual && onOpening < 2 * usual;
}

/** The times of day at which it opens or closes, leaving out what it shares with the usual hours. */
function edgesOf(open: Uint8Array, usual: Uint8Array | undefined): number {
  const isEdge = (week: Uint8Array | undefined, slot: number): boolean =>
    week?.[slot] !== week?.[inWeek(slot - 1)];
  const slots = [...open.keys()].filter((slot) => isEdge(open, slot) && !isEdge(usual, slot));
  return Math.max(1, new Set(slots.map((slot) => slot % SLOTS_A_DAY)).size);
}

/** The log-likelihood of a slot's counts when it is closed and when it is open. */
function likelihoods({ turns, hits }: Counts, open: Uint8Array): (slot: number, flag: number) => number {
  const inOpen = (values: Float64Array): number => sum(values, (value, slot) => value * open[slot]);
  const pace = (inOpen(hits) + 0.5) / (inOpen(turns) + 1);
  const [hit, miss] = [
    [ln(OVERTIME * pace), ln(pace)],
    [ln(1 - OVERTIME * pace), ln(1 - pace)],
  ];
  return (slot, flag) => hits[slot] * hit[flag] + Math.max(0, turns[slot] - hits[slot]) * miss[flag];
}

function scoreOf(counts: Counts, open: Uint8Array): number {
  const likelihood = likelihoods(counts, open);
  return sum(open, (flag, slot) => likelihood(slot, flag));
}

/** Viterbi's algorithm round the cycle, from its busiest slot, which is surely open. */
function segment(counts: Counts, toll: number): Uint8Array {
  const { length } = counts.hits;
  const anchor = counts.hits.indexOf(Math.max(...counts.hits));
  const open = new Uint8Array(length).fill(1);
  const switched = [new Uint8Array(length), new Uint8Array(length)];
  // The pace in open hours depends on which those are.
  for (let pass = 0; pass < 3; pass++) {
    const likelihood = likelihoods(counts, open);
    let scores = [-Infinity, 0];
    for (let i = 1; i <= length; i++) {
      const slot = (anchor + i) % length;
      scores = scores.map((stay, flag, before) => {
        switched[flag][slot] = +(before[1 - flag] - toll > stay);
        return Math.max(stay, before[1 - flag] - toll) + likelihood(slot, flag);
      });
    }
    for (let i = length, flag = 1; i >= 1; i--) {
      const slot = (anchor + i) % length;
      open[slot] = flag;
      flag ^= switched[flag][slot];
    }
  }
  return open;
}
