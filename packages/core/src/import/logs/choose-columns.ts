/** Which column serves each role. */
import { shown, suggestion } from '../../model/wording.js';
import { columnLetters, headerKey } from '../files/cells.js';
import type { TableReader } from '../files/table-reader.js';
import {
  holdsDatesWithTimes,
  holdsOnlyTimesOfDay,
  holdsStartsAndFinishes,
  type Candidate,
} from './candidates.js';
import { RANKS } from './column-names.js';
import { ROLES, type Role } from './event-log.js';
import { inOneLayout } from './layout.js';
import { transitionOf } from './lifecycle.js';

export interface Choice extends Candidate {
  /** The column of the time of day, where that is apart from the date. */
  clock?: Candidate;
  /** Columns with as good a claim, which must hold the same in every row. */
  rivals: Candidate[];
}
export type Choices = Partial<Record<Role, Choice>>;
export type Mapping = Partial<Record<Role, string>>;

export const TIME_ROLES = ['start', 'end', 'timestamp', 'released', 'due'] as const;
export type TimeRole = (typeof TIME_ROLES)[number];

export function chooseColumns(reader: TableReader, all: Candidate[], mapping: Mapping): Choices {
  const choices: Choices = {};
  for (const role of ROLES) if (mapping[role]) choices[role] = named(reader, all, role, mapping[role]);
  const taken = Object.values(choices).flatMap(({ column, clock }) => [column, clock?.column]);
  let free = all.filter(({ column }) => !taken.includes(column));
  if (mapping.lifecycle === undefined) choices.lifecycle = best(lifecycleColumns(free));
  free = free.filter(({ column }) => column !== choices.lifecycle?.column);
  for (const role of ROLES) {
    if (role !== 'lifecycle' && mapping[role] === undefined)
      choices[role] = best(free.filter((c) => c.role === role));
  }
  for (const role of TIME_ROLES) choices[role] &&= withClock(choices[role], free, role in mapping);
  const used = inOneLayout(choices, mapping);
  return Object.fromEntries(ROLES.filter((role) => used[role]).map((role) => [role, used[role]]));
}

/** By its header, or else by its letters, which tell two of one name apart. */
function named(reader: TableReader, all: Candidate[], role: Role, name: string): Choice {
  const tests = [
    ({ header }: Candidate) => header === name.trim(),
    ({ header }: Candidate) => header !== '' && headerKey(header) === headerKey(name),
    ({ column }: Candidate) => !reader.table.xml && columnLetters(column) === name.trim(),
  ];
  const [first, ...rivals] = tests.map((test) => all.filter(test)).find((found) => found.length > 0) ?? [];
  if (first) return { ...first, rivals };
  const [day, clock] = name.split('+');
  if (day && clock && TIME_ROLES.includes(role as TimeRole)) {
    return { ...named(reader, all, role, day), clock: named(reader, all, role, clock) };
  }
  const mend = suggestion(name, reader.table.headers.filter(Boolean));
  reader.refuse(undefined, undefined, `there is no column ${shown(name)} to take for ${role}. ${mend}`);
}

/** A name such as "Status" is not enough, and a column that says start and finish needs no name. */
function lifecycleColumns(free: Candidate[]): Candidate[] {
  return free.flatMap((candidate) => {
    const isNamed = candidate.role === 'lifecycle';
    if (isNamed && candidate.rank! < RANKS.possible) return [candidate];
    // The activities of short cases may be mostly a dummy Start and End.
    const hasOwnRole = (candidate.rank ?? Infinity) < RANKS.possible;
    if (hasOwnRole && candidate.sample.some((text) => transitionOf(text) === undefined)) return [];
    // German plants write F and S for the early and the late shift.
    if (holdsStartsAndFinishes(candidate) && !/shift|schicht/i.test(candidate.header)) {
      return [{ ...candidate, rank: RANKS.possible + (isNamed ? 0 : 1) }];
    }
    // One known word is enough here, so that the others are refused, and starts never pass for finishes.
    return isNamed && candidate.sample.some((text) => transitionOf(text) !== undefined)
      ? [{ ...candidate, rank: RANKS.lastResort }]
      : [];
  });
}

function best(candidates: Candidate[]): Choice | undefined {
  // An empty column gives way, but never to a plan: it may be the actual end of work that is all still open.
  const filled = candidates.filter(({ sample, rank }) => sample.length > 0 && rank !== RANKS.planned);
  const field = filled.length > 0 ? filled : candidates;
  const least = Math.min(...field.map(({ rank }) => rank!));
  const [first, ...rivals] = field.filter(({ rank }) => rank === least);
  return first && { ...first, rivals };
}

/** Joins "Start date" and "Start time", or a time of day and the row's one "Date". */
function withClock(choice: Choice, free: Candidate[], isNamed: boolean): Choice {
  if (choice.clock) return choice;
  const peers = free.filter(({ role, rank }) => role && role === choice.role && rank === choice.rank);
  const kin = [choice, ...peers.filter(({ column }) => column !== choice.column)];
  const [ownDays, times] = [kin.filter(({ isDay }) => isDay), kin.filter(({ isDay }) => !isDay)];
  const first = ([chosen, ...rivals]: Candidate[]): Choice => ({ ...chosen!, rivals: isNamed ? [] : rivals });
  if (ownDays.length > 0 && times.length > 0) {
    const whole = times.filter(holdsDatesWithTimes);
    if (whole.length === 0) return { ...first(ownDays), clock: times[0] };
    return isNamed && !holdsOnlyTimesOfDay(choice) ? choice : first(whole);
  }
  if (!holdsOnlyTimesOfDay(choice)) return choice;
  const days = free.filter(({ isDay }) => isDay);
  const shared =
    best(days.filter(({ role }) => role === 'timestamp')) ??
    best(days.filter(({ role }) => role === 'start'));
  return shared ? { ...shared, rank: choice.rank, clock: choice } : choice;
}
