/** Tables made without the product's own writers. */
import * as XLSX from '@e965/xlsx';
import initSqlJs from 'sql.js';

export const SQL = await initSqlJs();

export const csv = (tables) => Object.entries(tables).map(([name, text]) => new File([text], `${name}.csv`));
export const bytesOf = async (file) => new Uint8Array(await file.arrayBuffer());

/** By another library than the product's own writer. */
export function workbook(sheets) {
  const book = XLSX.utils.book_new();
  for (const [name, rows] of Object.entries(sheets))
    XLSX.utils.book_append_sheet(book, XLSX.utils.aoa_to_sheet(rows), name);
  return new File([XLSX.write(book, { type: 'array', bookType: 'xlsx' })], 'plant.xlsx');
}

export function database(sql, bytes) {
  const opened = new SQL.Database(bytes);
  opened.exec(sql);
  return opened.export();
}
