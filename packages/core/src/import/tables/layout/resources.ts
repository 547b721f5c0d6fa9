import { label, own, parent, QUANTITY, reference, required, STOCK } from './common.js';
import { column, type Table } from './table.js';

export const operators: Table = {
  name: 'Operators',
  also: 'operator, workers, staff, employees, people, 操作员, 人员, 员工',
  about: 'The people that machines need.',
  rows: 'model.operators[Operator]',
  columns: [
    own('Operator'),
    label('Operator', '姓名'),
    column('Skills', 'skills', 'names', 'With commas between them.', 'skill, 技能', required),
    reference('Calendar', 'Their shifts. Default: around the clock.'),
    column('Rail speed', 'rail.speed', 'speed', 'Makes it a robot: metres in a time unit.', '', {
      rare: true,
    }),
    column('Rail X', 'rail.x', 'length', 'Where that robot starts.', '', { rare: true, usual: 0 }),
  ],
};

export const materials: Table = {
  name: 'Materials',
  also: 'material, raw materials, 物料, 材料, 原料',
  about: 'Raw stock.',
  rows: 'model.materials[Material]',
  columns: [
    own('Material'),
    label('Material'),
    column('Stock', 'stock', 'number', 'On hand, unless the Stock table says otherwise.', STOCK, {
      usual: 0,
    }),
    column('Resupply every', 'resupply.every', 'duration', 'The gap between regular deliveries.', '补货间隔'),
    column('Resupply quantity', 'resupply.quantity', 'number', 'What each of those brings.', '补货数量'),
  ],
};

export const deliveries: Table = {
  name: 'Deliveries',
  also: 'delivery, receipts, 到货',
  about: 'Dated deliveries of raw stock.',
  rows: 'model.materials[Material].deliveries[]',
  columns: [
    parent('Material'),
    column(
      'At',
      'at',
      'instant',
      'The date and time.',
      'date, time, due, delivery date, 日期, 到货时间',
      required,
    ),
    column('Quantity', 'quantity', 'number', 'What it brings.', QUANTITY, required),
  ],
};

export const sensors: Table = {
  name: 'Sensors',
  also: 'sensor, 传感器',
  about: 'What the kanban shows readings of.',
  rows: 'model.sensors[Sensor]',
  columns: [
    own('Sensor'),
    label('Sensor'),
    column('Unit', 'unit', 'text', 'Such as °C.', '单位'),
    column('Min', 'min', 'number', 'The lower limit.', 'minimum, 下限'),
    column('Max', 'max', 'number', 'The upper limit.', 'maximum, 上限'),
  ],
};
