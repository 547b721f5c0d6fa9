/** The largest logs that are read. */
export const LOG_LIMITS = {
  /** Rows of a table, or events of an XES file. */
  rows: 20_000_000,
  /** Different jobs, products, activities or machines. */
  names: 8_000_000,
  /** Starts of one activity of one job that await their finish at once. */
  openStarts: 10_000,
  /** Different attributes of an XES file. */
  attributes: 2000,
  /** The first rows, whose cells help to tell what each column is. */
  sampleRows: 2000,
} as const;
