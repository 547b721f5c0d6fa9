/** Tells the tables of a model from those of results, which may share a folder or a database. */
import { snakeCase, type Grid } from '../grid.js';
import { tableNamed } from '../read/names.js';

/** Starts the name of every table of results. */
export const RESULT = 'Result';

export function contentOf(name: string): 'result' | 'model' | undefined {
  if (new RegExp(`^${RESULT}[ _]`, 'i').test(name)) return 'result';
  return tableNamed(name) && 'model';
}

/** What saving must do about a table that is already there. `isOurs` says that shoptwin wrote it. */
export function fateOf(name: string, isOurs: boolean, grids: readonly Grid[]): 'keep' | 'remove' | 'refuse' {
  const content = contentOf(name);
  const isRival = content !== undefined && grids.some((grid) => contentOf(grid.name) === content);
  if (isRival && isOurs) return 'remove';
  // Under any of its names, a model's table would be read along with the new ones.
  const isInTheWay =
    (isRival && content === 'model') || grids.some((grid) => snakeCase(grid.name) === name.toLowerCase());
  return isInTheWay ? 'refuse' : 'keep';
}
