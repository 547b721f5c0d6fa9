/** Tells which column each header of a sheet is, and accounts for the rest. */
import { refuse } from '../../../model/input-error.js';
import { listed, shown } from '../../../model/wording.js';
import { columnLetters, headerKey, isBlank } from '../../files/cells.js';
import type { Column, Table } from '../layout/table.js';
import { distanceUnitNamed, isDistance } from './distance-units.js';
import { columnNames, unitNamed, type Names } from './names.js';
import { placeOf, SUBJECT, type Field, type Found } from './sheet-reader.js';

const WITH_UNIT = /^(.+?)(?:\s*[([]([^()[\]]+)[)\]]|\s*(%)|[\s_/]+(?:in[\s_])?(\p{L}+))$/u;
const WITH_SPEED_UNIT = /^(.+?)[\s_]+(?:in[\s_])?(\p{L}+[/_]\p{L}+)$/u;

function isTime({ kind }: Column): boolean {
  return kind === 'duration' || kind === 'span' || kind === 'arrivals';
}

/** A header may end in its unit, as `Time (min)`, `time_h` and `Scrap %` do. */
export function headerIn(names: Names<Column>, header: string): Omit<Field, 'index'> | undefined {
  const [, stem = '', ...endings] = WITH_UNIT.exec(header.normalize('NFKC')) ?? [];
  const ending = endings.find(Boolean)?.trim() ?? '';
  const column = names.find(stem);
  if (column?.kind === 'share' && ending === '%') return { column, unit: ending };
  const unit = unitNamed(ending);
  if (column && unit && isTime(column)) return { column, unit };
  const measured =
    withDistanceUnit(names, stem, ending) ??
    withDistanceUnit(names, ...(WITH_SPEED_UNIT.exec(header)?.slice(1) ?? []));
  if (measured) return measured;
  const whole = names.find(header);
  // Brackets after other headers hold remarks, as in `Quantity (pcs)`. After a measure they may hold an unknown unit.
  const meant =
    whole ?? (column && endings[0] && !isTime(column) && !isDistance(column.kind) ? column : undefined);
  return meant && { column: meant };
}

function withDistanceUnit(names: Names<Column>, stem = '', ending = ''): Omit<Field, 'index'> | undefined {
  const column = names.find(stem);
  const distanceUnit = column && distanceUnitNamed(ending, column.kind);
  return distanceUnit && { column, distanceUnit };
}

/** Where the sheet has the table's column of that name; -1 if it has none. */
export function indexOfColumn({ sheet }: Found, table: Table, name: string): number {
  const names = columnNames(table);
  const own = sheet.headers.findIndex((header) => headerKey(header) === headerKey(name));
  return own >= 0 ? own : sheet.headers.findIndex((header) => headerIn(names, header)?.column.name === name);
}

export function fieldsOf(found: Found, notes: string[]): Field[] {
  const { table, sheet, label } = found;
  const names = columnNames(table);
  const fail = (index: number | undefined, message: string): never =>
    refuse(SUBJECT, placeOf(found, sheet.headerRow, index), message);
  const isOwnName = ({ column, index }: Field): boolean =>
    headerKey(sheet.headers[index]) === headerKey(column.name);

  const fields = new Map<Column, Field>();
  const matches = sheet.headers.flatMap((header, index) => {
    const match = headerIn(names, header);
    return match ? [{ ...match, index }] : [];
  });
  for (const field of matches.toSorted((a, b) => +isOwnName(b) - +isOwnName(a))) {
    const first = fields.get(field.column);
    if (!first) fields.set(field.column, field);
    else if (isOwnName(first) === isOwnName(field) && field.column.key !== 'name')
      fail(
        field.index,
        `it and column ${columnLetters(first.index)} may both be ${shown(field.column.name)}. Give that header to one alone.`,
      );
  }

  const used = new Set([...fields.values()].map(({ index }) => index));
  const unread = sheet.headers.filter((header, index) => {
    if (header === '' || used.has(index)) return false;
    const stem = header.replace(/[([（].*/, '');
    const measure = names.find(stem);
    if (measure && isDistance(measure.kind) && !fields.has(measure))
      fail(
        index,
        `this unit is not known. Use one such as ${measure.kind === 'speed' ? 'm/s or m/min' : 'm or mm'}.`,
      );
    const meant = names.misspelt(header) ?? names.misspelt(stem);
    if (meant && !fields.has(meant))
      fail(index, `this column is not known. Did you mean ${shown(meant.name)}?`);
    return true;
  });
  const missing = table.columns.find((column) => column.required && !fields.has(column));
  if (missing)
    fail(undefined, `there is no column ${shown(missing.name)}. The headers are ${listed(sheet.headers)}.`);
  if (unread.length > 0)
    notes.push(`Did not read ${unread.length > 1 ? 'columns' : 'column'} ${listed(unread, 50)} of ${label}.`);
  accountForStrays(found, notes);
  return [...fields.values()];
}

function accountForStrays(found: Found, notes: string[]): void {
  const { sheet, label, rows } = found;
  if (sheet.titles.length > 0)
    notes.push(`Took what is above row ${sheet.headerRow} of ${label} for a title.`);
  const headless = new Set<number>();
  for (const { number, cells } of rows) {
    cells.forEach((cell, index) => {
      if (sheet.headers[index] || isBlank(cell)) return;
      if (sheet.delimiter && index >= sheet.headers.length) {
        const mend = `Put quotes around a cell that holds ${shown(sheet.delimiter)}.`;
        refuse(SUBJECT, placeOf(found, number, index), `the row has more cells than the header. ${mend}`);
      }
      headless.add(index);
    });
  }
  for (const index of headless)
    notes.push(`Did not read column ${columnLetters(index)} of ${label}: it has no header.`);
}
