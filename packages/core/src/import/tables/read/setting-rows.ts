/** Finds the settings. They run down a sheet, with or without a header; or across one row, as in a database. */
import { refuse } from '../../../model/input-error.js';
import { shown } from '../../../model/wording.js';
import { isBlank, textOf } from '../../files/cells.js';
import type { Row } from '../../files/sheet.js';
import { settings } from '../layout/settings.js';
import { fieldsOf, headerIn } from './fields.js';
import { columnNames } from './names.js';
import { placeOf, SUBJECT, type Field, type Found } from './sheet-reader.js';

/** Where one setting's value is. */
export type Setting = [Found, Field, Row];

const names = columnNames(settings);
const NAME_HEADER = /^(settings?|key|name|parameter|option|设置|参数|名称|项目)$/i;
const VALUE_HEADER = /^(values?|值|数值)$/i;

export function settingsIn(found: Found | undefined, notes: string[]): Setting[] {
  if (!found) return [];
  const { rows, sheet } = found;
  const filled = sheet.headers.filter(Boolean);
  const isAcross =
    rows.length === 1 && (filled.length === 1 || filled.filter((header) => names.find(header)).length > 1);
  if (isAcross) return fieldsOf(found, notes).map((field) => [found, field, rows[0]]);
  // What was taken for a header is a row like the others.
  const taken = filled.length > 0 ? [{ number: sheet.headerRow, cells: sheet.headers }] : [];
  return downwards(
    { ...found, sheet: { ...sheet, headers: [] }, rows: [...sheet.titles, ...taken, ...rows] },
    notes,
  );
}

function downwards(found: Found, notes: string[]): Setting[] {
  const find = ({ cells }: Row, header: RegExp): number =>
    cells.findIndex((cell) => header.test(textOf(cell)));
  const header = found.rows.find((row) => find(row, NAME_HEADER) >= 0 && find(row, VALUE_HEADER) >= 0);
  return found.rows.flatMap((row): Setting[] => {
    if (row === header) return [];
    const at = header ? find(header, NAME_HEADER) : row.cells.findIndex((cell) => !isBlank(cell));
    const index = header ? find(header, VALUE_HEADER) : at + 1;
    const name = textOf(row.cells[at]);
    const match = headerIn(names, name);
    if (match) {
      if (!row.cells.slice(header?.cells.length ?? index + 1).every(isBlank))
        notes.push(`Did not read what follows the value in ${placeOf(found, row.number)}.`);
      return [[found, { ...match, index }, row]];
    }
    const meant = names.misspelt(name);
    const fault = `${shown(name)} is not a setting.`;
    if (meant) refuse(SUBJECT, placeOf(found, row.number, at), `${fault} Did you mean ${shown(meant.name)}?`);
    notes.push(`Did not read ${placeOf(found, row.number)}: ${fault}`);
    return [];
  });
}
