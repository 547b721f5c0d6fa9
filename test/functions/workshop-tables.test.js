/** Workshops as people write them in tables, and their results as tables. */
import { readFileSync } from 'node:fs';
import { designOf, forecast, readTables, resultTables } from 'shoptwin';
import { describe, expect, test } from 'vitest';
import { csv, database, workbook } from '../sheets.js';
import { example } from '../shops.js';
import { ring } from '../workshops.js';

/** The same as `ring()`. */
const RING = {
  lines: 'Line,Stations,Station pitch,Robots,Robot speed\nL,1,3,1,1',
  processes: 'Product,Process,Time (s),Swap\nA,P,10,0',
  buffers: 'Line,Waypoint,Safety stock,Finished limit\nL,head,5,5',
  warehouses: 'Warehouse,Type,Dock\nRaw,Raw material,raw\nDone,Finished goods,done',
  waypoints: 'Point,X,Y\nraw,-20,0\nhead,-30,10\ndone,-40,0',
  paths: 'From,To,Length\nraw,head,30\nhead,done,40\ndone,raw,30',
  agvs: 'AGV,Capacity,Speed,Start\nV0,5,1,raw',
};
const ROUTINGS = 'Product,Step,Machine,Time (s)\nPin,cut,Saw,60';
const readRing = (changes, options) => readTables(csv({ ...RING, ...changes }), options);

