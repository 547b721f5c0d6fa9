/** A table as it is handed to the writers of workbooks, CSV files and databases. */

/** Null is a blank. */
export type Value = string | number | null;

export interface GridColumn {
  name: string;
  /** `text` is the user's own, which a spreadsheet must not reinterpret. An `instant` is ISO 8601 text. */
  type: 'text' | 'instant' | 'other';
  /** A workbook shows these two to whoever fills the column in. */
  hint?: string;
  choices?: readonly string[];
}

export interface Grid {
  name: string;
  columns: GridColumn[];
  rows: Value[][];
}

/** What a spreadsheet's cell can hold. */
export const CELL_LENGTH = 32_767;

/** A table's or column's name as files and SQL spell it. */
export function snakeCase(name: string): string {
  return name.toLowerCase().replaceAll(' ', '_');
}
