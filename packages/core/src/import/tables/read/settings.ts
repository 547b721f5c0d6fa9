/** Reads the settings, and with them the time unit and zone that every other table needs. */
import { refuse } from '../../../model/input-error.js';
import { TIME_UNITS, type TimeUnit } from '../../../model/time.js';
import { shown, suggestion } from '../../../model/wording.js';
import { isTimeZone } from '../../../model/zone.js';
import { isBlank, textOf } from '../../files/cells.js';
import type { Row } from '../../files/sheet.js';
import { routings } from '../layout/products.js';
import { settings, timeUnit, timeZone } from '../layout/settings.js';
import type { Column, Table } from '../layout/table.js';
import type { TableOptions } from '../options.js';
import { readRows, type Context } from './entries.js';
import { fieldsOf, headerIn, isTime } from './fields.js';
import { columnNames } from './names.js';
import { placeOf, refuseEntry, SUBJECT, type Entry, type Field, type Found } from './sheet-reader.js';

type Setting = [Found, Field, Row];

const names = columnNames(settings);

export function readSettings(
  tables: Map<Table, Found>,
  options: TableOptions,
  notes: string[],
): { entries: Entry[]; context: Context } {
  const given = settingsIn(tables.get(settings), notes);
  const context: Context = { options, notes, timeUnit: 'h', samples: Object.create(null) };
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
    unitInHeaders(tables.get(routings)!) ??
    refuse(
      SUBJECT,
      '',
      'they give no time unit. Put it in a header, as in "Time (min)", add "Time unit" to the Settings table, or give --time-unit.',
    );
  return { entries: given.map(read), context };
}

function unitInHeaders({ sheet }: Found): TimeUnit | undefined {
  const columns = columnNames(routings);
  const fields = sheet.headers.map((header) => headerIn(columns, header));
  return fields.find((field) => field?.unit && isTime(field.column))?.unit as TimeUnit | undefined;
}

/** Settings run down the sheet, with or without a header; or across it in one row, as in a database. */
function settingsIn(found: Found | undefined, notes: string[]): Setting[] {
  if (!found) return [];
  const { titles, headers, headerRow } = found.sheet;
  const filled = headers.filter(Boolean);
  const isAcross =
    found.rows.length === 1 &&
    (filled.length === 1 || filled.filter((header) => names.find(header)).length > 1);
  if (isAcross) return fieldsOf(found, notes).map((field) => [found, field, found.rows[0]]);

  const bare = { ...found, sheet: { ...found.sheet, headers: [] } };
  const downwards = [
    ...titles,
    ...(filled.length > 0 ? [{ number: headerRow, cells: headers }] : []),
    ...found.rows,
  ];
  return downwards.flatMap((row): Setting[] => {
    const at = row.cells.findIndex((cell) => !isBlank(cell));
    const name = textOf(row.cells[at]);
    if (
      /^(values?|值|数值)$/i.test(textOf(row.cells[at + 1])) &&
      row === downwards.find(({ cells }) => !isBlank(cells[at + 1]))
    )
      return [];
    const column = names.find(name);
    if (column) return [[bare, { column, index: at + 1 }, row]];
    const meant = names.misspelt(name);
    if (meant)
      refuse(
        SUBJECT,
        placeOf(bare, row.number, at),
        `${shown(name)} is not a setting. Did you mean ${shown(meant.name)}?`,
      );
    notes.push(`Did not read ${placeOf(bare, row.number)}: ${shown(name)} is not a setting.`);
    return [];
  });
}
