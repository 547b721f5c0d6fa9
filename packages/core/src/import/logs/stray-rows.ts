/** Rows that people and report writers put among a log's own. */
import { isBlank, textOf } from '../files/cells.js';
import type { Row, Table } from '../files/sheet.js';
import type { Choices } from './choose-columns.js';

const TOTAL_WORDS =
  '(grand |sub-?)?totals?|sum|count|average|(zwischen|gesamt)?summe|gesamt(ergebnis)?|合计|合計|总计|總計|小计|汇总';
/** Such as "Total for March", and "WO-7 Total", which a spreadsheet's subtotals write. */
const TOTAL = new RegExp(`^(${TOTAL_WORDS})(?![a-z])| total$`, 'i');
const BARE_TOTAL = new RegExp(`^(${TOTAL_WORDS})[:：]?$`, 'i');

/** As in a row of units below the header. */
const UNIT = /^[([].*[)\]]$|^(s|sec|min|h|d|pcs|-)$/i;

/** Gives the note for a row that is no part of the log. */
export function strayRowTest(table: Table, choices: Choices): (row: Row) => string | undefined {
  if (table.xml) return () => undefined;
  const job = choices.job!.column;
  const step = (choices.activity ?? choices.machine)!.column;
  const times = [choices.start, choices.end, choices.timestamp].flatMap((choice) => choice?.column ?? []);
  const used = Object.values(choices).map(({ column }) => column);
  const isHeader = (cells: Row['cells']): boolean =>
    used.every((column) => textOf(cells[column]) === table.headers[column]);

  return ({ cells }) => {
    const [jobText, stepText] = [textOf(cells[job]), textOf(cells[step])];
    if (isHeader(cells)) return 'Repeats of the header were left out';
    const hasTime = times.some((column) => !isBlank(cells[column]));
    if (jobText !== '' && stepText !== '' && hasTime && !BARE_TOTAL.test(jobText)) return undefined;
    const filled = cells.map(textOf).filter(Boolean);
    if (TOTAL.test(filled[0]!) || BARE_TOTAL.test(jobText)) return 'Totals were left out';
    const isRemark =
      filled.length === 1 ||
      filled.every((text) => UNIT.test(text)) ||
      used.every((column) => isBlank(cells[column]));
    return isRemark ? 'Remarks and other rows that hold no operation were left out' : undefined;
  };
}
