/** The state of everything but jobs. */
import { choice, parent, required, STATUS, STOCK } from './common.js';
import { column, type Table } from './table.js';

export const machineStatus: Table = {
  name: 'Machine status',
  also: 'machine state, machine states, 设备状态',
  about: 'What the work in progress does not imply.',
  rows: 'state.machines{Machine}',
  columns: [
    parent('Machine'),
    choice('Status', 'status', 'Default: up.', STATUS, {
      up: 'ok, running, idle, 正常, 运行, 空闲',
      down: 'broken, failed, 故障, 停机',
    }),
    column('Since', 'since', 'instant', 'When it took this status.', '开始时间'),
    column(
      'Worked since repair',
      'workedSinceRepair',
      'span',
      'It conditions the next failure.',
      '维修后工时',
    ),
    column(
      'Set up for',
      'setUpFor',
      'nameOrNames',
      'A family, or one for each server.',
      'family, 当前产品族',
    ),
    column('Silent since', 'staleSince', 'instant', 'When its signal was lost.', 'stale since, 失联时间'),
    choice('Activity', 'activity', 'What it reports, if its jobs are only inferred.', '活动', {
      working: '运行',
      idle: '空闲',
    }),
    column('Pieces', 'pieces', 'number', 'Counted toward its job.', '计数'),
  ],
};

export const signals: Table = {
  name: 'Signals',
  also: 'machine signals, 信号',
  about: "The latest value of each of a machine's signals, such as the position of an axis.",
  rows: 'state.machines{Machine}',
  across: 'Signal',
  sparse: true,
  columns: [
    parent('Machine'),
    { name: 'Signal', kind: 'text', about: "The signal's name.", also: 'name, axis, 信号', ...required },
    column('Value', 'signals.*', 'number', 'Its latest value.', '值', required),
  ],
};

export const lastReleases: Table = {
  name: 'Last releases',
  also: 'product status, 上次投产',
  about: "When each product's last order came, which conditions the next.",
  rows: 'state.products{Product}',
  columns: [
    parent('Product'),
    column('Last released', 'lastReleased', 'instant', 'The date and time.', '上次投产'),
  ],
};

export const attendance: Table = {
  name: 'Attendance',
  also: 'operator status, absences, 出勤, 考勤',
  about: 'Who is away.',
  rows: 'state.operators{Operator}',
  columns: [
    parent('Operator'),
    {
      ...choice('Status', 'status', 'Present or absent.', STATUS, {
        present: '在岗, 出勤',
        absent: 'away, sick, 缺勤, 请假',
      }),
      ...required,
    },
    column('Until', 'until', 'instant', 'When an absence ends. Default: in 12 h.', '结束时间'),
  ],
};

export const stock: Table = {
  name: 'Stock',
  also: 'inventory, material status, 库存',
  about: 'Raw stock on hand now.',
  rows: 'state.materials{Material}',
  columns: [
    parent('Material'),
    column('Stock', 'stock', 'number', 'On hand.', STOCK, required),
    column(
      'Last resupplied',
      'lastResupplied',
      'instant',
      'It conditions the next regular delivery.',
      '上次补货',
    ),
  ],
};

export const readings: Table = {
  name: 'Readings',
  also: 'sensor readings, 读数',
  about: "Each sensor's latest value.",
  rows: 'state.readings{Sensor}',
  columns: [
    parent('Sensor'),
    column('Value', 'value', 'number', "In the sensor's unit.", 'reading, 值, 读数', required),
    column('At', 'at', 'instant', 'When it was read.', 'time, 时间'),
  ],
};
