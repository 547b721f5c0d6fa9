const MAGIC = 'SQLite format 3\0';
const WRITE_VERSION = 18;

/** How a SQLite file keeps its changes; undefined for any other file. */
export async function sqliteModeOf(file: Blob): Promise<'journal' | 'wal' | undefined> {
  const head = new Uint8Array(await file.slice(0, WRITE_VERSION + 1).arrayBuffer());
  if (!String.fromCharCode(...head).startsWith(MAGIC)) return undefined;
  return head[WRITE_VERSION] === 2 ? 'wal' : 'journal';
}
