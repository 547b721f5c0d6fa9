import fc from 'fast-check';
import { unzipSync, strFromU8 } from 'fflate';
import { spawnSync } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import * as XLSX from '@e965/xlsx';
import {
  compare,
  designOf,
  findBottleneck,
  forecast,
  modelTables,
  parseModel,
  parseState,
  readTables,
  resultTables,
  Simulation,
  Twin,
  writeCsv,
  writeSqlite,
  writeWorkbook,
} from 'shoptwin';
import { afterAll, describe, expect, test } from 'vitest';
import { fullShops, START } from '../random-shops.js';
import { bytesOf, csv, database, SQL, workbook } from '../sheets.js';
import { example, exampleState, floor, hour, shop } from '../shops.js';
import { randomWorkshop } from '../workshops.js';

const gearbox = JSON.parse(readFileSync('examples/gearbox.json', 'utf8'));
const gearboxState = JSON.parse(readFileSync('examples/gearbox-state.json', 'utf8'));

const ROUTINGS = 'Product,Step,Machine,Time (h)\nA,cut,Saw,1\nA,turn,Lathe,2\n';

describe.each([
  ['a workbook', writeWorkbook],
  ['CSV files', writeCsv],
  ['a database', writeSqlite],
])('a round trip through %s', (_, write) => {
  /** An empty `perPiece` means the same as none. */
  const plain = (value) =>
    JSON.parse(
      JSON.stringify(value, (key, field) =>
        key === 'perPiece' && Object.keys(field ?? {}).length === 0 ? undefined : field,
      ),
    );

  async function expectKept(input, stateInput) {
    const model = parseModel(input);
    const state = stateInput && parseState(stateInput, model);
    const back = await readTables(await write(await modelTables(input, stateInput)));
    expect(plain(back)).toEqual(plain({ model, state, notes: [] }));
    expect(plain(designOf(back.model))).toEqual(plain(designOf(model)));
    // The order of a step's machines breaks ties.
    const choices = ({ products }) => products.map(({ route }) => route.map(({ on }) => Object.keys(on)));
    expect(choices(back.model)).toEqual(choices(model));
  }

  test('keeps the examples', async () => {
    await expectKept(example, exampleState);
    await expectKept(gearbox, gearboxState);
    await expectKept(gearbox);
  });

  test('keeps random shops, caught at work', () =>
    fc.assert(
      fc.asyncProperty(fullShops, (model) => expectKept(model, caughtAt(model, 30))),
      { seed: 1, numRuns: 25 },
    ));

  function caughtAt(model, time) {
    const twin = new Twin(model, { at: START });
    twin.push(new Simulation(model, { state: { at: START } }).runUntil(time));
    return twin.state;
  }

  test.each(['line', 'workshop'])('keeps the example %s, empty and at work', async (name) => {
    const model = JSON.parse(readFileSync(`examples/${name}.json`, 'utf8'));
    await expectKept(model);
    await expectKept(model, caughtAt(model, 5000));
  });

  test('keeps random workshops, caught at work', async () => {
    const states = [];
    for (let seed = 1; seed <= 12; seed++) {
      const model = randomWorkshop(seed);
      states.push(caughtAt(model, 211 * seed));
      await expectKept(model, states.at(-1));
    }
    expect(states.flatMap(({ jobs }) => jobs).some(({ agv, order }) => agv && order)).toBe(true);
  });

  test('keeps what lines become: hauls, chores and rails', () => {
    const generated = structuredClone(parseModel(randomWorkshop(3)));
    return expectKept(generated, caughtAt(generated, 900));
  });

  function everywhere(id, other) {
    const model = {
      name: id,
      timeUnit: 'h',
      timeZone: '+08:00',
      calendars: [
        {
          id,
          name: '',
          shifts: [{ name: id, days: ['sun', 'mon'], start: '6:00', end: '24:00:00' }],
          holidays: ['2027-01-04'],
        },
      ],
      machines: [
        {
          id,
          name: other,
          kind: id,
          position: { x: -1.25, y: 0, angle: 90 },
          servers: 2,
          calendar: id,
          operator: { skill: id },
          setups: [{ from: id, time: 1 }],
        },
        { id: other, position: { x: 0, y: 1e5 } },
      ],
      products: [
        {
          id,
          materials: { [id]: 1 },
          route: [
            { id, on: { [other]: 1, [id]: 2 } },
            { id: other, wait: 1, rework: { chance: 0.1, to: id } },
          ],
        },
      ],
      operators: [
        { id, skills: [id, other] },
        { id: other, skills: [id] },
      ],
      materials: [{ id }],
      sensors: [{ id, unit: id }],
      targets: {},
    };
    const state = {
      at: '2027-01-04 08:00+0800',
      machines: {
        [id]: { setUpFor: [id], signals: { [id]: 0, ['__proto__']: -0.5 } },
        [other]: { setUpFor: id },
      },
      operators: { [id]: { status: 'absent', until: hour(3) } },
      readings: { [id]: { value: -1.5 } },
      made: {},
      jobs: [
        { id: other, product: id, step: other, status: 'planned' },
        {
          id,
          product: id,
          step: id,
          machine: id,
          status: 'setup',
          setupFrom: id,
          operator: id,
          paused: false,
        },
      ],
    };
    return expectKept(model, state);
  }

  test('keeps awkward ids', async () => {
    const ids = [
      '007',
      '1e3',
      ' a',
      'a ',
      ' ',
      '=1+1',
      '+x',
      '-',
      '@a',
      'TRUE',
      '2027-01-04',
      'a,b',
      'a;b',
      '"a"',
      'a"b',
      "'007",
      "'",
      'a\nb',
      'a\r\nb',
      'a\tb',
      '\0',
      '车床，一号',
      '#N/A',
      '_x0041_',
      '<&>',
      'constructor',
      'a.b[0]',
      'Value',
      'Name',
      'Time unit',
      '\ud800',
      '😀',
      'a\u0308',
    ];
    for (const id of ids) await everywhere(id, 'a');
  });

  test('keeps random text', () => {
    const text = fc.string({
      unit: fc.constantFrom(...' \n\r\t,;|"\'\\=-10.eé\u00a0、'),
      minLength: 1,
      maxLength: 5,
    });
    return fc.assert(
      fc.asyncProperty(fc.uniqueArray(text, { minLength: 2, maxLength: 2 }), (ids) => everywhere(...ids)),
      { seed: 1, numRuns: 40 },
    );
  });

  test('keeps every digit, and lists too long for a cell', () => {
    const values = Array.from({ length: 3000 }, (_, i) => Math.sqrt(i));
    const times = [
      0.1 + 0.2,
      1.234,
      5e-324,
      1e15,
      { type: 'normal', mean: 1 / 3, sd: 1e-7 },
      { type: 'empirical', values },
    ];
    return expectKept(shop({ M: {} }, { A: [2 / 3, ...times.map((M) => ({ M }))] }));
  });
});

