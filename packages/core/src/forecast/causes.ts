import type { Breakdown } from './result.js';

export type Cause = Exclude<keyof Breakdown, 'queues'>;

/** In the order in which they are shown. */
export const CAUSE_NAMES: Readonly<Record<Cause, string>> = {
  processing: 'Processing',
  setup: 'Setup',
  transport: 'Transport',
  outside: 'Outside',
  queue: 'Queue',
  blocked: 'Blocked',
  operator: 'No operator',
  material: 'No material',
  repair: 'Repair',
  plannedStop: 'Planned stop',
  offShift: 'Off shift',
  unreleased: 'Not released',
};

export interface TimePart {
  cause: Cause;
  name: string;
  time: number;
}

/** The parts of a job's time that are not zero, with the queue at each machine as one. */
export function partsOf(breakdown: Breakdown): TimePart[] {
  return (Object.keys(CAUSE_NAMES) as Cause[])
    .flatMap((cause): TimePart | TimePart[] =>
      cause === 'queue'
        ? breakdown.queues.map(({ machine, time }) => ({ cause, name: `Queue at ${machine}`, time }))
        : { cause, name: CAUSE_NAMES[cause], time: breakdown[cause] },
    )
    .filter(({ time }) => time > 0);
}
