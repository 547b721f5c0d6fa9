import { refuse } from '../../../model/input-error.js';
import { shown } from '../../../model/wording.js';
import { snakeCase, type Grid } from '../grid.js';
import { fateOf } from '../write/content.js';
import { identifier, tablesIn, textRows, withDatabase, type Database } from './engine.js';
import { inWalMode, sqliteModeOf } from './header.js';

/** SQLite keeps a table's statement, comments and all, which tells our tables from others of the same name. */
const MARK = '/* written by shoptwin */';

export async function databaseBytes(grids: readonly Grid[], into?: File): Promise<Uint8Array<ArrayBuffer>> {
  const bytes = await withDatabase(into, (database) => {
    const written = new Set(grids.map(({ name }) => snakeCase(name)));
    const attached: string[] = [];
    database.exec('BEGIN');
    for (const { name, sql } of tablesIn(database)) {
      const fate = fateOf(name, sql.includes(MARK), grids);
      if (fate === 'keep') continue;
      if (fate === 'refuse')
        refuse(
          `database ${into!.name}`,
          '',
          `its table ${shown(name)} was not written by shoptwin, and is in the way. Rename it, or save to another file.`,
        );
      const query =
        "SELECT sql FROM sqlite_master WHERE tbl_name = ? AND type IN ('index', 'trigger') AND sql NOT NULL";
      if (written.has(name)) attached.push(...textRows(database, query, [name]).flat());
      database.exec(`DROP TABLE ${identifier(name)}`);
    }
    for (const grid of grids) createTable(database, grid);
    for (const sql of attached) database.exec(sql);
    database.exec('COMMIT');
    return database.export();
  });
  // This build of SQLite leaves every database in journal mode.
  return into && (await sqliteModeOf(into)) === 'wal' ? inWalMode(bytes) : bytes;
}

function createTable(database: Database, { name, columns, rows }: Grid): void {
  const table = identifier(snakeCase(name));
  const definitions = columns.map((column, c) => {
    // SQLite would turn the numbers of a TEXT column into text, and the 007 of a NUMERIC one into 7.
    const hasNumbers = rows.some((row) => typeof row[c] === 'number');
    const type = !hasNumbers ? 'TEXT' : column.type === 'other' ? 'NUMERIC' : '';
    return `${identifier(snakeCase(column.name))} ${type}`.trim();
  });
  database.exec(`CREATE TABLE ${table} (${MARK} ${definitions.join(', ')})`);
  const insert = database.prepare(`INSERT INTO ${table} VALUES (${columns.map(() => '?').join()})`);
  for (const row of rows) insert.run(row);
}