describe('reading', () => {
  test('CSV files, with the time unit in a header', async () => {
    const { model, state, notes } = await readRing();
    expect(designOf(model)).toEqual(designOf(ring()));
    expect([state, notes]).toEqual([undefined, []]);
  });

  test('a database made by hand', async () => {
    const bytes = database(`
      CREATE TABLE lines (line_id, stations, pitch_mm, robots, robot_speed_m_min);
      INSERT INTO lines VALUES ('L', '2,1', 3000, 1, 30);
      CREATE TABLE line_processes (line_id, product, process, time_s, swap_s);
      INSERT INTO line_processes VALUES ('L', 'A', 'P', 10, 2);
      CREATE TABLE orders (order_no, product, qty);
      INSERT INTO orders VALUES (7, 'A', 40);`);
    expect(designOf((await readTables(new File([bytes], 'plant.db'))).model)).toMatchObject({
      lines: [{ stations: [2, 1], stationPitch: 3, robotSpeed: 0.5 }],
      orders: [{ id: '7', product: 'A', quantity: 40 }],
    });
  });

  test("a planner's workbook, with Chinese names, a row for each station, merged cells and units", async () => {
    const file = workbook({
      参数: [
        ['时间单位', '秒'],
        ['时区', 'Asia/Shanghai'],
        ['AGV调度规则', '就近'],
        ['安全距离(mm)', 1500],
      ],
      产线: [
        ['产线编号', '工位间距（米）', '机器人数量', '机器人速度（米/分钟）'],
        ['一线', 3, 2, 48],
      ],
      工位表: [
        ['产线', '工位号', '机床数量', '工序', '机器人'],
        ['一线', 1, 2, 'OP10', 'R1'],
        [null, 2, 1, 'OP20', null],
        [null, 3, 2, null, 'R2'],
      ],
      产品: [
        ['产品编号', '产品名称'],
        ['007', '泵壳'],
      ],
      工序: [
        ['产线', '产品', '工序', '加工时间(分钟)', '上下料时间', '换型时间'],
        ['一线', '007', 'OP10', 4, 35, '5 min'],
        [null, null, 'OP20', 'normal(7, 0.5)', 40],
      ],
      订单: [
        ['订单号', '产品', '数量', '优先级', '交期'],
        ['PO-1', '007', 400, 2, '2027-03-05 16:00'],
      ],
      线边库: [
        ['产线', '站点', '安全库存', '成品上限'],
        ['一线', '线头', 8, 12],
      ],
      仓库: [
        ['仓库', '类型', '站点', '检验时间'],
        ['毛坯库', '毛坯', '库门'],
        ['成品库', '成品', '库门', 45],
      ],
      站点: [
        ['站点', 'X(mm)', 'Y(mm)'],
        ['库门', -25_000, 0],
        ['线头', -10_000, 0],
      ],
      路径: [
        ['起点', '终点', '长度'],
        ['库门', '线头'],
        ['线头', '库门', '40 m'],
      ],
      AGV: [
        ['编号', '载量', '速度', '初始位置'],
        [1, 12, '3.6 km/h', '库门'],
      ],
    });
    const { model, state, notes } = await readTables(file);
    expect(designOf(model)).toMatchObject({
      lines: [
        {
          ...{ id: '一线', stations: [2, 1, 2], stationPitch: 3, robotSpeed: 0.8 },
          allocation: { processes: [1, 2], robots: [2, 1] },
          buffer: { waypoint: '线头', safetyStock: 8, finishedLimit: 12 },
          products: [
            {
              id: '007',
              name: '泵壳',
              processes: [{ time: 240, swap: 35, changeover: 300 }, { time: { mean: 420, sd: 30 } }],
            },
          ],
        },
      ],
      orders: [{ id: 'PO-1', product: '007', quantity: 400, priority: 2, due: '2027-03-05T08:00:00.000Z' }],
      warehouses: [{ holds: 'raw' }, { holds: 'finished', inspection: { time: 45 } }],
      waypoints: [{ x: -25 }, { x: -10 }],
      paths: [{ to: '线头' }, { length: 40 }],
      agvs: [{ id: '1', speed: 1 }],
      fleet: { dispatch: 'nearest', gap: 1.5 },
    });
    expect([state, notes]).toEqual([undefined, []]);
  });

  test("a row of Orders is many parts for a line's product, and one job for the shop's", async () => {
    const tables = {
      settings: 'As of,2027-03-01 08:00',
      routings: ROUTINGS,
      machines: 'Machine\nSaw',
      orders: 'Order,Product,Qty,Line,Step\nPO,A,40,L,\nWO,Pin,10,,cut',
    };
    const { model, state, notes } = await readRing(tables);
    expect(designOf(model).orders).toEqual([
      { id: 'PO', product: 'A', quantity: 40, priority: 0, line: 'L' },
    ]);
    expect(state.jobs).toMatchObject([{ id: 'WO', product: 'Pin', quantity: 10, status: 'queued' }]);
    expect(notes).toEqual([]);
    expect(await readRing(tables, { withoutState: true })).toEqual({ model, notes });
  });

  test("a job shop's sheets are not taken for a workshop's", async () => {
    const { model, state, notes } = await readTables(
      csv({ processes: ROUTINGS, vehicles: 'Plate\nB-1', orders: 'Order,Line,Product\nWO,10,Pin' }),
    );
    expect([model.orders, state.jobs.length]).toEqual([[], 1]);
    expect(notes).toContain('Did not read what is no table of the model: file "vehicles.csv".');
  });

  const LINES = 'Line,Stations,Station pitch,Robots,Robot speed';
  const stations = (rows) => ({
    lines: `${LINES}\nL,,3,2,1`,
    processes: 'Product,Process,Time (s),Swap\nA,P,10,0\nA,Q,10,0',
    stations: `Station,Machines,Process,Robot\n${rows}`,
  });
  test.each([
    [{ lines: `${LINES}\nL,1,3,2,1` }, '"lines.csv", row 2, column A ("Line"): it has more robots (2)'],
    [
      { lines: `${LINES}\nL,"1,3",3,1,1` },
      '"lines.csv", row 2, column B ("Stations"): 3 is past the limit of 2. Give the machines',
    ],
    [{ lines: `${LINES}\nL,,3,1,1` }, 'row 2, column B ("Stations"): a value is needed'],
    [{ lines: `${LINES},Robot starts\nL,1,3,1,1,2` }, 'column F ("Robot starts"): robot 1 serves'],
    [{ lines: `${LINES},Robot stations\nL,1,3,1,1,1` }, 'missing column "Process stations": a value is'],
    [{ lines: `${LINES} (knots)\nL,1,3,1,1` }, 'column E ("Robot speed (knots)"): this unit is not known'],
    [{ lines: `${LINES}\nL,1,3,1,2 m` }, 'row 2, column E ("Robot speed")'],
    [{ processes: 'Product,Process,Time,Swap\nA,P,10,0' }, 'they give no time unit'],
    [
      { processes: 'Product,Process,Time (s),Swap' },
      'row 2, column A ("Line"): it has no rows in the Line processes',
    ],
    [
      { processes: `${RING.processes}\nB,P,1,0\nB,Q,1,0` },
      '"processes.csv", row 3, column A ("Product"): expected 1',
    ],
    [{ processes: `${RING.processes}\na,P,1,0` }, 'row 3, column A ("Product"): "a" is nearly "A"'],
    [{ products: 'Product\nB' }, '"products.csv", row 2, column A ("Product"): it has no rows'],
    [{ buffers: `${RING.buffers}\nM,head,5,5` }, 'row 3, column A ("Line"): "M" is not a known line'],
    [{ buffers: RING.buffers.replace('head', 'hed') }, '"buffers.csv", row 2, column B ("Waypoint"): "hed"'],
    [
      { agvs: 'AGV' },
      '"buffers.csv", row 2, column B ("Waypoint"): no AGV serves it. Add one to the AGVs table',
    ],
    [
      { warehouses: 'Id,Holds,Waypoint,Packing\nR,raw,raw,5\nD,finished,done,' },
      'row 2, column D ("Packing"): only a',
    ],
    [
      { paths: 'From,To\nraw,head\nhead,done' },
      '"paths.csv", row 3, column B ("To"): it reaches no warehouse',
    ],
    [{ paths: `${RING.paths}\nrwa,done,1` }, 'row 5, column A ("From"): "rwa" is not a waypoint'],
    [
      { orders: 'Order,Product,Qty\nO,B,5' },
      '"orders.csv", row 2, column B ("Product"): "B" is not a product',
    ],
    [{ orders: 'Order,Product,Qty,Line\nO,A,5,M' }, 'row 2, column D ("Line"): "M" is not a line'],
    [
      { orders: 'Order,Product,Qty\nO,A,' },
      'column C ("Qty"): a line makes "A", so this is an order for many parts',
    ],
    [{ orders: 'Order,Product,Qty,Step\nO,A,1,P' }, 'column D ("Step"): a line makes "A"'],
    [
      { orders: 'Order,Product,Qty\nO,A,5', wip: 'Order,Step\nO,P' },
      '"wip.csv", row 2, column A ("Order"): "O" is an order',
    ],
    [
      { orders: 'Order,Product,Qty\nO,A,5', routings: ROUTINGS.replace('Pin', 'A') },
      'both the routings and a line make "A"',
    ],
    [
      { agv_status: 'AGV,Status,Waypoint\nV0,driving,raw' },
      'row 2, missing column "Toward": an AGV has a value here',
    ],
    [{ line_jobs: 'Job,Product,Order\nJ,A,O' }, 'row 2, column C ("Order"): "O" is not an order'],
    [{ stations: 'Station,Machines\n1,2' }, 'column B ("Machines"): the Lines table also gives the Stations'],
    [stations('1,1,P,R1\n2,3,Q,R2'), '"stations.csv", row 3, column B ("Machines"): 3 is past'],
    [stations('2,1,P,R1\n1,1,Q,R2'), 'row 3, column A ("Station"): "1" follows "2"'],
    [stations('1.0,1,P,R1\n3.0,1,Q,R2\nS2,1,Q,R2'), 'row 4, column A ("Station"): "S2" follows "3.0"'],
    [stations('1,1,Q,R1\n2,1,P,R2'), 'row 2, column C ("Process"): the stations of "L" must do "P", "Q"'],
    [stations('1,1,P,R1\n2,1,Q,R2\n3,1,Q,R1'), 'row 4, column D ("Robot"): "R1" is also in row 2'],
    [stations('1,1,P,R1\n2,1,Q,R1'), 'column D ("Robot"): these rows name 1'],
    [stations('1,1,P,\n2,1,Q,'), 'row 2, column D ("Robot"): a value is needed'],
  ])('refuses %j', (changes, message) => expect(readRing(changes)).rejects.toThrow(message));
});

