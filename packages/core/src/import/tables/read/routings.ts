/** What is particular to routings: steps that are unnamed, merged or out of order, and times that need a machine. */
import { shown } from '../../../model/wording.js';
import { requireOneSpelling } from './implied.js';
import { refuseEntry, type Entry } from './sheet-reader.js';

/** The rows with their steps named, in the order of each product's route. */
export function inRouteOrder(entries: Entry[], notes: string[]): Entry[] {
  const routes = new Map<unknown, Entry[]>();
  for (const entry of entries) {
    checkTimes(entry);
    if (!routes.has(entry.values.Product)) routes.set(entry.values.Product, []);
    routes.get(entry.values.Product)!.push(entry);
  }
  return [...routes.values()].flatMap((route) => {
    nameSteps(route);
    const ordered = sorted(route, notes);
    checkUnbroken(ordered);
    return ordered;
  });
}

function checkTimes(entry: Entry): void {
  const { Machine, Time, Wait, 'Time per piece': perPiece } = entry.values;
  const isTimed = Time !== undefined || perPiece !== undefined;
  if (Machine === undefined && (isTimed || Wait === undefined))
    refuseEntry(entry, 'Machine', 'the step has no machine. Name one, or put its time under "Wait".');
  if (Machine === undefined) return;
  if (Wait !== undefined) refuseEntry(entry, 'Wait', 'a wait is on no machine. Make it a step of its own.');
  if (!isTimed) refuseEntry(entry, 'Time', `there is no time for ${shown(Machine)}. Add one.`);
  entry.values.Time ??= 0;
}

function nameSteps(route: Entry[]): void {
  const isUnnamed = route.every(({ values }) => values.Step === undefined && values.Sequence === undefined);
  route.forEach((entry, e) => {
    const { values } = entry;
    const above = route[e - 1]?.values;
    if (isUnnamed) values.Step = String(e + 1);
    else if (values.Step === undefined && (values.Sequence ?? above?.Sequence) === above?.Sequence)
      values.Step = above?.Step ?? refuseEntry(entry, 'Step', 'the first step has no name. Add one.');
    values.Step ??= String(values.Sequence);
    if (values.Step === above?.Step) values.Sequence ??= above?.Sequence;
  });
}

/** By Sequence; else by the steps' names, if those are all numbers; else as the rows stand. */
function sorted(route: Entry[], notes: string[]): Entry[] {
  if (route.some(({ values }) => values.Sequence !== undefined)) {
    const gap = route.find(({ values }) => values.Sequence === undefined);
    if (gap)
      refuseEntry(gap, 'Sequence', 'the other steps of this product are numbered. Number this one too.');
    return route.toSorted((a, b) => Number(a.values.Sequence) - Number(b.values.Sequence));
  }
  requireOneSpelling(route, 'Step');
  if (!route.every(({ values }) => /^\d+$/.test(values.Step as string))) return route;
  const ordered = route.toSorted((a, b) => Number(a.values.Step) - Number(b.values.Step));
  if (ordered.some((entry, e) => entry !== route[e]))
    notes.push(`Put the steps of ${shown(route[0].values.Product)} in the order of their numbers.`);
  return ordered;
}

/** A second visit under the first one's name would otherwise pass for an alternative machine. */
function checkUnbroken(route: Entry[]): void {
  const firsts = new Map<unknown, Entry>();
  route.forEach((entry, e) => {
    const { Step, Sequence } = entry.values;
    const first = firsts.get(Step);
    if (!first) firsts.set(Step, entry);
    else if (Step !== route[e - 1].values.Step || Sequence !== first.values.Sequence)
      refuseEntry(
        entry,
        'Step',
        `${shown(Step)} is also an earlier step, in row ${first.row}. Give each visit its own name.`,
      );
  });
}
