/** Saves tables in each form. What is already there is replaced only if shoptwin wrote it. */
import { refuse } from '../../../model/input-error.js';
import type { Grid } from '../grid.js';
import { contentOf } from './content.js';

export interface SaveOptions {
  /** Of the file. */
  name?: string;
  /** The file that it is to take the place of. A database keeps its other tables. */
  replacing?: File;
}

export interface WorkbookOptions extends SaveOptions {
  /** Makes instants date cells, on this zone's clocks. Default: ISO text, which keeps their offsets. */
  zone?: string;
}

export async function workbookFile(
  grids: readonly Grid[],
  { name = 'tables.xlsx', replacing, zone }: WorkbookOptions,
): Promise<File> {
  const { applicationOf, workbookBytes } = await import('./workbook.js');
  const contents = [...new Set(grids.flatMap((grid) => contentOf(grid.name) ?? []))].join(' and ');
  const application = `shoptwin ${contents}`;
  if (replacing?.size && applicationOf(new Uint8Array(await replacing.arrayBuffer())) !== application)
    refuse(
      `file ${replacing.name}`,
      '',
      `it was not last saved by shoptwin with ${contents} tables. Remove it, or save to another file.`,
    );
  const type = 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet';
  return new File([workbookBytes(grids, application, zone)], name, { type });
}

export async function databaseFile(
  grids: readonly Grid[],
  { name = 'tables.sqlite', replacing }: SaveOptions,
): Promise<File> {
  const { databaseBytes } = await import('../sqlite/write.js');
  const bytes = await databaseBytes(grids, replacing);
  return new File([bytes], name, { type: 'application/vnd.sqlite3' });
}
