/** Opens a folder's SQLite file, and says what is in it. docs/reference/gateway.md describes the tables. */
import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { join } from 'node:path';
import type { Database } from 'node-sqlite3-wasm';
import { lock } from './lock.js';

const FORMAT = 1;
/** Where SQLite's header holds `user_version`. */
const VERSION_OFFSET = 60;

const TABLES = `
  CREATE TABLE notes (name TEXT PRIMARY KEY, value TEXT NOT NULL);
  CREATE TABLE batches (n INTEGER PRIMARY KEY, stored REAL NOT NULL, at REAL, events TEXT NOT NULL);
  CREATE TABLE models (id INTEGER PRIMARY KEY, model TEXT NOT NULL UNIQUE);
  CREATE TABLE snapshots (
    n INTEGER PRIMARY KEY, stored REAL NOT NULL, at REAL, isStart INTEGER NOT NULL, model INTEGER NOT NULL, state TEXT);
  CREATE INDEX snapshotsByAge ON snapshots (stored);
  CREATE TABLE checkpoint (n INTEGER NOT NULL, build TEXT NOT NULL, twin BLOB NOT NULL);
  CREATE TABLE forecasts (
    id INTEGER PRIMARY KEY, n INTEGER NOT NULL, stored REAL NOT NULL, forecast TEXT NOT NULL, score TEXT NOT NULL);
  CREATE INDEX forecastsByBatch ON forecasts (n);`;

function requireKnown(format: number): void {
  if (format > FORMAT)
    throw new Error(`it has format ${format}, and this shoptwin reads up to ${FORMAT}. Install a newer one.`);
}

/** SQLite itself would write to the file, if only to recover it. */
async function formatInHeader(path: string): Promise<number> {
  if (!existsSync(path)) return 0;
  const file = await open(path);
  const { buffer } = await file.read(Buffer.alloc(100), 0, 100, 0).finally(() => file.close());
  return buffer.toString('latin1').startsWith('SQLite format 3') ? buffer.readInt32BE(VERSION_OFFSET) : 0;
}

export async function openDatabase(folder: string): Promise<{ database: Database; close: () => void }> {
  const path = join(folder, 'shoptwin.sqlite');
  let [unlock, database]: [(() => void)?, Database?] = [];
  const close = (): void => {
    database?.close();
    unlock?.();
  };
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    unlock = await lock(folder);
    requireKnown(await formatInHeader(path));
    // The library's own lock is a folder, which outlives a process that is killed.
    rmSync(`${path}.lock`, { recursive: true, force: true });
    database = new (await import('node-sqlite3-wasm')).default.Database(path);
    // It has no shared memory, so its write-ahead log needs the exclusive mode. FULL syncs at each commit.
    database.exec(`PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;
      PRAGMA journal_size_limit = 8000000`);
    const format = database.get('PRAGMA user_version')!.user_version as number;
    requireKnown(format);
    if (format === 0)
      database.exec(`BEGIN; ${TABLES} PRAGMA user_version = ${FORMAT}; COMMIT; PRAGMA wal_checkpoint`);
    return { database, close };
  } catch (error) {
    close();
    throw new Error(`Cannot use the data folder ${folder}: ${(error as Error).message}`, { cause: error });
  }
}