const QUICK = { replications: 2, workers: 0 };

test('the workshop template is read whole, and meets its orders', async () => {
  const file = new File([readFileSync('dist/workshop-template.xlsx')], 'plant.xlsx');
  const { model, state, notes } = await readTables(file);
  const { orders, warnings } = await forecast(model, { ...QUICK, state, horizon: 28_800 });
  expect([notes, warnings]).toEqual([[], []]);
  expect(orders.map(({ onTime }) => onTime)).toEqual([1, 1]);
});

describe('results', () => {
  const tablesOf = async (result) =>
    Object.fromEntries(
      (await resultTables(result)).map(({ name, columns, rows }) => [
        name,
        rows.map((row) => Object.fromEntries(columns.map(({ name }, c) => [name, row[c]]))),
      ]),
    );

  test('of a workshop have a flat table for each kind of thing', async () => {
    const result = await forecast(ring({ orders: [{ id: 'O', product: 'A', quantity: 10 }] }), {
      ...QUICK,
      horizon: 1000,
    });
    const tables = await tablesOf(result);
    // Ten parts of 10 s each, in 1,000 s.
    const shares = {
      Load: expect.closeTo(0.1),
      Blocked: 0,
      Starved: expect.closeTo(0.9),
      'Waiting for robot': 0,
    };
    expect(tables).toMatchObject({
      'Result orders': [{ Id: 'O', Left: 10, 'Finish p50': result.orders[0].finish.p50 }],
      'Result lines': [{ Id: 'L', 'Output mean': 10, Bottleneck: 'P' }],
      'Result line processes': [{ Line: 'L', Id: 'P', Machines: 1, ...shares }],
      'Result line machines': [{ Line: 'L', Id: 'L.S1a', Process: 'P', Parts: 10, ...shares }],
      'Result line robots': [{ Line: 'L', Id: 'L.R1', Load: 0 }],
      'Result agvs': [{ Id: 'V0', 'Load mean': result.agvs[0].load.mean, 'Held up': 0, Loads: 4 }],
    });
  });

  test('of a job shop have none of them', async () => {
    const names = Object.keys(await tablesOf(await forecast(example, { ...QUICK, horizon: 8 })));
    expect(names).toContain('Result machines');
    expect(names.filter((name) => /order|line|agv/.test(name))).toEqual([]);
  });
});
