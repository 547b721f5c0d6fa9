/** Reads one column of a sheet as the values of its kind. */
import { InputError } from '../../../model/input-error.js';
import { INSTANT_PATTERN, toInstant, type TimeUnit } from '../../../model/time.js';
import { shown } from '../../../model/wording.js';
import type { Cell, Row } from '../../files/sheet.js';
import type { Kind } from '../layout/table.js';
import { splitNames, unguard, unquote } from '../text.js';
import { inMetres, splitDistanceUnit } from './distance-units.js';
import { converted, durationIn, splitUnit, type DurationContext } from './duration-cell.js';
import { choiceNames, Names } from './names.js';
import type { Field, SheetReader } from './sheet-reader.js';
import { parseBreaks, parseTimeOfDay, parseWeekdays } from './shift-text.js';

/** Gives a value for each row, undefined for a blank. Call it last, as any column may settle the decimal mark. */
export type Pending = () => unknown[];

const flags = new Names([
  [true, 'yes, y, true, t, 1, x, on, ja, wahr, 是, 真'],
  [false, 'no, n, false, f, 0, off, nein, falsch, 否, 假'],
]);
const saturated = new Names([['saturated', 'saturated, 饱和']]);

/** How to read the kinds that text alone settles, and what was expected where that gives undefined. */
const SPELLED: Partial<Record<Kind, [(text: string) => unknown, string?]>> = {
  text: [unquote],
  names: [splitNames],
  numbers: [
    (text) => (/^\d+([\s,;+，、]+\d+)*,?$/.test(text) ? text.match(/\d+/g)!.map(Number) : undefined),
    'whole numbers with commas between them',
  ],
  nameOrNames: [
    (text) => (text.endsWith(',') || splitNames(text).length > 1 ? splitNames(text) : splitNames(text)[0]),
    'a name',
  ],
  flag: [flagIn, 'yes or no'],
  presence: [flagIn, 'yes or no'],
  clock: [parseTimeOfDay, 'a time of day such as 06:00'],
  weekdays: [parseWeekdays, 'days such as Mon-Fri or Sat, Sun'],
  breaks: [parseBreaks, 'breaks such as 10:00-10:15, 12:00-12:30'],
};

function flagIn(text: string): boolean | undefined {
  return /^[✓✔√]$/.test(text) || (/^-\d/.test(text) ? undefined : flags.find(text));
}

export function readColumn(
  reader: SheetReader,
  field: Field,
  rows: Row[],
  context: DurationContext,
): Pending {
  const { index, unit = context.timeUnit } = field;
  const { kind, choices } = field.column;
  const texts = rows.map((row) => unguard(reader.text(row, index)));

  /** Reads each text that is not blank, and gives an error its place. */
  const each = (read: (text: string, r: number) => unknown): unknown[] =>
    texts.map((text, r) => {
      try {
        return text === '' ? undefined : read(text, r);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        return reader.refuse(rows[r].number, index, error.problems[0].message);
      }
    });
  /** The rows as the readers of numbers and instants should see them. */
  const showing = (change: (text: string) => Cell): Row[] =>
    rows.map(({ number, cells }, r) => ({
      number,
      cells: Object.assign([], {
        [index]: typeof cells[index] === 'string' ? change(texts[r]) : cells[index],
      }),
    }));
  const later =
    (column: { values(): Float64Array }, read: (value: number, text: string) => unknown): Pending =>
    () => {
      const values = column.values();
      return each((text, r) => read(values[r], text));
    };

  switch (kind) {
    case 'number':
      return later(reader.numbers(index, showing(String)), (value) => value);
    case 'length':
    case 'speed': {
      const numbers = reader.numbers(
        index,
        showing((text) => splitDistanceUnit(text, kind)[0]),
      );
      return later(numbers, (value, text) => {
        const [, own = field.distanceUnit] = splitDistanceUnit(text, kind);
        return own ? inMetres(value, own, context.timeUnit) : value;
      });
    }
    case 'share': {
      if (unit === '%') refuseDoubtfulPercentages(reader, index, rows);
      const numbers = reader.numbers(
        index,
        showing((text) => text.replace(/(?<=.)[%％]$/, '').trim()),
      );
      return later(numbers, (value, text) =>
        unit === '%' || /[%％]$/.test(text) ? Number((value / 100).toPrecision(15)) : value,
      );
    }
    case 'span':
    case 'duration':
    case 'arrivals': {
      const numbers = reader.numbers(
        index,
        showing((text) => (/^\p{L}|:/u.test(text) ? '' : splitUnit(text)[0])),
      );
      return later(numbers, (value, text) => {
        const [time, own = unit as TimeUnit] = splitUnit(text);
        if (!Number.isNaN(value)) return converted(value, own, context.timeUnit);
        return (kind === 'arrivals' && saturated.find(text)) || durationIn(time, own, context);
      });
    }
    case 'instant': {
      // What is already in the model's own spelling keeps its offset.
      const instants = reader.instants(
        index,
        showing((text) => (INSTANT_PATTERN.test(text) ? '' : text)),
      );
      return later(instants, (value, text) => (Number.isNaN(value) ? text : toInstant(value)));
    }
    case 'date':
      return later(reader.instants(index, showing(String)), (value) =>
        toInstant(reader.zone.wallTimeOf(value)).slice(0, 10),
      );
    case 'choice': {
      const names = choiceNames(choices!);
      return () => each((text) => names.find(text) ?? unquote(text));
    }
    default: {
      const [parse, wanted] = SPELLED[kind]!;
      return () =>
        each(
          (text, r) =>
            parse(text) ??
            reader.refuse(rows[r].number, index, `expected ${wanted}, but found ${shown(text)}.`),
        );
    }
  }
}

/** A workbook keeps 2% as 0.02, which under such a header may as well be 0.02%. */
function refuseDoubtfulPercentages(reader: SheetReader, index: number, rows: Row[]): void {
  const filled = rows.filter(({ cells }) => typeof cells[index] === 'number' && cells[index] !== 0);
  if (filled.length === 0 || filled.some(({ cells }) => (cells[index] as number) > 1)) return;
  const value = filled[0].cells[index] as number;
  const mend = 'Take the % out of the header, and put it in each cell.';
  reader.refuse(
    filled[0].number,
    index,
    `this may mean ${value}% or ${Number((100 * value).toPrecision(15))}%. ${mend}`,
  );
}
