/** Whether a log has a row for each operation or for each event. */
import { listed } from '../../model/wording.js';
import { holdsStartsAndFinishes } from './candidates.js';
import type { Choices, Mapping, TimeRole } from './choose-columns.js';
import { RANKS } from './column-names.js';
import type { Role } from './event-log.js';

/** Leaves either a start and an end, a start and a duration, or a timestamp and its lifecycle. */
export function inOneLayout(choices: Choices, mapping: Mapping): Choices {
  const { start, end, duration, timestamp, lifecycle, ...rest } = withoutPlans(choices, mapping);
  const hasEvents = Boolean(mapping.lifecycle) || (lifecycle && holdsStartsAndFinishes(lifecycle));
  const hasBoth = start && end;
  if (start && mapping.duration && !mapping.end) return { ...rest, start, duration };
  if (timestamp && !mapping.start && !mapping.end) {
    const isAsked = mapping.lifecycle || (mapping.timestamp && end);
    // Beside a start and an end, a "Status" describes the row, and does not make it an event.
    const isShown = hasEvents && (!hasBoth || lifecycle!.rank! < RANKS.possible);
    if (isAsked || isShown || (!start && !end)) return { ...rest, timestamp, lifecycle };
  }
  if (hasEvents && !hasBoth) return { ...rest, timestamp: start ?? end, lifecycle };
  // pm4py puts the end in its timestamp, beside a start. A bare day is no such end.
  const mayEnd = mapping.end !== '' && (mapping.timestamp || !timestamp?.isDay);
  const ending = end ?? (mayEnd ? timestamp : undefined);
  return start && !ending ? { ...rest, start, duration } : { ...rest, start, end: ending };
}

/** Planned times serve only in a log that has no others, so that a plan never completes a fact. */
function withoutPlans(choices: Choices, mapping: Mapping): Choices {
  const fact = (role: TimeRole): Choices[TimeRole] =>
    mapping[role] || choices[role]?.rank !== RANKS.planned ? choices[role] : undefined;
  const [start, end, timestamp] = [fact('start'), fact('end'), fact('timestamp')];
  const hasMoments = timestamp && (timestamp.clock || !timestamp.isDay);
  return start || end || hasMoments ? { ...choices, start, end, timestamp } : choices;
}

/** What a log cannot do without, if the choices lack it. */
export function whatIsMissing(
  { job, activity, machine, end, duration, timestamp }: Choices,
  headers: string[],
): string | undefined {
  const lacks: [unknown, string, Role][] = [
    [job, 'the job', 'job'],
    [activity ?? machine, 'the activity or the machine', 'activity'],
    [end ?? duration ?? timestamp, 'when work ended', 'end'],
  ];
  const [, what, role] = lacks.find(([choice]) => !choice) ?? [];
  const known = listed(headers.filter(Boolean), 30);
  return (
    what &&
    `no column is known to give ${what}. Name one with --column ${role}=Header. The headers are ${known}.`
  );
}