describe('reading', () => {
  test('routings alone make a model', async () => {
    const { model, state, notes } = await readTables(
      csv({ export: 'Part,Work center,Time\nA,Saw,1\nA,Lathe,"normal(2, 0.5)"' }),
      { timeUnit: 'min' },
    );
    expect(model).toEqual(
      parseModel({
        timeUnit: 'min',
        machines: [{ id: 'Saw' }, { id: 'Lathe' }],
        products: [
          {
            id: 'A',
            route: [
              { id: '1', on: { Saw: 1 } },
              { id: '2', on: { Lathe: { type: 'normal', mean: 2, sd: 0.5 } } },
            ],
          },
        ],
      }),
    );
    expect(state).toBeUndefined();
    expect(notes).toEqual([
      'Took file "export.csv" for the routings.',
      'Took the machines from the routings: "Saw", "Lathe".',
    ]);
  });

  test("a planner's workbook, with Chinese names, merged cells, dates and times", async () => {
    const { model, state, notes } = await readTables(
      workbook({
        设置: [
          ['时间单位', '分钟'],
          ['时区', 'Asia/Shanghai'],
          ['当前时间', { t: 'n', v: 46391.5, z: 'yyyy-mm-dd hh:mm' }],
        ],
        设备表: [
          ['设备编号', 'MTBF (h)', 'mttr', '日历', 'Owner'],
          [' 车床 ', 'weibull(2, 10)', 30, '白班', 'Li'],
          [7],
        ],
        工艺路线: [
          ['一车间'],
          [],
          ['产品', '工序', '设备', '工时', '单件工时', '废品率'],
          ['轴', 20, '车床', 'normal（5，1）', null, '2%'],
          [null, null, 7, { t: 'n', v: 1 / 16, z: 'h:mm' }],
          [],
          [null, 10, 7, null, 3, { t: 'n', v: 0.05, z: '0%' }],
        ],
        SHIFTS: [
          ['calendar', 'DAYS', 'Start', 'End', 'Breaks'],
          ['白班', '周六至周一', { t: 'n', v: 0.25, z: 'h:mm' }, '2:30 PM', '10:00 – 10:15'],
        ],
        Holidays: [['Date'], [{ t: 'n', v: 46392, z: 'yyyy-mm-dd' }]],
        WIP: [
          ['Job', 'Part', 'Op', 'Machine', 'Status', 'Paused', 'Due date'],
          [1001, '轴', 20, '车床', 'In progress', '是', '2027/1/6 8:00'],
        ],
        Costs: [['a'], [1]],
      }),
    );
    expect(model.machines).toMatchObject([
      { id: '车床', failures: { between: { shape: 2, scale: 600 }, repair: 30 } },
      { id: '7' },
    ]);
    expect(model.products[0].route).toMatchObject([
      { id: '10', on: { 7: 0 }, perPiece: { 7: 3 }, scrap: 0.05 },
      { id: '20', on: { 车床: { type: 'normal', mean: 5, sd: 1 }, 7: 90 }, scrap: 0.02 },
    ]);
    expect(model.calendars).toMatchObject([
      {
        shifts: [
          {
            days: ['sat', 'sun', 'mon'],
            start: '06:00',
            end: '14:30',
            breaks: [{ start: '10:00', end: '10:15' }],
          },
        ],
        holidays: ['2027-01-05'],
      },
    ]);
    expect(state).toMatchObject({
      at: hour(4),
      jobs: [{ id: '1001', status: 'processing', paused: true, due: hour(48) }],
    });
    expect(notes).toEqual([
      'Did not read what is no table of the model: sheet "Costs".',
      'Did not read column "Owner" of sheet "设备表".',
      'Took what is above row 3 of sheet "工艺路线" for a title.',
      'Put the steps of "轴" in the order of their numbers.',
    ]);
  });

  test('semicolons, decimal commas and units in headers', async () => {
    const text =
      'product;seq;machine;time_min;wait (h);Scrap %\r\nA;2;;;1,5;\r\nA;1;M;"uniform(0,5; 2)";;0,5\r\n';
    const { model } = await readTables(csv({ routings: text }));
    expect(model.timeUnit).toBe('min');
    expect(model.products[0].route).toMatchObject([
      { id: '1', on: { M: { min: 0.5, max: 2 } }, scrap: 0.005 },
      { id: '2', wait: 90 },
    ]);
  });

  test('units in cells, and accents saved either way', async () => {
    const routings = 'Product,Machine,Time (h)\nA,S\u00e4ge,90 min\nA,Sa\u0308ge,exponential(2) d';
    const { model } = await readTables(csv({ routings }));
    expect(model.products[0].route.map(({ on }) => on)).toEqual([
      { Säge: 1.5 },
      { Säge: { type: 'exponential', mean: 48 } },
    ]);
  });

  test('a duration may draw from a sample, and what goes unused is noted', async () => {
    const { model, notes } = await readTables(
      csv({
        routings: 'Product,Machine,Time (h)\nA,M,empirical(turning)',
        samples: 'Sample,Value\nturning,1\n,2.5\nmilling,3',
        machines: 'Machine,Cost\nM,\n,12',
        orders: '',
      }),
    );
    expect(model.products[0].route[0].on.M).toEqual({ type: 'empirical', values: [1, 2.5] });
    expect(notes).toEqual([
      'The file "orders.csv" is empty.',
      'Did not read column "Cost" of file "machines.csv".',
      'Found nothing to read in file "machines.csv", row 3.',
      'No duration draws from the samples "milling".',
    ]);
  });

  test('a database made by hand, with a view and its settings in one row', async () => {
    const bytes = database(`
      CREATE TABLE settings (timeUnit, at); INSERT INTO settings VALUES ('h', '2027-01-04 00:00:00');
      CREATE TABLE "erp ""ops""" (p, m, t); INSERT INTO "erp ""ops""" VALUES ('A', 'M', 1.5);
      CREATE VIEW routings AS SELECT p AS product_id, m AS machine_id, t AS time FROM "erp ""ops""";
      CREATE TABLE orders (id, product, due); INSERT INTO orders VALUES (9007199254740993, 'A', NULL);`);
    const { model, state } = await readTables(new File([bytes], 'erp.db'));
    expect(model.products[0].route[0].on).toEqual({ M: 1.5 });
    expect(state).toMatchObject({ at: hour(0), jobs: [{ id: '9007199254740993', status: 'planned' }] });
  });

  const HEAD = 'Product,Step,Machine,Time (h)\n';
  test.each([
    [
      { machines: 'Machine,Servers\nSaw,1\n\nLathe,1.5' },
      'file "machines.csv", row 4, column B ("Servers"): expected a whole number',
    ],
    [
      { machines: 'Machine,Sevrers\nSaw,1' },
      'row 1, column B ("Sevrers"): this column is not known. Did you mean "Servers"?',
    ],
    [{ machines: 'Machine,MTBF\nSaw,9\nLathe,' }, 'row 2, missing column "Repair time": a value is needed'],
    [{ machines: 'Machine\nSaw\nLathe\nSaw' }, 'row 4, column A ("Machine"): "Saw" is already in row 2'],
    [
      { machines: 'Machine\nSaw\nLathes' },
      'row 3, column C ("Machine"): "Lathe" is not a known machine. Did you mean "Lathes"?',
    ],
    [{ machines: 'Machine,Servers\n,2' }, 'row 2, column A ("Machine"): the cell is blank'],
    [{ machnes: 'Machine\nSaw' }, 'file "machnes.csv": this table is not known. Did you mean "Machines"?'],
    [{ products: 'Product\nA\nB' }, 'file "products.csv", row 3: the product has no rows in the routings'],
    [{ setups: 'Machine,Time\nSaws,1' }, '"Saws" is not a known machine. Did you mean "Saw"?'],
    [{ settings: 'Time zone,Berlin' }, 'row 1, column B: "Berlin" is not a time zone'],
    [
      { settings: 'Setting,Value\nTime zoen,UTC' },
      'row 2, column A: "Time zoen" is not a setting. Did you mean "Time zone"?',
    ],
    [{ settings: 'Setting,Value\nName,x\nDay target,-1' }, 'row 3, column B: expected 0 or more'],
    [{ shifts: 'Calendar,Days,Start,End\nC,Mon-Fri,6:00,14:00' }, 'Add "Time zone" to the Settings table'],
    [
      { orders: 'Order,Product,Due\nJ,A,03/04/2027' },
      'row 2, column C ("Due"): "03/04/2027" may have the day or the month first',
    ],
    [
      { orders: 'Order,Product\nJ,A', wip: 'Order,Step\nJ,trn' },
      'file "wip.csv", row 2, column B ("Step"): "trn" is not a step',
    ],
    [
      { orders: 'Order,Product,Qty\nJ,A,2', wip: 'Order,Qty\nJ,3' },
      'this differs from file "orders.csv", row 2, column C ("Qty")',
    ],
    [
      { routings: `${HEAD}A,s,M,1\nA,s,M.2,"normal(1, -1)"` },
      'row 3, column D ("Time (h)"): expected 0 or more, but found -1',
    ],
    [{ routings: `${HEAD}A,s,M,normal(1, 2)` }, 'row 2, column E: the row has more cells than the header'],
    [{ routings: `${HEAD}A,s,M,norml(1; 2)` }, 'Did you mean "normal"?'],
    [{ routings: `${HEAD}A,s,M,"empirical(1,5, 2,5)"` }, 'may be decimal'],
    [
      { routings: `${HEAD}A,s,M,1\nA,t,N,1\nA,s,O,1` },
      'row 4, column B ("Step"): "s" is also an earlier step, in row 2',
    ],
    [{ routings: `${HEAD}A,s,M,1\nA,s,M,1` }, 'row 3, column C ("Machine"): "M" is already in row 2'],
    [{ routings: `${HEAD}Shaft,s,M,1\nSHAFT,t,M,1` }, '"SHAFT" is nearly "Shaft" of row 2'],
    [{ routings: `${HEAD}A,s,Saw 1,1\nA,t,saw1,1` }, '"saw1" is nearly "Saw 1" of row 2'],
    [{ settings: 'Value,Setting\nweeks,Time unit' }, 'row 2, column A: "weeks" is not a time unit'],
    [{ routings: `${HEAD}A,s,M,` }, 'there is no time for "M"'],
    [{ routings: 'Product,Machine,Time\nA,M,1' }, 'they give no time unit'],
  ])('refuses %j', (tables, message) =>
    expect(readTables(csv({ routings: ROUTINGS, ...tables }))).rejects.toThrow(message),
  );

  test('refuses a percentage that may be a hundred times too small', () => {
    const file = workbook({
      Routings: [
        ['Product', 'Machine', 'Time (h)', 'Scrap %'],
        ['A', 'M', 1, 0.02],
      ],
    });
    return expect(readTables(file)).rejects.toThrow(
      'sheet "Routings", row 2, column D ("Scrap %"): this may mean 0.02% or 2%',
    );
  });
});

