/** SQLite as WebAssembly. This build of sql.js needs no file system, so it serves in Node as well. */
// @ts-expect-error The package has no types, and the few that are used are declared below.
import initSqlJs from 'sql.js/dist/sql-wasm-browser.js';
// @ts-expect-error The build makes it a data URL.
import wasmUrl from 'sql.js/dist/sql-wasm-browser.wasm?url';
import { InputError, refuse } from '../../../model/input-error.js';

export type SqlValue = string | number | bigint | Uint8Array | null;

interface Statement {
  run(values: SqlValue[]): void;
  step(): boolean;
  get(parameters: null, config: { useBigInt: boolean }): SqlValue[];
  getColumnNames(): string[];
}

export interface Database {
  exec(sql: string, values?: SqlValue[]): { values: SqlValue[][] }[];
  prepare(sql: string): Statement;
  export(): Uint8Array<ArrayBuffer>;
  close(): void;
}

let engine: Promise<{ Database: new (bytes?: Uint8Array) => Database }> | undefined;

/** Works on a copy of the file in memory, or on a new database. */
export async function withDatabase<Result>(
  file: File | undefined,
  work: (database: Database) => Result,
): Promise<Result> {
  const subject = `database ${file?.name ?? ''}`.trim();
  const { Database } = await (engine ??= start()).catch((error: Error) =>
    refuse(
      subject,
      '',
      `SQLite cannot start. A page must allow 'wasm-unsafe-eval' for it. (${error.message})`,
    ),
  );
  const database = new Database(file && new Uint8Array(await file.arrayBuffer()));
  try {
    return work(database);
  } catch (error) {
    throw error instanceof InputError ? error : refuse(subject, '', `${(error as Error).message}.`);
  } finally {
    database.close();
  }
}

async function start(): NonNullable<typeof engine> {
  const binary = atob((wasmUrl as string).split(',')[1]);
  const module = await WebAssembly.compile(Uint8Array.from(binary, (byte) => byte.charCodeAt(0)));
  return initSqlJs({
    instantiateWasm: (imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void) =>
      WebAssembly.instantiate(module, imports).then(receive),
  });
}

export function identifier(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

export function textRows(database: Database, sql: string, values?: SqlValue[]): string[][] {
  return (database.exec(sql, values)[0]?.values ?? []) as string[][];
}

/** Tables and views, each with the statement that made it. */
export function tablesIn(database: Database): { name: string; sql: string }[] {
  const query =
    "SELECT name, sql FROM sqlite_master WHERE type IN ('table', 'view') AND name NOT GLOB 'sqlite_*'";
  return textRows(database, query).map(([name, sql]) => ({ name, sql }));
}
