import { RANKS } from './column-names.js';
import type { EventLog, Role } from './event-log.js';
import type { Operations } from './operations.js';
import type { Reading, Records } from './records.js';

/** The records that were kept, with only the names that they use. */
export function assemble(
  { reader, choices, notes }: Reading,
  records: Records,
  operations: Operations,
): EventLog {
  const { kept, start, end, outcome } = operations;
  const picks = new Int32Array(kept.reduce((sum, flag) => sum + flag, 0));
  for (let record = 0, at = 0; record < kept.length; record++) if (kept[record]) picks[at++] = record;
  if (picks.length === 0)
    reader.refuse(undefined, undefined, ['it holds no operations.', ...notes.list()].join(' '));

  const names: EventLog['names'] = { job: [], product: [], activity: [], machine: [] };
  function idsOf(role: keyof typeof names): Int32Array {
    const renumbered = new Int32Array(records.names[role].length).fill(-1);
    const ids = records[role];
    return picks.map((record) => {
      const id = ids[record]!;
      if (id >= 0 && renumbered[id]! < 0) renumbered[id] = names[role].push(records.names[role][id]!) - 1;
      return id < 0 ? -1 : renumbered[id]!;
    });
  }
  const timesOf = (times?: Float64Array): Float64Array =>
    new Float64Array(picks.length).map((_, at) => (times ? times[picks[at]!]! : NaN));

  const columns: EventLog['columns'] = {};
  for (const [role, { header, clock, rank }] of Object.entries(choices)) {
    columns[role as Role] = clock ? `${header} + ${clock.header}` : header;
    if (rank === RANKS.planned && (role === 'start' || role === 'end'))
      notes.say('Planned times were taken as what happened.');
  }
  if (!choices.activity) notes.say('No column gives the activity, so the machine stands in for it.');
  if (!choices.machine) notes.say('No column gives the machine.');
  return {
    size: picks.length,
    job: idsOf('job'),
    product: idsOf('product'),
    activity: idsOf('activity'),
    machine: idsOf('machine'),
    start: timesOf(start),
    end: timesOf(end),
    ...(outcome && { outcome: Uint8Array.from(picks, (record) => outcome[record]!) }),
    released: timesOf(records.released),
    due: timesOf(records.due),
    names,
    columns,
    ...(records.timeUnit && { timeUnit: records.timeUnit }),
    notes: notes.list(),
  };
}
