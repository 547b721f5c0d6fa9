import { refuse } from '../../model/input-error.js';
import { count } from '../../model/wording.js';
import { pause } from '../../work/slices.js';
import { isXml } from '../files/read-sheets.js';
import type { Row } from '../files/sheet.js';
import { openSource, type Source } from '../files/source.js';
import { assemble } from './assemble.js';
import { meaningOf } from './column-names.js';
import type { EventLog } from './event-log.js';
import { logIn, logInSheets } from './find-log.js';
import { LOG_LIMITS } from './limits.js';
import { operationsOf } from './operations.js';
import { parseLogOptions, type LogOptions } from './options.js';
import { readRecords } from './records.js';

/** Milliseconds of work between reports of progress. */
const BEAT = 100;
/** Rows after which the share that has been read foretells the whole. */
const FORETELLING = 200_000;

/** Reads a CSV, xlsx or XES file, gzipped or not, into a row for each operation. */
export async function readLog(file: File, options?: LogOptions): Promise<EventLog> {
  if (!(file instanceof Blob))
    refuse('log', '', 'expected a File. In Node, make one with new File([bytes], name).');
  return read(file, parseLogOptions(options), []);
}

/** `attributes` are those that an XES file is known to have. */
async function read(file: File, options: LogOptions, attributes: string[]): Promise<EventLog> {
  options.signal?.throwIfAborted();
  const source = await openSource(file);
  const found = isXml(source)
    ? await logIn(
        source.subject,
        (await import('./xes.js')).xesTable(source, attributes, options.encoding),
        options,
      )
    : await logInSheets(source, options);
  const known = attributes.length;
  const records = await readRecords(found, watched(found.rows, source, file.size, options), options);
  // An attribute that first came after the columns were chosen may deserve a role.
  if (attributes.slice(known).some(meaningOf)) return read(file, options, attributes);
  const log = assemble(found, records, operationsOf(found, records));
  options.onProgress?.({ done: file.size, total: file.size });
  return log;
}

async function* watched(
  batches: AsyncIterable<Row[]>,
  { subject, progress }: Source,
  total: number,
  { signal, onProgress }: LogOptions,
): AsyncGenerator<Row[]> {
  let rows = 0;
  let nextBeat = 0;
  for await (const batch of batches) {
    rows += batch.length;
    if (rows > LOG_LIMITS.rows || (rows > FORETELLING && rows / progress.share > 1.5 * LOG_LIMITS.rows)) {
      refuse(
        subject,
        '',
        `it has more rows than the limit of ${count(LOG_LIMITS.rows)}. Export a shorter period.`,
      );
    }
    if (performance.now() >= nextBeat) {
      onProgress?.({ done: Math.floor(progress.share * total), total });
      // A file in memory never waits, so an abort would never be heard.
      await pause();
      nextBeat = performance.now() + BEAT;
    }
    signal?.throwIfAborted();
    yield batch;
  }
}
