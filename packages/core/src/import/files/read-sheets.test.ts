import * as XLSX from '@e965/xlsx';
import fc from 'fast-check';
import { gzipSync, strToU8, unzipSync, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { headerKey } from './cells.js';
import { findHeader } from './header.js';
import { allRows, readSheets } from './read-sheets.js';
import type { Cell, ReadOptions } from './sheet.js';

const fileOf = (content: string | Uint8Array) => new File([content as BlobPart], 'orders.csv');

async function read(content: string | Uint8Array, options?: ReadOptions) {
  const sheets = [];
  for await (const sheet of readSheets(fileOf(content), options)) {
    sheets.push({ name: sheet.name, rows: await allRows(sheet) });
  }
  return sheets;
}

async function cells(content: string | Uint8Array, options?: ReadOptions): Promise<Cell[][]> {
  return (await read(content, options))[0]!.rows.map((row) => row.cells);
}

describe('text files', () => {
  test.each([
    'id,time\nA,"1,5"',
    '\uFEFFid;time\r\nA;1,5\r\n',
    'id\ttime\rA\t1,5\r',
    'id|time\n\n|\nA|1,5\n',
    'sep=:\nid:time\nA:1,5',
    '"id";"time"\r\n"A";"1,5"\r\n',
  ])('%j', async (text) => {
    expect((await cells(text)).map((row) => row.join(' / '))).toEqual(['id / time', 'A / 1,5']);
  });

  test('a title does not sway the delimiter, and one column keeps its decimal commas', async () => {
    expect((await cells('Orders, March\nid;time\nA;1,5\nB;2,5')).at(-1)).toEqual(['B', '2,5']);
    expect(await cells('time\n1,5\n2,5')).toEqual([['time'], ['1,5'], ['2,5']]);
    expect((await cells('a,b\n1,5\n2,5')).at(-1)).toEqual(['2', '5']);
  });

  test('rows are numbered as a spreadsheet shows them', async () => {
    const [sheet] = await read('a,b\n\n"x\ny",1\nz,2');
    expect([sheet!.name, sheet!.rows.map((row) => row.number)]).toEqual(['orders', [1, 3, 4]]);
  });

  test('any cells survive quoting, gzip and the seams between pieces', async () => {
    const cell = fc.string({ unit: fc.constantFrom('a', '"', ',', ';', '\n', '工'), maxLength: 6 });
    const property = fc.asyncProperty(fc.array(cell, { minLength: 2, maxLength: 4 }), async (row) => {
      const line = `x,${row.map((text) => `"${text.replaceAll('"', '""')}"`).join(',')}\r\n`;
      const rows = await cells(gzipSync(strToU8(line.repeat(9000))));
      expect(rows).toHaveLength(9000);
      expect([...new Set(rows.map((found) => JSON.stringify(found)))]).toEqual([
        JSON.stringify(['x', ...row]),
      ]);
    });
    await fc.assert(property, { seed: 1, numRuns: 15 });
  });

  test('text is UTF-8 unless an encoding is named', async () => {
    const gbk = Uint8Array.of(0xb9, 0xa4, 0xb5, 0xa5);
    await expect(cells(gbk)).rejects.toThrow(/not UTF-8 text.*--encoding/);
    expect(await cells(gbk, { encoding: 'gbk' })).toEqual([['工单']]);
  });

  test('an open quote and cut gzip data are refused', async () => {
    await expect(cells('a,b\n1,2\n"3,4\n5,6')).rejects.toThrow('row 3: a cell opens a quote');
    await expect(cells(gzipSync(strToU8('a,b\n1,2\n'.repeat(99))).slice(0, 25))).rejects.toThrow('cut short');
  });
});

describe('workbooks', () => {
  function workbook(rows: unknown[][], date1904 = false, bookType: XLSX.BookType = 'xlsx'): Uint8Array {
    const book = XLSX.utils.book_new(XLSX.utils.aoa_to_sheet(rows), '工单');
    book.Workbook = { WBProps: { date1904 } };
    return new Uint8Array(XLSX.write(book, { type: 'array', bookType, bookSST: date1904 }));
  }
  const styled = (v: number, z: string) => ({ t: 'n', v, z });

  test('cells keep their kinds and places', async () => {
    const row = [
      'a & b',
      null,
      1.5,
      true,
      { t: 'n', v: 4, f: '2+2' },
      { t: 'e', v: 0x2a },
      styled(2, '0 "days"'),
    ];
    expect(await read(workbook([[], row]))).toEqual([
      { name: '工单', rows: [{ number: 2, cells: ['a & b', '', 1.5, true, 4, '#N/A', 2] }] },
    ]);
  });

  test('dates are wall times in either epoch, and times alone are text', async () => {
    const wall = Date.UTC(2027, 2, 4, 12);
    const row = [
      styled(46450.5, 'm/d/yy'),
      styled(46450.5, 'mm:ss.0'),
      styled(0.25, 'h:mm'),
      styled(1.25, '[h]:mm'),
    ];
    expect(await cells(workbook([row]))).toEqual([[{ wall }, { wall }, '06:00', '30:00']]);
    const mac = workbook([['due', styled(44988.5, 'yyyy"年"m"月"d"日"')]], true);
    expect(await cells(gzipSync(mac))).toEqual([['due', { wall }]]);
  });

  test('what cannot be read is refused with its cause', async () => {
    const whole = workbook([['a']]);
    await expect(read(workbook([['a']], false, 'xls'))).rejects.toThrow(/old \.xls.*password/);
    await expect(read(whole.slice(0, 900))).rejects.toThrow('damaged or cut short');
    await expect(read(zipSync({ 'a.txt': strToU8('a') }))).rejects.toThrow('not an .xlsx workbook');
    await expect(read(workbook([[1, { t: 'n', f: 'A1' }]]))).rejects.toThrow('row 1, column B: the formula');
  });

  test('a part that would unzip past the limit is refused', async () => {
    const parts = { ...unzipSync(workbook([['a']])), 'xl/worksheets/sheet1.xml': new Uint8Array(9) };
    const zip = Buffer.from(zipSync(parts, { level: 0 }));
    // In the zip's directory, a part's size stands 22 bytes before its name.
    zip.writeUInt32LE(6e8, zip.lastIndexOf('xl/worksheets/sheet1.xml') - 22);
    await expect(read(zip)).rejects.toThrow('past the limit of 500 MB');
  });
});

test('the header is found below titles, however it is spelled', async () => {
  expect(['Work_Order', ' work-order ', 'ＷＯＲＫ　ＯＲＤＥＲ：'].map(headerKey)).toEqual(
    Array(3).fill('workorder'),
  );
  for await (const sheet of readSheets(fileOf('Due,\n\nWORK ORDER, Due \nA,1'))) {
    const table = await findHeader(sheet, ['workOrder', 'due']);
    expect(table).toMatchObject({ headers: ['WORK ORDER', 'Due'], headerRow: 3, recognised: true });
    expect(await allRows(table)).toEqual([{ number: 4, cells: ['A', '1'] }]);
  }
});
