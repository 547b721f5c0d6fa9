/** The largest files that are read. */
export const FILE_LIMITS = {
  /** Of a text file, after any gzip is undone. */
  bytes: 4e9,
  /** Of a workbook, and of the parts that are read from it once unzipped, as each is held whole. */
  workbookBytes: 5e8,
  /** Characters in one row of a text file, which only a quote left open reaches. */
  rowLength: 4e6,
  /** Rows that are searched for a header. */
  titleRows: 50,
} as const;
