import { headersFor, label, own, parent, point, required } from './common.js';
import { column, type Column, type Table } from './table.js';

const line: Column = {
  ...parent('Line', "The line's id. Blank in every row: all lines."),
  required: undefined,
};

export const lines: Table = {
  name: 'Lines',
  also: 'line, flow lines, production lines, 生产线, 产线',
  about: 'A row for each robot flow line.',
  rows: 'model.lines[Line]',
  blamed: 'Line',
  columns: [
    own('Line'),
    column(
      'Stations',
      'stations',
      'numbers',
      'The machines at each station, in order: 2, 2, 1. Or fill in Line stations.',
      'machines per station, 工位, 各工位机床数',
    ),
    column(
      'Station pitch',
      'stationPitch',
      'length',
      'Metres between stations.',
      'pitch, station spacing, 工位间距',
      required,
    ),
    column(
      'Robots',
      'robots',
      'number',
      'How many share its rail.',
      'robot count, number of robots, 机器人数, 机器人数量',
      required,
    ),
    column('Robot speed', 'robotSpeed', 'speed', 'Metres in a time unit.', '机器人速度', required),
    column(
      'Tray transfer',
      'trayTransfer',
      'duration',
      "A robot's time to take a full tray. Blank: no trays.",
      'tray time, tray transfer time, 托盘转运时间',
    ),
    column(
      'Lift places',
      'liftPlaces',
      'number',
      'For parts between two processes.',
      'lift capacity, 升降台容量',
      { usual: 0 },
    ),
    column(
      'Conveyor time',
      'conveyorTime',
      'duration',
      'From one process to the next.',
      'conveyor, 输送时间',
    ),
    column(
      'Head robot',
      'headRobot',
      'duration',
      'Its time to put a part on the line, or take one off. Blank: none.',
      'head robot time, 线头机器人, 线头机器人时间',
    ),
    column(
      'Process stations',
      'allocation.processes',
      'numbers',
      'How many each process takes, in order.',
      'stations per process, 工序分配',
    ),
    column(
      'Robot stations',
      'allocation.robots',
      'numbers',
      'How many each robot serves, in order.',
      'stations per robot, 机器人分配',
    ),
    column(
      'Robot starts',
      'robotStarts',
      'numbers',
      'The station of each, from 1. Default: its first.',
      'robot start stations, 机器人初始位置',
    ),
    ...point('position.'),
  ],
};

/** Another way to write three columns of Lines. It is read, and never written. */
export const lineStations: Table = {
  name: 'Line stations',
  also: 'line station, 工位, 产线工位',
  about:
    'In place of Stations, Process stations and Robot stations in Lines: a row for each station, in order.',
  rows: 'model.lines[Line].stations[]',
  shared: true,
  columns: [
    line,
    { name: 'Station', kind: 'text', about: 'Its number.', also: headersFor('Station') },
    column(
      'Machines',
      '',
      'number',
      '1 or 2.',
      'machine count, number of machines, 机床数, 机床数量, 设备数量',
      required,
    ),
    {
      name: 'Process',
      kind: 'text',
      about: 'The one that it does. Blank in every row: by their times.',
      also: headersFor('Process'),
    },
    {
      name: 'Robot',
      kind: 'text',
      about: 'Any name for the one that serves it. Given with Process.',
      also: headersFor('Robot'),
    },
  ],
};

export const lineProducts: Table = {
  name: 'Line products',
  also: 'line product, 产线产品',
  about: 'What each line can make. Without this, the products are those that the processes name.',
  rows: 'model.lines[Line].products[Product]',
  shared: true,
  blamed: 'Product',
  columns: [line, own('Product'), label('Product')],
};

export const processes: Table = {
  name: 'Line processes',
  also: 'line process, processes, process times, 产线工序',
  about: "Each product's processes on a line, in order.",
  rows: 'model.lines[Line].products[Product].processes[Process]',
  implies: true,
  shared: true,
  blamed: 'Product',
  columns: [
    line,
    parent('Product'),
    own('Process'),
    column(
      'Time',
      'time',
      'duration',
      'Machining.',
      'machining, machining time, processing time, process time, cycle time, 加工时间, 工时',
      required,
    ),
    column(
      'Swap',
      'swap',
      'duration',
      "The robot's time to change the part.",
      'swap time, load unload, load unload time, 换料时间, 上下料时间',
      required,
    ),
    column(
      'Clean',
      'clean',
      'duration',
      'On the machine, after machining.',
      'cleaning, clean time, cleaning time, 清洗时间',
      { usual: 0 },
    ),
    column(
      'Changeover',
      'changeover',
      'duration',
      'For a machine that last made another product.',
      'changeover time, setup, setup time, 换型时间, 换产时间',
    ),
  ],
};

export const lineBuffers: Table = {
  name: 'Line buffers',
  also: 'line buffer, buffers, 线边库, 线边仓, 线边缓存',
  about: 'The stock at the head of each line that AGVs serve.',
  rows: 'model.lines[Line]',
  sparse: true,
  supplements: true,
  columns: [
    parent('Line'),
    column(
      'Waypoint',
      'buffer.waypoint',
      'text',
      'Where AGVs stop for it.',
      headersFor('Waypoint'),
      required,
    ),
    column(
      'Safety stock',
      'buffer.safetyStock',
      'number',
      'With fewer raw parts, it calls for a load.',
      'reorder point, 安全库存',
      required,
    ),
    column(
      'Load',
      'buffer.load',
      'number',
      'Raw parts in a load. Default: what the smallest AGV carries.',
      'load size, reorder quantity, 补货数量, 配送批量',
    ),
    column(
      'Finished limit',
      'buffer.finishedLimit',
      'number',
      'With this many finished parts, it calls for a pick-up.',
      'pick-up at, 成品上限',
      required,
    ),
    column(
      'Finished places',
      'buffer.finishedPlaces',
      'number',
      'With this many, the line stops. Default: twice the limit.',
      'finished capacity, 成品容量',
    ),
    column('Raw warehouse', 'buffer.from', 'text', 'Default: the only one.', 'from, 原料库, 毛坯库'),
    column('Finished warehouse', 'buffer.to', 'text', 'Default: the only one.', 'to, 成品库'),
  ],
};

export const robots: Table = {
  name: 'Robot positions',
  also: 'robot position, 机器人位置',
  about: 'Where each robot on a rail last worked.',
  rows: 'state.robots{Operator}',
  columns: [parent('Operator'), column('X', 'x', 'length', 'Metres along the plan.', '', required)],
};

export const trays: Table = {
  name: 'Trays',
  also: 'tray, 托盘',
  about: 'The parts on each tray that is being filled.',
  rows: 'state.trays{Product}',
  columns: [parent('Product'), column('Filled', 'filled', 'number', 'Parts.', '', required)],
};
