/** What every kind of file is read into. */

/** A date in a workbook: what a wall clock showed, as milliseconds since 1970 if that clock had been in UTC. */
export interface WallTime {
  wall: number;
}

/**
 * Every cell of a text file is text. An empty cell is `''`, and a row may stop short of the last column.
 * A workbook's errors and its times without a date are text too, such as `#N/A` and `06:00`.
 */
export type Cell = string | number | boolean | WallTime;

export interface Row {
  /** As a spreadsheet shows it, from 1. */
  number: number;
  cells: Cell[];
}

export interface Sheet {
  /** A workbook's name for it; a text file's own name, less its extension. */
  name: string;
  /** Every row that is not blank, a few thousand at a time, so that a file need never be in memory whole. */
  rows: AsyncIterable<Row[]>;
  /** Of a text file. */
  delimiter?: string;
  /** Of a workbook that counts its days from 1904. */
  from1904?: boolean;
  /** Of XML, whose rows are numbered by their line and whose columns are attributes. */
  xml?: boolean;
}

export interface ReadOptions {
  /** Of text files, as `TextDecoder` names it. Default: UTF-8. */
  encoding?: string;
  /** For times that have no offset. Default: UTC. */
  zone?: string;
  /** Settles dates such as 03/04/2027, or 27/03/04. */
  dateOrder?: 'dmy' | 'mdy' | 'ymd';
  /** Settles numbers such as 1,234. */
  decimal?: '.' | ',';
}

/** A sheet from its header down. */
export interface Table extends Sheet {
  /** The rows above the header. */
  titles: Row[];
  /** Trimmed; `''` for a column that has none. */
  headers: string[];
  headerRow: number;
  /** False where no row passed for a header, so that the first of the fullest rows stands in. */
  recognised: boolean;
}
