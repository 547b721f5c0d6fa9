/** One sheet of a workbook, in SpreadsheetML. */
import { refuse } from '../../../model/input-error.js';
import { MILLISECONDS } from '../../../model/time.js';
import { count } from '../../../model/wording.js';
import type { Zone } from '../../../model/zone.js';
import { columnLetters } from '../../files/cells.js';
import { CELL_LENGTH, type Grid, type GridColumn, type Value } from '../grid.js';

export const MAIN = 'http://schemas.openxmlformats.org/spreadsheetml/2006/main';

/** Places in `cellXfs` below. Text format keeps a typed 007 as it is. */
const STYLE = { other: 0, text: 1, instant: 2, header: 3 };

export const STYLES = `<styleSheet xmlns="${MAIN}">
<numFmts><numFmt numFmtId="164" formatCode="yyyy\\-mm\\-dd\\ hh:mm"/></numFmts>
<fonts><font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font></fonts>
<fills><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill>
<fill><patternFill patternType="solid"><fgColor rgb="FFDDE7F3"/></patternFill></fill></fills>
<borders><border/></borders>
<cellStyleXfs><xf/></cellStyleXfs>
<cellXfs><xf numFmtId="0" xfId="0"/><xf numFmtId="49" xfId="0" applyNumberFormat="1"/>
<xf numFmtId="164" xfId="0" applyNumberFormat="1"/><xf numFmtId="0" xfId="0" fontId="1" fillId="2" applyFont="1" applyFill="1"/></cellXfs>
</styleSheet>`;

const MOST_ROWS = 1_048_576;
const SERIAL_OF_1970 = 25_569;
const MEASURED_ROWS = 200;

/** With a `zone`, instants become date cells on its wall clock. */
export function worksheet(grid: Grid, zone?: Zone): string {
  const { name, columns, rows } = grid;
  const tooBig = (fault: string): never => refuse('tables', name, `${fault}. Save them as CSV or SQLite.`);
  if (rows.length >= MOST_ROWS) tooBig(`${count(rows.length)} rows are more than a sheet holds`);
  const letters = columns.map((_, c) => columnLetters(c));

  function cell(value: Value, c: number, row: number): string {
    if (value === null) return '';
    const start = (style: keyof typeof STYLE): string => `<c r="${letters[c]}${row}" s="${STYLE[style]}"`;
    if (typeof value === 'number') return `${start('other')}><v>${value}</v></c>`;
    const style = row === 1 ? 'header' : columns[c].type;
    if (style === 'instant' && zone)
      return `${start(style)}><v>${zone.wallTimeOf(Date.parse(value)) / MILLISECONDS.d + SERIAL_OF_1970}</v></c>`;
    if (value.length > CELL_LENGTH)
      tooBig(`the ${columns[c].name} in row ${row} is longer than a cell holds`);
    return `${start(style)} t="inlineStr"><is><t xml:space="preserve">${escaped(value)}</t></is></c>`;
  }

  const data = [columns.map((column) => column.name), ...rows].map(
    (values, r) => `<row r="${r + 1}">${values.map((value, c) => cell(value, c, r + 1)).join('')}</row>`,
  );
  const widths = columns.map(
    ({ type }, c) =>
      `<col min="${c + 1}" max="${c + 1}" width="${widthOf(grid, c)}" customWidth="1" style="${STYLE[type]}"/>`,
  );
  const prompts = columns.map((column, c) => prompt(column, letters[c])).join('');
  return `<worksheet xmlns="${MAIN}"><sheetViews><sheetView workbookViewId="0">
<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>
<cols>${widths.join('')}</cols><sheetData>${data.join('')}</sheetData>
${prompts && `<dataValidations>${prompts}</dataValidations>`}</worksheet>`;
}

/** The hint shows on the header, and the choices drop down without forbidding other spellings. */
function prompt({ hint, choices }: GridColumn, letters: string): string {
  const onHeader =
    hint && `<dataValidation showInputMessage="1" prompt="${escaped(hint)}" sqref="${letters}1"/>`;
  const below =
    choices &&
    `<dataValidation type="list" allowBlank="1" sqref="${letters}2:${letters}${MOST_ROWS}"><formula1>"${choices.join()}"</formula1></dataValidation>`;
  return (onHeader ?? '') + (below ?? '');
}

function widthOf({ columns, rows }: Grid, c: number): number {
  const lengths = rows
    .slice(0, MEASURED_ROWS)
    .map(({ [c]: value }) => (typeof value === 'string' ? value.length : 0));
  return Math.min(
    100,
    3 + Math.max(columns[c].type === 'instant' ? 16 : 9, columns[c].name.length, ...lengths),
  );
}

/** SpreadsheetML spells what XML forbids as _x0001_, so text that looks like that is escaped too. */
export function escaped(text: string): string {
  return text
    .replace(
      /_(?=x[\da-fA-F]{4}_)|(?![\n\t])[\p{Cc}\p{Cs}\ufffe\uffff]/gu,
      (odd) => `_x${odd.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`,
    )
    .replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);
}
