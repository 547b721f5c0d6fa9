import { open, realpath } from 'node:fs/promises';
import { statOf } from './paths.js';

/** A database is read and replaced as one file, so its changes must not be in another. */
export async function requireSettled(path: string, verb: 'read' | 'save to'): Promise<void> {
  const real = await realpath(path).catch(() => path);
  const fail = (cause: string): never => {
    throw new Error(`Cannot ${verb} the database ${path}: ${cause}`);
  };
  const wal = await statOf(`${real}-wal`);
  if (wal && verb === 'save to')
    fail(`${real}-wal shows that a program has it open. Close that, or save to another file.`);
  if (wal?.size)
    fail(
      `its latest rows are still in ${real}-wal. Close the program that has it open, or use a copy: sqlite3 "${path}" ".backup copy.db"`,
    );
  if (await isLive(`${real}-journal`))
    fail(`${real}-journal shows an unfinished change. Wait for it, or open the database once with sqlite3.`);
}

/** Some journal modes keep the file between changes, and empty it or zero its header. */
async function isLive(journal: string): Promise<boolean> {
  if (!(await statOf(journal))) return false;
  const handle = await open(journal);
  const { buffer } = await handle.read(Buffer.alloc(28)).finally(() => handle.close());
  return buffer.some((byte) => byte !== 0);
}
