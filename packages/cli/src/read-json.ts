import { parseJson } from '@shoptwin/core/model/json.js';
import { readFile } from 'node:fs/promises';

/** `subject` is what the file should hold, such as "model". */
export async function readJson(subject: string, path: string): Promise<unknown> {
  const bytes = await readFile(path).catch((error: NodeJS.ErrnoException) => {
    const cause = error.code === 'ENOENT' ? 'there is no such file' : error.message;
    throw new Error(`Cannot read the ${subject} ${path}: ${cause}.`);
  });
  return parseJson(`${subject} ${path}`, bytes);
}
