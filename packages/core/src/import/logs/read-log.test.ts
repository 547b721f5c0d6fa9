import * as XLSX from '@e965/xlsx';
import { describe, expect, test } from 'vitest';
import { meaningOf } from './column-names.js';
import type { EventLog } from './event-log.js';
import type { LogOptions } from './options.js';
import { readLog } from './read-log.js';

const read = (lines: string[], options?: LogOptions) =>
  readLog(new File([lines.join('\n')], 'log.csv'), options);
const at = (time: number) => (Number.isNaN(time) ? '-' : new Date(time).toISOString().slice(5, 16));
const rowsOf = (log: EventLog) =>
  Array.from(log.job, (job, i) =>
    [log.names.job[job], log.names.activity[log.activity[i]!], at(log.start[i]!), at(log.end[i]!)].join(' '),
  );

const HEADER = 'Job,Operation,Start,End';
const ROW = 'J1,Saw,2027-03-04 08:00,2027-03-04 09:30';
const SAWN = 'J1 Saw 03-04T08:00 03-04T09:30';

describe('a start and a duration', () => {
  const log = (header: string, value: string, options?: LogOptions) =>
    read(
      [`Job;Operation;Start;${header}`, `J1;Saw;2027-03-04 08:00;${value}`, 'J2;Saw;2027-03-04 10:00;'],
      options,
    );

  test.each<[string, string, LogOptions?]>([
    ['Duration (min)', '90'],
    ['Dauer in Std.', '1,5'],
    ['Duration', '1:30:00'],
    ['Run time', '5400', { timeUnit: 's' }],
    ['LabourHours', '1.5', { columns: { duration: 'LabourHours' } }],
  ])('give the end, as %s', async (header, value, options) => {
    expect(rowsOf(await log(header, value, options))).toEqual([SAWN, 'J2 Saw 03-04T10:00 -']);
  });

  test('are refused with no unit, or if it is negative', async () => {
    await expect(log('Duration', '90')).rejects.toThrow(/row 2, column D.*--time-unit/);
    await expect(log('Duration (h)', '-1')).rejects.toThrow('negative');
  });

  test('give way to an end', async () => {
    expect(rowsOf(await read([`${HEADER},Duration`, `${ROW},soon`]))).toEqual([SAWN]);
  });
});

