/** Reads the settings, and with them the time unit and zone that every other table needs. */
import { refuse } from '../../../model/input-error.js';
import { TIME_UNITS, type TimeUnit } from '../../../model/time.js';
import { shown, suggestion } from '../../../model/wording.js';
import { isTimeZone } from '../../../model/zone.js';
import { processes } from '../layout/lines.js';
import { routings } from '../layout/products.js';
import { settings, timeUnit, timeZone } from '../layout/settings.js';
import type { Column, Table } from '../layout/table.js';
import type { TableOptions } from '../options.js';
import { readRows, type Context } from './entries.js';
import { headerIn } from './fields.js';
import { columnNames } from './names.js';
import { settingsIn, type Setting } from './setting-rows.js';
import { refuseEntry, SUBJECT, type Entry, type Found } from './sheet-reader.js';

export function readSettings(
  tables: Map<Table, Found>,
  options: TableOptions,
  notes: string[],
): { entries: Entry[]; context: Context } {
  const given = settingsIn(tables.get(settings), notes);
  const context: Context = {
    options,
    notes,
    timeUnit: 'h',
    samples: Object.create(null),
    usedSamples: new Set(),
  };
  const read = ([found, field, row]: Setting): Entry => readRows(found, [field], [row], context)[0];
  const valueOf = (column: Column, faultIn: (value: string) => string | false): string | undefined => {
    const entry = given.filter(([, field]) => field.column === column).map(read)[0];
    const value = entry?.values[column.name] as string | undefined;
    const fault = value !== undefined && faultIn(value);
    return fault ? refuseEntry(entry, column.name, `${shown(value)} is not ${fault}`) : value;
  };

  const zone = valueOf(
    timeZone,
    (name) => !isTimeZone(name) && 'a time zone. Use a name such as "Europe/Berlin".',
  );
  const unit = valueOf(
    timeUnit,
    (name) => !TIME_UNITS.includes(name as TimeUnit) && `a time unit. ${suggestion(name, TIME_UNITS)}`,
  );
  if (unit && options.timeUnit && unit !== options.timeUnit)
    refuse('options', 'timeUnit', `the settings say ${shown(unit)}. Change them, or leave the option out.`);
  context.options = { ...options, zone: options.zone ?? zone };
  context.timeUnit =
    (unit as TimeUnit | undefined) ??
    options.timeUnit ??
    unitInHeaders(tables.get(routings)) ??
    unitInHeaders(tables.get(processes)) ??
    refuse(
      SUBJECT,
      '',
      'they give no time unit. Put it in a header, as in "Time (min)", add "Time unit" to the Settings table, or give --time-unit.',
    );
  return { entries: given.map(read), context };
}

/** That of the machines' times, which is the one that other columns are likeliest to share. */
function unitInHeaders(found: Found | undefined): TimeUnit | undefined {
  if (!found) return undefined;
  const columns = columnNames(found.table);
  const fields = found.sheet.headers.map((header) => headerIn(columns, header));
  return fields.find((field) => field?.unit && field.column.name.startsWith('Time'))?.unit as
    TimeUnit | undefined;
}
