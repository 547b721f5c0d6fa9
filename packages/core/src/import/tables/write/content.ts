/** Tells the tables of a model from those of results, which may share a folder or a database. */
import type { Grid } from '../grid.js';
import { tableNamed } from '../read/names.js';

/** Starts the name of every table of results. */
export const RESULT = 'Result';

export function contentOf(name: string): 'result' | 'model' | undefined {
  if (new RegExp(`^${RESULT}[ _]`, 'i').test(name)) return 'result';
  return tableNamed(name) && 'model';
}

/** Whether a table of this name would be read along with these, so that it must not be left beside them. */
export function isSupersededBy(grids: readonly Grid[], name: string): boolean {
  const content = contentOf(name);
  return content !== undefined && grids.some((grid) => contentOf(grid.name) === content);
}
