/** Works out what kind of files these are, and reads them. */
import { InputError, learn, parseModel, parseState, readTables } from '../../dist/index.js';

const NO_LOG = /no column is known|neither a workbook nor text/;
const NO_TABLES = /there are no routings/;
const ONE_COLUMN = /The headers are "[^"]*"\.$/;

/** Gives `{ model, state, notes }`, with `log` if they were learned; or `{ samples }` for a list of times. */
export async function read(files, { kind, ...options }, work) {
  if (files.every(({ name }) => /\.json$/i.test(name))) return readJson(files);
  const { encoding, zone, dateOrder, decimal, timeUnit } = options;
  const asTables = () => readTables(files, { encoding, zone, dateOrder, decimal, timeUnit });
  if (kind === 'log' && files.length > 1) throw new Error('A log is one file. Choose it alone.');
  if (kind === 'tables' || files.length > 1) return asTables();

  // A log comes first, as its columns can pass for routings, while tables have no times of work.
  try {
    return await learn(files[0], { ...options, ...work });
  } catch (logError) {
    if (kind === 'log' || !(logError instanceof InputError) || !NO_LOG.test(logError.message)) throw logError;
    if (ONE_COLUMN.test(logError.message)) return { samples: files[0] };
    return asTables().catch((error) => Promise.reject(NO_TABLES.test(error.message) ? logError : error));
  }
}

async function readJson(files) {
  const contents = await Promise.all(files.map(jsonOf));
  if (Array.isArray(contents[0])) return { samples: files[0] };
  const state = contents.find((content) => content?.at);
  const model = contents.find((content) => content !== state);
  if (model === undefined) throw new Error('This is a state. Choose its model together with it.');
  const checked = parseModel(model);
  if (state) parseState(state, checked);
  return { model, state, notes: [] };
}

async function jsonOf(file) {
  try {
    return JSON.parse(await file.text());
  } catch (cause) {
    throw new Error(`Cannot use the file ${file.name}: ${cause.message}`, { cause });
  }
}