describe('writing', () => {
  const ids = ['=1+1', '007', '1e3', 'TRUE', '2027-01-04', 'MAR1', 'M1'];
  const awkward = shop(Object.fromEntries(ids.map((id) => [id, {}])), { A: [null, { M1: 1 }] });

  test('text stays text in a spreadsheet', async () => {
    const tables = await modelTables(awkward);
    const { Machines } = XLSX.read(await bytesOf(await writeWorkbook(tables))).Sheets;
    expect(XLSX.utils.sheet_to_json(Machines).map(({ Machine }) => Machine)).toEqual(ids);
    const file = (await writeCsv(tables)).find(({ name }) => name === 'machines.csv');
    expect(await file.text()).toContain(
      "Machine\r\n'=1+1\r\n'007\r\n'1e3\r\n'TRUE\r\n'2027-01-04\r\n'MAR1\r\nM1\r\n",
    );
  });

  test('results become tables', async () => {
    // Two jobs of 2 h on one machine finish at 2 h and 4 h; twice as fast, at 1 h and 2 h.
    const model = shop({ M: {} }, { A: [null, { M: 2 }] });
    const options = {
      state: floor({ J1: {}, J2: { due: hour(3) } }),
      horizon: 8,
      replications: 2,
      workers: 0,
    };
    const rowsIn = async (result, name) => {
      const { Sheets } = XLSX.read(await bytesOf(await writeWorkbook(await resultTables(result))));
      return XLSX.utils.sheet_to_json(Sheets[`Result ${name}`]);
    };
    const plain = await forecast(model, { ...options, schedule: true });
    expect(await rowsIn(plain, 'jobs')).toMatchObject([
      { Id: 'J1', 'Remaining mean': 2 },
      { Id: 'J2', 'Finish p50': hour(4), 'On time': 0 },
    ]);
    expect(await rowsIn(plain, 'figures')).toContainEqual(
      expect.objectContaining({ Figure: 'Makespan', Mean: 4, 'Ci95 low': 4 }),
    );
    expect(await rowsIn(plain, 'job step machines')).toContainEqual({
      Job: 'J2',
      Step: 'S1',
      Id: 'M',
      Share: 1,
    });

    const scenarios = [{ name: 'Fast', changes: [{ type: 'speed', machine: 'M', factor: 2 }] }];
    const compared = await compare(model, { ...options, scenarios });
    expect(await rowsIn(compared, 'machines')).toMatchObject([
      { Scenario: 'Baseline', 'Utilization mean': 0.5 },
      { Scenario: 'Fast', 'Utilization mean': 0.25 },
    ]);
    expect(await rowsIn(compared, 'differences')).toContainEqual(
      expect.objectContaining({ Figure: 'Makespan', Before: 4, After: 2 }),
    );
    expect(await rowsIn(await findBottleneck(model, options), 'finding')).toEqual([
      { Measure: 'makespan', Bottleneck: 'M', Clear: 'yes' },
    ]);
  });
});

