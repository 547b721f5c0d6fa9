import { label, own, parent, required } from './common.js';
import { column, type Table } from './table.js';

export const lines: Table = {
  name: 'Lines',
  also: 'line, flow lines, 生产线, 产线',
  about: 'A row for each robot flow line.',
  rows: 'model.lines[Line]',
  columns: [
    own('Line'),
    column(
      'Stations',
      'stations',
      'numbers',
      'The machines at each station, in order: 2, 2, 1.',
      '工位',
      required,
    ),
    column('Station pitch', 'stationPitch', 'number', 'Metres between stations.', '工位间距', required),
    column('Robots', 'robots', 'number', 'How many share its rail.', '机器人数量', required),
    column('Robot speed', 'robotSpeed', 'number', 'Metres in a time unit.', '机器人速度', required),
    column(
      'Tray transfer',
      'trayTransfer',
      'duration',
      "A robot's time to take a full tray. Blank: no trays.",
    ),
    column('Lift places', 'liftPlaces', 'number', 'For parts between two processes.', '', { usual: 0 }),
    column('Conveyor time', 'conveyorTime', 'duration', 'From one process to the next.'),
    column('Process stations', 'allocation.processes', 'numbers', 'How many each process takes, in order.'),
    column('Robot stations', 'allocation.robots', 'numbers', 'How many each robot serves, in order.'),
  ],
};

export const lineProducts: Table = {
  name: 'Line products',
  also: 'line product, 产线产品',
  about:
    'What each line can make. It makes the first. Without this, the products are those that the processes name.',
  rows: 'model.lines[Line].products[Product]',
  columns: [parent('Line'), own('Product'), label('Product')],
};

export const processes: Table = {
  name: 'Line processes',
  also: 'line process, 产线工序',
  about: "Each product's processes on a line, in order.",
  rows: 'model.lines[Line].products[Product].processes[Process]',
  implies: true,
  columns: [
    parent('Line'),
    parent('Product'),
    own('Process'),
    column('Time', 'time', 'duration', 'Machining.', '加工时间', required),
    column('Swap', 'swap', 'duration', "The robot's time to change the part.", '换料时间', required),
    column('Clean', 'clean', 'duration', 'On the machine, after machining.', '清洗时间', { usual: 0 }),
  ],
};

export const robots: Table = {
  name: 'Robot positions',
  also: 'robot position, 机器人位置',
  about: 'Where each robot on a rail last worked.',
  rows: 'state.robots{Operator}',
  columns: [parent('Operator'), column('X', 'x', 'number', 'Metres along the plan.', '', required)],
};

export const trays: Table = {
  name: 'Trays',
  also: 'tray, 托盘',
  about: 'The parts on each tray that is being filled.',
  rows: 'state.trays{Product}',
  columns: [parent('Product'), column('Filled', 'filled', 'number', 'Parts.', '', required)],
};
