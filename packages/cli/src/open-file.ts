import { FILE_LIMITS } from '@shoptwin/core/import/files/limits.js';
import { openAsBlob } from 'node:fs';
import { open } from 'node:fs/promises';
import { basename } from 'node:path';

/** A file that is read only as it is used. `subject` is what it should hold, such as "log". */
export async function openFile(subject: string, path: string): Promise<File> {
  try {
    // `openAsBlob` gives no cause when it fails.
    const handle = await open(path);
    try {
      const stats = await handle.stat();
      // Node 20 would give only the start of a file past 4 GiB, and say nothing.
      if (stats.size > FILE_LIMITS.bytes)
        throw new Error(`it is past the limit of ${FILE_LIMITS.bytes / 1e9} GB`);
      // A pipe has no size and can be read only once, so it is held whole.
      const content = stats.isFile() ? await openAsBlob(path) : await handle.readFile();
      return new File([content], basename(path));
    } finally {
      await handle.close();
    }
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    const cause = { ENOENT: 'there is no such file', EISDIR: 'it is a folder' }[code] ?? message;
    throw new Error(`Cannot read the ${subject} ${path}: ${cause}.`, { cause: error });
  }
}
