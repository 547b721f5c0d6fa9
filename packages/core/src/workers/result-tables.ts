import type { Grid } from '../import/tables/grid.js';
import type { Plan } from '../planner/result.js';

/** The result of `forecast()`, `compare()`, `findBottleneck()` or `plan()` as tables. */
export async function resultTables(result: object): Promise<Grid[]> {
  const { tablesOf } = await import('../import/tables/write/result-tables.js');
  if (!('allocation' in result)) return tablesOf(result);
  return tablesOf((await import('../planner/plan-tree.js')).planTree(result as Plan));
}