describe('columns', () => {
  test.each(
    Object.entries({
      job: ['Case ID', 'WORK_ORDER_NO', '工单号', 'Fertigungsauftrag', 'Auftragsnummer', 'case:concept:name'],
      product: ['Part Desc.', 'case:Part Number', '产品名称', 'Artikel-Nr.'],
      activity: ['Activity', 'Operation Name', '工序', 'Arbeitsgang'],
      machine: ['Resource', 'Work Center', '设备编号', 'Maschine'],
      start: ['Start Timestamp', 'started_at', 'Actual Start', 'Time started', '实际开始时间', 'Ist-Beginn'],
      end: ['Complete Timestamp', 'Operation End', '完工时间', 'Endzeit'],
      released: ['Release Date', '下达时间', 'Freigabedatum'],
      due: ['Due', 'case:due_date', '交货日期', 'Liefertermin'],
      none: [
        'Work Order Qty',
        'Worker ID',
        'Qty Completed',
        'Operator',
        'case:start',
        'Setup time',
        'Machine time',
      ],
    }),
  )('the names of %s', (role, headers) => {
    expect(headers.map((header) => meaningOf(header)?.role ?? 'none')).toEqual(headers.map(() => role));
  });

  test('a Chinese export with a title, semicolons and every role', async () => {
    const log = await read(
      [
        '三月报工',
        '工单号;产品;工序;设备;开始时间;结束时间;下达时间;交期;数量',
        'W1;轴;车;车床1;2027年3月4日 16:00;;2027/3/1;2027/3/9;x',
      ],
      { zone: 'Asia/Shanghai' },
    );
    expect(rowsOf(log)).toEqual(['W1 车 03-04T08:00 -']);
    expect([at(log.released[0]!), at(log.due[0]!)]).toEqual(['02-28T16:00', '03-08T16:00']);
    expect(log.names).toEqual({ job: ['W1'], product: ['轴'], activity: ['车'], machine: ['车床1'] });
  });

  test('actual times win, and a plan never ends open work', async () => {
    const header = 'Job,Operation,Planned Start,Planned End,Actual Start,Actual End';
    expect(rowsOf(await read([header, 'J1,Saw,soon,2027-03-01,2027-03-04 08:00,']))).toEqual([
      'J1 Saw 03-04T08:00 -',
    ]);
    expect((await read(['Job,Op,Planned Start,Planned End', ROW])).notes).toContain(
      'Planned times were taken as what happened.',
    );
  });

  test("XES's names win, and pm4py's timestamp is the end of its start", async () => {
    const header =
      'case:concept:name,concept:name,start_timestamp,time:timestamp,Case,Activity,lifecycle:transition';
    expect(rowsOf(await read([header, `${ROW},x,y,complete`]))).toEqual([SAWN]);
  });

  test('rivals are an error only where they differ, and the mapping settles it', async () => {
    const lines = [`${HEADER},Machine,Resource`, `${ROW},M1,M1`, `${ROW},M1,Ann`];
    expect((await read(lines.slice(0, 2))).columns.machine).toBe('Machine');
    await expect(read(lines)).rejects.toThrow(/row 3.*--column machine=Machine or --column machine=Resource/);
    expect((await read(lines, { columns: { machine: 'resource' } })).names.machine).toEqual(['M1', 'Ann']);
    expect((await read(lines, { columns: { machine: 'E' } })).names.machine).toEqual(['M1']);
    expect((await read(lines, { columns: { machine: '' } })).names.machine).toEqual([]);
    await expect(read(lines, { columns: { machine: 'Resorce' } })).rejects.toThrow(
      'Did you mean "Resource"?',
    );
  });

  test('unknown headers need a mapping', async () => {
    await expect(read(['Nr,Was,Start,End', ROW])).rejects.toThrow(/--column job=Header.*"Nr", "Was"/);
    expect(
      rowsOf(await read(['Nr,Was,Start,End', ROW], { columns: { job: 'Nr', activity: 'Was' } })),
    ).toEqual([SAWN]);
  });

  test('the machine stands in for the activity', async () => {
    expect(rowsOf(await read(['Job,Machine,Start,End', ROW]))).toEqual([SAWN]);
  });

  test('activities that are mostly Start and End are no lifecycle', async () => {
    const log = await read(['Job,Activity,Timestamp', 'J1,Start,1', 'J1,Saw,2', 'J1,End,2']);
    expect(rowsOf(log)).toEqual(['J1 Saw - 01-01T00:02']);
  });

  test('dates and times in separate columns', async () => {
    const apart = await read([
      'Job,Op,Start Date,Start Time,End Date,End Time',
      'J1,Saw,4.3.2027,8:00,4.3.2027,9:30',
    ]);
    expect([rowsOf(apart), apart.columns.end]).toEqual([[SAWN], 'End Date + End Time']);
    const shared = await read([
      'Job,Op,Date,Start,End',
      'J1,Saw,2027-03-04,23:00,01:00',
      'J2,Saw,2027-03-05,8:00,',
    ]);
    expect(rowsOf(shared)).toEqual(['J1 Saw 03-04T23:00 03-05T01:00', 'J2 Saw 03-05T08:00 -']);
    const named = await read(['Job,Op,X,Y', 'J1,Saw,2027-03-04,9:30'], { columns: { end: 'X + Y' } });
    expect(rowsOf(named)).toEqual(['J1 Saw - 03-04T09:30']);
  });
});

describe('times that are numbers', () => {
  test.each([
    ['1804147200,1804152600', 'seconds since 1970'],
    ['1804147200000,1804152600000', 'milliseconds since 1970'],
    ['46450.33333333,46450.39583333', "a spreadsheet's dates"],
    ['202703040800,202703040930', ''],
  ])('%s', async (times, note) => {
    const log = await read([HEADER, `J1,Saw,${times}`]);
    expect([log.end[0]! - Date.UTC(2027, 2, 4, 9, 30), log.timeUnit]).toEqual([0, undefined]);
    expect(log.notes.join()).toContain(note);
  });

  test('are otherwise minutes, or the unit given', async () => {
    const lines = ['Job;Op;Start;End', 'J1;Saw;0,5;46450'];
    expect(await read(lines)).toMatchObject({ timeUnit: 'min', start: Float64Array.of(30_000) });
    expect(await read(lines, { timeUnit: 's' })).toMatchObject({
      timeUnit: 's',
      end: Float64Array.of(46_450_000),
    });
  });
});