describe('the commands', () => {
  const folder = mkdtempSync(join(tmpdir(), 'shoptwin-'));
  afterAll(() => rmSync(folder, { recursive: true }));
  const at = (name) => join(folder, name);
  const run = (line) =>
    spawnSync(process.execPath, [resolve('dist/cli.js'), ...line.split(' ')], {
      cwd: folder,
      encoding: 'utf8',
    });
  const QUICK = '--horizon 600 --replications 3 --workers 0 --json';
  writeFileSync(at('gearbox.json'), JSON.stringify(gearbox));
  writeFileSync(at('now.json'), JSON.stringify(gearboxState));
  writeFileSync(at('small.json'), JSON.stringify(shop({ M: {} }, { A: [2, { M: 1 }] })));

  test('every form gives the same forecast', () => {
    const expected = run(`forecast gearbox.json --state now.json ${QUICK}`).stdout;
    for (const line of ['gearbox.json a.xlsx --state now.json', 'a.xlsx a', 'a a.sqlite', 'a.sqlite a.json'])
      expect(run(`convert ${line}`)).toMatchObject({ status: 0, stderr: '' });
    for (const model of ['a.xlsx', 'a', 'a.sqlite', 'a.json --state a-state.json'])
      expect(run(`forecast ${model} ${QUICK}`).stdout).toBe(expected);
  });

  test('the template forecasts, and has frozen headers', () => {
    const bytes = readFileSync('dist/template.xlsx');
    writeFileSync(at('template.xlsx'), bytes);
    const { stdout, stderr } = run(`forecast template.xlsx ${QUICK}`);
    expect(stderr).toBe('');
    expect(JSON.parse(stdout).jobs.map(({ id }) => id)).toEqual(['WO-101', 'WO-102', 'WO-103']);
    expect(strFromU8(unzipSync(bytes)['xl/worksheets/sheet3.xml'])).toContain('state="frozen"');
  });

  test('a folder keeps its other files and results, and loses its stale tables', () => {
    mkdirSync(at('kept'));
    writeFileSync(at('kept/costs.csv'), 'mine');
    run('convert gearbox.json kept --state now.json');
    expect(run(`forecast kept --out kept ${QUICK}`).status).toBe(0);
    run('convert small.json kept');
    const names = readdirSync(at('kept'));
    expect(names).toContain('result_jobs.csv');
    expect(names.filter((name) => !name.startsWith('result_'))).toEqual([
      '.shoptwin',
      'costs.csv',
      'machines.csv',
      'products.csv',
      'routings.csv',
      'settings.csv',
    ]);
  });

  test('a database keeps its other tables and indexes, and loses its stale tables', () => {
    writeFileSync(at('kept.db'), database('CREATE TABLE costs (a); INSERT INTO costs VALUES (7)'));
    run('convert gearbox.json kept.db --state now.json');
    writeFileSync(
      at('kept.db'),
      database('CREATE INDEX mine ON routings (step)', readFileSync(at('kept.db'))),
    );
    run('convert small.json kept.db');
    const [names, costs] = new SQL.Database(readFileSync(at('kept.db'))).exec(
      'SELECT name FROM sqlite_master ORDER BY 1; SELECT a FROM costs',
    );
    expect(names.values.flat()).toEqual(['costs', 'machines', 'mine', 'products', 'routings', 'settings']);
    expect(costs.values).toEqual([[7]]);
  });

  test('what shoptwin did not write is refused, and left as it was', async () => {
    mkdirSync(at('theirs'));
    const theirs = {
      'theirs/Jobs.csv': 'Order,Product\nJ,A',
      'theirs.db': database('CREATE TABLE Orders (a)'),
      'theirs.xlsx': await bytesOf(workbook({ Costs: [[1]] })),
      'theirs.json': '{ "name": "a package" }',
      'text.db': 'not a database, though long enough for one',
    };
    for (const [name, content] of Object.entries(theirs)) {
      writeFileSync(at(name), content);
      expect(run(`convert small.json ${name.split('/')[0]}`).status, name).toBe(1);
      expect(readFileSync(at(name))).toEqual(Buffer.from(content));
    }
    expect(existsSync(at('theirs/machines.csv'))).toBe(false);
    expect(run('convert small.json ./small.json').stderr).toContain('it is the input');
    expect(run(`forecast small.json --out small.json ${QUICK}`).stderr).toContain('it is the input');
  });

  test('a database in WAL mode is read only when its -wal file holds nothing', async () => {
    const bytes = await bytesOf(await writeSqlite(await modelTables(example)));
    writeFileSync(at('live.db'), bytes.fill(2, 18, 20));
    await expect(readTables(new File([bytes], 'live.db'))).rejects.toThrow('may still be in live.db-wal');
    expect(run('convert live.db live.json').status).toBe(0);
    run('convert small.json live.db');
    expect(readFileSync(at('live.db'))[18]).toBe(2);
    writeFileSync(at('live.db-wal'), 'frames');
    expect(run('convert live.db live.json').stderr).toContain('its latest rows are still in');
    expect(run('convert small.json live.db').stderr).toContain('a program has it open');
  });
});
