import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { Cell, ReadOptions, Table } from './sheet.js';
import { TableReader } from './table-reader.js';

function readerOf(options?: ReadOptions, delimiter?: string): TableReader {
  return new TableReader('file', { name: 'Orders', headers: ['Due'], delimiter } as Table, options);
}
const rowsOf = (...rows: Cell[][]) => rows.map((cells, i) => ({ number: i + 2, cells }));
const columnOf = (cells: Cell[]) => rowsOf(...cells.map((cell) => [cell]));
const iso = (values: Float64Array) => [...values].map((value) => new Date(value).toISOString().slice(0, 16));
const instants = (cells: Cell[], options?: ReadOptions) =>
  iso(readerOf(options).instants(0, columnOf(cells)).values());
const numbers = (cells: Cell[], options?: ReadOptions, delimiter?: string) => [
  ...readerOf(options, delimiter).numbers(0, columnOf(cells)).values(),
];

describe('numbers', () => {
  test('one clear number settles the rest', () => {
    expect(numbers(['1,234', '2,5', '1.234,5', '1\u00a0000', '', 7])).toEqual([
      1.234,
      2.5,
      1234.5,
      1000,
      NaN,
      7,
    ]);
    expect(numbers(['1,234', '.5', "1'234.5", '１２', '−1e3'])).toEqual([1234, 0.5, 1234.5, 12, -1000]);
    expect(numbers(['1,234', '0,125'])).toEqual([1.234, 0.125]);
  });

  test('1,234 throughout needs the option, and so does 1.234 among semicolons', () => {
    expect(() => numbers(['7', '1,234'])).toThrow(
      /sheet "Orders", row 3, column A \("Due"\): "1,234".*--decimal/,
    );
    expect([numbers(['1,234'], { decimal: ',' }), numbers(['1,234'], { decimal: '.' })]).toEqual([
      [1.234],
      [1234],
    ]);
    expect(numbers(['1.234'], {}, ',')).toEqual([1.234]);
    expect(() => numbers(['1.234'], {}, ';')).toThrow('--decimal');
  });

  test.each(['abc', '0x10', '1,2,3', '1e999', '-', '12 34'])('%s is refused', (text) => {
    expect(() => numbers([text])).toThrow('expected a number');
  });

  test('mixed marks and failed formulas are refused', () => {
    expect(() => numbers(['1.5', '2,5'])).toThrow('"1.5" in row 2 does not');
    expect(() => numbers(['#DIV/0!'])).toThrow('holds the error #DIV/0!');
  });
});

describe('instants', () => {
  test.each<Cell>([
    '2027-03-04T14:30:00Z',
    '2027-03-04 22:30:00.000+08:00',
    '2027-03-04 09:30:00 -0500',
    '2027-03-04 14:30:00 UTC',
    '2027-03-04T09:00:00-05:30',
    '2027/3/4 14:30',
    '04.03.2027, 14:30 Uhr',
    '4.3.27 14.30',
    '04-Mar-27 2:30 PM',
    'Thursday, March 4th, 2027 at 2:30:00 p.m.',
    'Thu, 04 Mar 2027 14:30:00 GMT',
    '4. März 2027 14:30',
    '04MAR2027:14:30:00',
    '2027年3月4日 14时30分',
    '2027/3/4 下午 2:30:00',
    '２０２７年３月４日　１４：３０',
    '20270304T143000Z',
    '202703041430',
    20270304143000,
    '46450,60416667',
    46450.60416667,
    { wall: Date.UTC(2027, 2, 4, 14, 30) },
  ])('%j', (cell) => expect(instants([cell])).toEqual(['2027-03-04T14:30']));

  test('midnight and noon', () => {
    const read = instants(['20270304', '2027-03-04 12:00 AM', '2027-03-03 24:00', '4 Mar 2027 12 pm']);
    expect(read).toEqual([...Array(3).fill('2027-03-04T00:00'), '2027-03-04T12:00']);
  });

  test('the zone applies only where there is no offset', () => {
    const read = instants(['2027-01-04 10:00', '2027-07-04 10:00', '2027-07-04 10:00Z'], {
      zone: 'Europe/Berlin',
    });
    expect(read).toEqual(['2027-01-04T09:00', '2027-07-04T08:00', '2027-07-04T10:00']);
  });

  test('one clear date in any column settles the order, or else the option must', () => {
    const [reader, rows] = [readerOf(), rowsOf(['03/04/2027', ''], ['03/04/27', '04/25/2027'])];
    const [first] = [reader.instants(0, rows), reader.instants(1, rows)];
    expect(iso(first.values())).toEqual(Array(2).fill('2027-03-04T00:00'));
    expect(() => instants(['03/03/2027', '03/04/2027'])).toThrow(/row 3.*--date-order/);
    expect(instants(['03/04/2027'], { dateOrder: 'dmy' })).toEqual(['2027-04-03T00:00']);
    expect(() => instants(['25/04/2027', '04/25/2027'])).toThrow(
      'has the month first, but "25/04/2027" in row 2',
    );
    expect(() => instants(['25/04/2027'], { dateOrder: 'mdy' })).toThrow('--date-order says otherwise');
  });

  test.each([
    '2027-02-29',
    '2027-02-29 10:00:00',
    '31/04/2027',
    '13/13/2027',
    '2027-03-04 25:00',
    '2027-03-04 10:60',
  ])('%s does not exist', (text) => expect(() => instants([text])).toThrow('not a real date'));

  test('a short year comes last, unless the dates say otherwise', () => {
    expect(instants(['27/03/04', '28/03/04'])).toEqual(['2004-03-27T00:00', '2004-03-28T00:00']);
    expect(() => instants(['27/03/04', '27/03/05'])).toThrow('--date-order ymd');
    expect(instants(['27/03/04 9:00'], { dateOrder: 'ymd' })).toEqual(['2027-03-04T09:00']);
  });

  test('what is no date is refused with its cause', () => {
    expect(() => instants(['24:00.0'])).toThrow('A spreadsheet cut off the date');
    expect(() => instants(['10:30'])).toThrow('a time with no date');
    expect(() => instants([12])).toThrow('expected a date');
  });

  test('the time of day may have its own column', () => {
    const rows = rowsOf(['2027-03-04', '6:00'], [46450, 0.25], ['20270304', '060000']);
    expect(iso(readerOf().instants(0, rows, 1).values())).toEqual(Array(3).fill('2027-03-04T06:00'));
  });

  test('what Date writes is read back', () => {
    const property = fc.property(fc.integer({ min: 0, max: 4e9 }), (seconds) => {
      const date = new Date(seconds * 1000);
      const spelled = [
        date.toISOString(),
        date.toUTCString(),
        date.toLocaleString('en-US', { timeZone: 'UTC' }),
      ];
      const values = readerOf({ dateOrder: 'mdy' }).instants(0, columnOf(spelled)).values();
      expect([...values]).toEqual(Array(3).fill(date.getTime()));
    });
    fc.assert(property, { seed: 1 });
  });
});