describe('rows', () => {
  test('each that is left out or changed is counted', async () => {
    const log = await read([
      `${HEADER},Qty`,
      `${ROW},1`,
      `${ROW},1`,
      `${ROW},2`,
      `${HEADER},Qty`,
      'J2,Start,2027-03-04 10:00,2027-03-04 10:00,',
      'J2,SAW,2027-03-04 10:00,NULL,',
      'J3,,,,5',
      'Total,4,,3:00,9',
      'Printed on Friday',
    ]);
    expect(rowsOf(log)).toEqual([SAWN, SAWN, 'J2 Saw 03-04T10:00 -', 'J3  - -']);
    expect(log.names.activity).toEqual(['Saw']);
    const rows = {
      duplicates: 3,
      header: 5,
      Dummy: 6,
      NULL: 7,
      'letter case': 7,
      open: 7,
      orders: 8,
      Totals: 9,
      Remarks: 10,
    };
    for (const [word, row] of Object.entries(rows)) {
      expect(log.notes.find((note) => note.includes(word))).toContain(`1 row (row ${row})`);
    }
  });

  test.each([
    [
      'J2,Saw,2027-03-04 08:00,2027-03-04 07:59',
      'row 3, column D ("End"): the end, 2027-03-04 07:59:00, is before',
    ],
    [',Saw,2027-03-04 08:00,', 'row 3, column A ("Job"): the row names no job'],
    ['J2,,2027-03-04 08:00,', 'row 3, column B ("Operation")'],
    ['J2,Saw,later,', 'row 3, column C ("Start"): expected a date'],
    ['J2,Saw, fine,2027-03-04 08:00,2027-03-04 09:00', 'row 3: the row has 5 cells, and the header 4'],
    ['1.23457E+11,Saw,2027-03-04 08:00,', 'a spreadsheet has rounded'],
  ])('%s is refused', async (line, message) => {
    await expect(read([HEADER, ROW, line])).rejects.toThrow(message);
  });

  test('a name takes its commonest spelling', async () => {
    const lines = ['12.0,FINE\u00a0CUT,1', '12,Fine cut,2', '12,Fine cut,3', '12,Fine cut.,4'];
    const { names } = await read(['Job,Op,End', ',,[min]', ...lines]);
    expect([names.job, names.activity]).toEqual([['12'], ['Fine cut']]);
  });

  test('work may span the hour that the clocks repeat', async () => {
    const log = await read([HEADER, 'J1,Saw,2027-10-31 02:50,2027-10-31 02:10'], { zone: 'Europe/Berlin' });
    expect(rowsOf(log)).toEqual(['J1 Saw 10-31T00:50 10-31T01:10']);
  });

  test('a file with none is refused', async () => {
    await expect(read([])).rejects.toThrow('it is empty');
    await expect(read([HEADER])).rejects.toThrow('it holds no operations');
  });
});

test('a workbook gives the sheet that holds a log', async () => {
  const log = [
    HEADER.split(','),
    ['J1', 'Saw', { t: 'n', v: 46450 + 8 / 24, z: 'm/d/yy h:mm' }, 46450 + 9.5 / 24],
  ];
  const book = XLSX.utils.book_new(XLSX.utils.aoa_to_sheet([['Read me']]), 'About');
  const withSheet = (name: string) => {
    XLSX.utils.book_append_sheet(book, XLSX.utils.aoa_to_sheet(log), name);
    return new File([XLSX.write(book, { type: 'array' })], 'log.xlsx');
  };
  expect(rowsOf(await readLog(withSheet('March')))).toEqual([SAWN]);
  const two = withSheet('April');
  await expect(readLog(two)).rejects.toThrow('"March", "April" each hold a log. Choose one with --sheet');
  expect((await readLog(two, { sheet: 'april' })).notes[0]).toBe(
    'The sheet "April" was read, and not "About", "March".',
  );
  await expect(readLog(two, { sheet: 'Apirl' })).rejects.toThrow('Did you mean "April"?');
});

test('options are checked, progress ends at the whole, and an abort stops the reading', async () => {
  await expect(read([HEADER, ROW], { zone: 'Mars' })).rejects.toThrow('not a time zone');
  const heard: number[] = [];
  await read([HEADER, ROW], { onProgress: ({ done, total }) => heard.push(done / total) });
  expect(heard.at(-1)).toBe(1);
  const controller = new AbortController();
  const reading = read([HEADER, ROW], { signal: controller.signal, onProgress: () => controller.abort() });
  await expect(reading).rejects.toMatchObject({ name: 'AbortError' });
});
