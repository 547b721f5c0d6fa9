import type { ShiftSpec } from '../../../model/calendar-schema.js';
import type { Duration } from '../../../model/duration-schema.js';
import { formatDuration } from '../../../model/duration-text.js';
import { WEEKDAYS } from '../../../model/zone.js';
import { CELL_LENGTH, type GridColumn, type Value } from '../grid.js';
import type { Column, Kind } from '../layout/table.js';
import { joinNames, quote } from '../text.js';

/** Lists of measured times that are too long for a cell, by the name that stands in for each. */
export type Samples = Record<string, { values: number[] }>;

type Writer = (value: never, samples: Samples) => Value;

const WRITERS: Partial<Record<Kind, Writer>> = {
  text: quote,
  flag: (value: boolean) => (value ? 'yes' : 'no'),
  presence: (value: object) => (Object.values(value).every((field) => field === undefined) ? 'yes' : null),
  choice: quote,
  duration: durationCell,
  arrivals: (value: Duration | 'saturated', samples) =>
    value === 'saturated' ? value : durationCell(value, samples),
  weekdays: weekdaysCell,
  breaks: (breaks: ShiftSpec['breaks']) =>
    breaks.map(({ start, end }) => `${start}-${end}`).join(', ') || null,
  names: joinNames,
  numbers: (values: number[]) => values.join(', '),
  // A comma tells a list of one from a lone name.
  nameOrNames: (value: string | string[]) =>
    joinNames([value].flat()) + (Array.isArray(value) && value.length < 2 ? ',' : ''),
};

export function cellOf(kind: Kind, value: unknown, samples: Samples): Value {
  if (value === undefined) return null;
  return WRITERS[kind] ? WRITERS[kind](value as never, samples) : (value as Value);
}

export function gridColumnOf({ name, kind, about, choices }: Column): GridColumn {
  const isText = ['text', 'choice', 'names', 'numbers', 'nameOrNames'].includes(kind);
  return {
    name,
    type: isText ? 'text' : kind === 'instant' ? kind : 'other',
    hint: about,
    choices: kind === 'flag' ? ['yes', 'no'] : choices && Object.keys(choices),
  };
}

function durationCell(duration: Duration, samples: Samples): Value {
  if (typeof duration === 'number') return duration;
  const text = formatDuration(duration);
  if (duration.type !== 'empirical' || text.length <= CELL_LENGTH) return text;
  const name = `sample ${Object.keys(samples).length + 1}`;
  samples[name] = { values: duration.values };
  return `empirical(${name})`;
}

function weekdaysCell(days: ShiftSpec['days']): string {
  const names = days.map((day) => day[0].toUpperCase() + day.slice(1));
  const isRun = days.length > 2 && WEEKDAYS.join().includes(days.join());
  return isRun ? `${names[0]}-${names.at(-1)}` : names.join(', ');
}
