import { writeCsv, type Grid } from '@shoptwin/core';
import { fateOf } from '@shoptwin/core/import/tables/write/content.js';
import { readdir, readFile, rm } from 'node:fs/promises';
import { join, parse } from 'node:path';
import { isTableFile, replaceFiles } from './paths.js';

/** Lists the files that shoptwin wrote in a folder, which alone it may replace or remove. */
const RECORD = '.shoptwin';

export async function saveFolder(folder: string, tables: Grid[]): Promise<void> {
  const present = await readdir(folder).catch((): string[] => []);
  const ours = present.includes(RECORD)
    ? (await readFile(join(folder, RECORD), 'utf8')).split(/\r?\n/).filter(Boolean)
    : [];
  const fated = (fate: string): string[] =>
    present.filter(
      (name) => isTableFile(name) && fateOf(parse(name).name, ours.includes(name), tables) === fate,
    );
  const [superseded, [foreign]] = [fated('remove'), fated('refuse')];
  if (foreign !== undefined)
    throw new Error(
      `Cannot save to ${folder}: its ${foreign} was not written by shoptwin, and is in the way. Move it, or save to another folder.`,
    );

  const files = await writeCsv(tables);
  const written = files.map(({ name }) => name);
  const record = [...new Set([...ours.filter((name) => !superseded.includes(name)), ...written])];
  await replaceFiles(
    new Map([
      [join(folder, RECORD), new Blob([record.join('\n'), '\n'])],
      ...files.map((file): [string, Blob] => [join(folder, file.name), file]),
    ]),
  );
  for (const name of superseded) if (!written.includes(name)) await rm(join(folder, name));
}
