/** All the gateway's SQL. Batches are numbered from 1; whatever else has an `n` comes just after that batch. */
import type { Database, JSValue } from 'node-sqlite3-wasm';
import { openDatabase } from './database.js';

/** `at` is the twin's time before the batch, or null if it had none; text is JSON. */
export interface Batch {
  n: number;
  at: number | null;
  events: string;
}

export interface Snapshot {
  n: number;
  model: string;
  /** Null for an empty shop that has no time yet. */
  state: string | null;
  /** 1 if it does not follow from the batches before it: the first, a reset, or a change of model. */
  isStart: number;
}

export interface Checkpoint {
  n: number;
  build: string;
  twin: Uint8Array;
}

export interface StoredForecast {
  n: number;
  stored: number;
  forecast: string;
  score: string;
}

/** Rows that are read at once, and that are deleted at once. */
const [PAGE, PRUNED] = [16, 5000];
const SNAPSHOTS = 'SELECT n, models.model, state, isStart FROM snapshots JOIN models ON id = snapshots.model';

export class Store {
  private constructor(
    private readonly database: Database,
    readonly close: () => void,
  ) {}

  static async open(folder: string): Promise<Store> {
    const { database, close } = await openDatabase(folder);
    return new Store(database, close);
  }

  /** When it returns, all of `write` is on the disk. If it throws, none is. */
  transaction(write: () => void): void {
    const { database } = this;
    try {
      database.exec('BEGIN');
      write();
      database.exec('COMMIT');
    } catch (error) {
      if (database.inTransaction) database.exec('ROLLBACK');
      throw error;
    }
  }

  note<Value>(name: string): Value | undefined {
    const [row] = this.rows<{ value: string }>('SELECT value FROM notes WHERE name = ?', name);
    return row && (JSON.parse(row.value) as Value);
  }

  setNotes(notes: Record<string, unknown>): void {
    for (const [name, value] of Object.entries(notes))
      this.database.run('REPLACE INTO notes VALUES (?, ?)', [name, JSON.stringify(value)]);
  }

  addBatch({ n, at, events }: Batch): void {
    this.database.run('INSERT INTO batches VALUES (?, ?, ?, ?)', [n, Date.now(), at, events]);
  }

  /** No statement stays open between batches, so a reader may take its time. */
  *batchesAfter(n: number): Generator<Batch> {
    const sql = `SELECT n, at, events FROM batches WHERE n > ? ORDER BY n LIMIT ${PAGE}`;
    for (let page; (page = this.rows<Batch>(sql, n)).length > 0; n = page.at(-1)!.n) yield* page;
  }

  addSnapshot({ n, model, state, isStart }: Snapshot, at: number | null): void {
    this.database.run('INSERT OR IGNORE INTO models (model) VALUES (?)', [model]);
    this.database.run(
      'INSERT OR IGNORE INTO snapshots SELECT ?, ?, ?, ?, id, ? FROM models WHERE model = ?',
      [n, Date.now(), at, isStart, state, model],
    );
  }

  lastStart(): Snapshot | undefined {
    return this.snapshot('WHERE isStart ORDER BY n DESC');
  }

  startAt(n: number): Snapshot | undefined {
    return this.snapshot('WHERE isStart AND n = ?', n);
  }

  /** The newest that is no later than an instant; or with none so old, the oldest. */
  snapshotBy(at: number): Snapshot {
    const isOlder = 'at <= ? OR (at IS NULL AND n = 1)';
    return this.snapshot(`WHERE ${isOlder} ORDER BY n DESC`, at) ?? this.snapshot('ORDER BY n')!;
  }

  /** The one that is `back` before the newest, or as near to that as the last start and the retention allow. */
  earlierSnapshot(back: number): Snapshot {
    const recent = 'SELECT n FROM snapshots WHERE n >= ? ORDER BY n DESC LIMIT ?';
    return this.snapshot(`WHERE n IN (${recent}) ORDER BY n`, this.lastStart()!.n, back + 1)!;
  }

  checkpoint(): Checkpoint | undefined {
    return this.rows<Checkpoint>('SELECT * FROM checkpoint')[0];
  }

  setCheckpoint({ n, build, twin }: Checkpoint): void {
    this.database.exec('DELETE FROM checkpoint');
    this.database.run('INSERT INTO checkpoint VALUES (?, ?, ?)', [n, build, twin]);
  }

  addForecast({ n, stored, forecast, score }: StoredForecast): void {
    this.database.run('INSERT INTO forecasts VALUES (NULL, ?, ?, ?, ?)', [n, stored, forecast, score]);
  }

  forecastsFrom(n: number): StoredForecast[] {
    return this.rows('SELECT * FROM forecasts WHERE n >= ? ORDER BY n, id', n);
  }

  /** The newest first. */
  forecastsBefore(stored: number, most: number): StoredForecast[] {
    return this.rows('SELECT * FROM forecasts WHERE stored < ? ORDER BY id DESC LIMIT ?', stored, most);
  }

  /** Deletes some of what was stored before an instant. What is left begins with a snapshot, and has the checkpoint's batches. */
  prune(before: number): void {
    const [{ n } = { n: 0 }] = this.rows<{ n: number }>(
      'SELECT n FROM snapshots WHERE stored < ? AND n <= (SELECT n FROM checkpoint) ORDER BY stored DESC LIMIT 1',
      before,
    );
    if (n === 0) return;
    const { database } = this;
    this.transaction(() => {
      // The oldest that is left stands for the start.
      if (database.run('DELETE FROM snapshots WHERE n < ?', [n]).changes > 0)
        database.run('UPDATE snapshots SET isStart = 1 WHERE n = ?', [n]);
      database.run(`DELETE FROM batches WHERE n <= min(?, (SELECT min(n) FROM batches) + ${PRUNED})`, [n]);
      database.run('DELETE FROM forecasts WHERE n < ?', [n]);
    });
  }

  private snapshot(which: string, ...values: JSValue[]): Snapshot | undefined {
    return this.rows<Snapshot>(`${SNAPSHOTS} ${which} LIMIT 1`, ...values)[0];
  }

  private rows<Row>(sql: string, ...values: JSValue[]): Row[] {
    return this.database.all(sql, values) as Row[];
  }
}
