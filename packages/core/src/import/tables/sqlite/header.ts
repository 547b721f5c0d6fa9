const MAGIC = 'SQLite format 3\0';
const WRITE_VERSION = 18;
const WAL = 2;

/** How a SQLite file keeps its changes; undefined for any other file. */
export async function sqliteModeOf(file: Blob): Promise<'journal' | 'wal' | undefined> {
  const head = new Uint8Array(await file.slice(0, WRITE_VERSION + 1).arrayBuffer());
  if (!String.fromCharCode(...head).startsWith(MAGIC)) return undefined;
  return head[WRITE_VERSION] === WAL ? 'wal' : 'journal';
}

/** The mode is two bytes of the header: the versions for writing and for reading. */
export function inWalMode(bytes: Uint8Array<ArrayBuffer>): Uint8Array<ArrayBuffer> {
  return bytes.fill(WAL, WRITE_VERSION, WRITE_VERSION + 2);
}
