/** Saves a shop or a result in the form that the path's ending names. */
import {
  designOf,
  modelTables,
  parseModel,
  parseState,
  resultTables,
  writeSqlite,
  writeWorkbook,
  type Grid,
  type Learned,
} from '@shoptwin/core';
import { extname } from 'node:path';
import { openFile } from '../open-file.js';
import { readJson } from '../read-json.js';
import { requireSettled } from './database.js';
import { saveFolder } from './folder.js';
import type { Shop } from './load.js';
import { isSameFile, replaceFiles, statOf } from './paths.js';

type Form = 'json' | 'workbook' | 'database' | 'folder';

const FORMS: Record<string, Form> = {
  '.json': 'json',
  '.xlsx': 'workbook',
  '.sqlite': 'database',
  '.sqlite3': 'database',
  '.db': 'database',
  '': 'folder',
};

/** A JSON file is replaced only by one of its kind, which is the first here whose key it has. */
const JSON_KEYS = { result: ['replications', 'baseline', 'allocation'], model: ['timeUnit'], state: ['at'] };
type Kind = keyof typeof JSON_KEYS;

/** Returns the paths that were written. JSON keeps the state in a file of its own. */
export async function saveShop(path: string, { model, state }: Shop, inputs: string[]): Promise<string[]> {
  const form = await formOf(path);
  await requireApart(path, inputs);
  if (form !== 'json') {
    await saveTables(path, form, await modelTables(model, state));
    return [path];
  }
  const checked = parseModel(model);
  const design = designOf(checked);
  const files = new Map([[path, await jsonFor(path, 'model', design.lines.length > 0 ? design : checked)]]);
  if (state) {
    const statePath = path.replace(/\.json$/i, '-state$&');
    await requireApart(statePath, inputs);
    files.set(statePath, await jsonFor(statePath, 'state', parseState(state, checked)));
  }
  await replaceFiles(files);
  return [...files.keys()];
}

/** As they were learned, with no defaults filled in, so that they are short enough to read and edit. */
export async function saveLearned(
  modelPath: string,
  statePath: string,
  { model, state }: Learned,
): Promise<void> {
  const [modelFile, stateFile] = [
    await jsonFor(modelPath, 'model', model),
    await jsonFor(statePath, 'state', state),
  ];
  await replaceFiles(
    new Map([
      [modelPath, modelFile],
      [statePath, stateFile],
    ]),
  );
}

/** Checks the path at once, so that a long run is not wasted, and returns what saves its result. */
export async function resultSaver(
  path: string,
  inputs: string[],
): Promise<(result: object, zone: string) => Promise<void>> {
  const form = await formOf(path);
  // A folder or database takes results beside the model's tables.
  if (form === 'json' || form === 'workbook') await requireApart(path, inputs);
  return async (result, zone) => {
    if (form === 'json') await replaceFiles(new Map([[path, await jsonFor(path, 'result', result)]]));
    else await saveTables(path, form, await resultTables(result), zone);
  };
}

async function formOf(path: string): Promise<Form> {
  const found = await statOf(path);
  const form = found?.isDirectory() || /[/\\]$/.test(path) ? 'folder' : FORMS[extname(path).toLowerCase()];
  if (form && (!found || (form === 'folder' ? found.isDirectory() : found.isFile()))) return form;
  throw new Error(
    `Cannot save to ${path}: name a .json, .xlsx, .sqlite or .db file, or a folder for CSV files.`,
  );
}

async function requireApart(path: string, inputs: string[]): Promise<void> {
  for (const input of inputs)
    if (await isSameFile(path, input))
      throw new Error(`Cannot save to ${path}: it is the input. Choose another name.`);
}

async function saveTables(path: string, form: Form, tables: Grid[], zone?: string): Promise<void> {
  if (form === 'folder') return saveFolder(path, tables);
  if (form === 'database') await requireSettled(path, 'save to');
  const replacing = (await statOf(path)) && (await openFile(form, path));
  const file = await (form === 'database'
    ? writeSqlite(tables, { replacing })
    : writeWorkbook(tables, { replacing, zone }));
  await replaceFiles(new Map([[path, file]]));
}

async function jsonFor(path: string, kind: Kind, content: object): Promise<Blob> {
  if ((await statOf(path))?.size && kindOf(await readJson(kind, path).catch(() => null)) !== kind)
    throw new Error(
      `Cannot save to ${path}: it holds something other than a ${kind}. Remove it, or choose another name.`,
    );
  return new Blob([JSON.stringify(content, null, 2), '\n']);
}

function kindOf(json: unknown): Kind | undefined {
  const kinds = Object.keys(JSON_KEYS) as Kind[];
  return kinds.find((kind) => JSON_KEYS[kind].some((key) => key in Object(json)));
}
