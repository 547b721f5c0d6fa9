/** Loads a model, with its state, from JSON, a workbook, CSV files or a SQLite database. */
import { readTables, type ModelInput, type StateInput, type TableOptions } from '@shoptwin/core';
import { TIME_UNITS } from '@shoptwin/core/model/time.js';
import { Option, type Command } from 'commander';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { openFile } from '../open-file.js';
import { withReadFlags } from '../read-flags.js';
import { readJson } from '../read-json.js';
import { requireSettled } from './database.js';
import { isTableFile, statOf } from './paths.js';

export interface Shop {
  model: ModelInput;
  state?: StateInput;
}

export interface LoadFlags extends Pick<
  TableOptions,
  'encoding' | 'zone' | 'dateOrder' | 'decimal' | 'timeUnit'
> {
  state?: string;
}

/** Adds the flags of `LoadFlags`. */
export function withLoadFlags(command: Command): Command {
  command.option('--state <file>', "the floor now, as JSON (default: the model's tables, or an empty shop)");
  return withModelFlags(command);
}

/** The same, for a command that has no use for a state. */
export function withModelFlags(command: Command): Command {
  return withReadFlags(command).addOption(
    new Option('--time-unit <unit>', 'for tables that state none').choices(TIME_UNITS),
  );
}

/** Parts the flags of loading from a command's others. */
export function splitLoadFlags<Flags extends LoadFlags>(
  flags: Flags,
): [LoadFlags, Omit<Flags, keyof LoadFlags>] {
  const { state, encoding, zone, dateOrder, decimal, timeUnit, ...others } = flags;
  return [{ state, encoding, zone, dateOrder, decimal, timeUnit }, others];
}

/** Prints on stderr what was assumed or left unread. */
export async function loadShop(path: string, { state, ...flags }: LoadFlags): Promise<Shop> {
  const shop = await loadModel(path, { ...flags, withoutState: state !== undefined });
  return state === undefined ? shop : { ...shop, state: (await readJson('state', state)) as StateInput };
}

async function loadModel(path: string, options: TableOptions): Promise<Shop> {
  const found = await statOf(path);
  if (found?.isDirectory()) return fromTables(await filesIn(path), options);
  // A pipe can be read only once.
  const file = found?.isFile() ? await openFile('model', path) : undefined;
  if (!file || (await isJson(file))) return { model: (await readJson('model', path)) as ModelInput };
  await requireSettled(path, 'read');
  return fromTables([file], { ...options, checkpointed: true });
}

async function isJson(file: File): Promise<boolean> {
  return /\.json[c5]?$/i.test(file.name) || /^\s*(\{|\/[/*])/.test(await file.slice(0, 256).text());
}

async function filesIn(folder: string): Promise<File[]> {
  const names = (await readdir(folder)).filter((name) => !name.startsWith('.')).sort();
  for (const name of names.filter((name) => /\.(xls[xm]?|ods|txt)$/i.test(name)))
    console.error(`Note: Did not read ${name}: a folder is read for its .csv and .tsv files.`);
  return Promise.all(names.filter(isTableFile).map((name) => openFile('table', join(folder, name))));
}

async function fromTables(files: File[], options: TableOptions): Promise<Shop> {
  const { notes, ...shop } = await readTables(files, options);
  for (const note of notes) console.error(`Note: ${note}`);
  return shop;
}
