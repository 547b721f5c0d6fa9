import { headersFor, label, own, parent, QUANTITY, required } from './common.js';
import { column, type Table } from './table.js';

export const products: Table = {
  name: 'Products',
  also: 'product, parts, items, 产品, 零件',
  about: 'A row for each product. Without it, the products are those that the routings name.',
  rows: 'model.products[Product]',
  columns: [
    own('Product'),
    label('Product'),
    column(
      'Arrivals',
      'arrivals',
      'arrivals',
      'The gap between new orders, or saturated. Default: known orders only.',
      'arrival, interarrival, interarrival time, time between arrivals, 到达间隔',
    ),
    column(
      'Quantity',
      'quantity',
      'number',
      'Pieces in an order that states none.',
      `${QUANTITY}, lot size, 批量`,
      { usual: 1 },
    ),
    column('Priority', 'priority', 'number', 'For orders that state none. Higher goes first.', '优先级', {
      usual: 0,
    }),
    column(
      'Due after',
      'dueAfter',
      'span',
      'New orders are due this long after their release.',
      'lead time, 交货周期',
    ),
    column(
      'Family',
      'family',
      'text',
      'Products of one family share setups and batches.',
      'product family, 产品族',
    ),
    column('Tray', 'tray', 'text', 'The product whose jobs take its finished pieces away.', '', {
      rare: true,
    }),
    column('Holds', 'holds', 'number', 'Makes it a tray of this many pieces.', '', { rare: true }),
    column('Prepares', 'prepares', 'text', 'Makes it the changeover to this product.', '', { rare: true }),
  ],
};

export const routings: Table = {
  name: 'Routings',
  also: 'routing, routes, route, operations, steps, process plan, 工艺路线, 工艺, 工序',
  about: 'A row for each step of a product, and for each machine that can do it.',
  rows: 'model.products[Product].route[Step]',
  across: 'Machine',
  implies: true,
  columns: [
    parent('Product'),
    {
      name: 'Sequence',
      kind: 'number',
      about: 'Orders the steps. Default: the order of the rows.',
      also: 'seq, seq no, sequence number, position, order, step order, 顺序, 序号',
    },
    {
      name: 'Step',
      kind: 'text',
      about: 'Rows of one step are alternatives. Default: its number.',
      also: headersFor('Step'),
    },
    { name: 'Machine', kind: 'text', about: 'Blank for a wait.', also: headersFor('Machine') },
    column(
      'Time',
      'on.*',
      'duration',
      'For a whole order on this machine.',
      'duration, processing time, process time, run time, operation time, lot time, 工时, 时间, 加工时间',
    ),
    column(
      'Time per piece',
      'perPiece.*',
      'duration',
      'What each piece adds.',
      'piece time, unit time, cycle time, time per unit, 单件工时, 单件时间',
    ),
    column(
      'Wait',
      'wait',
      'duration',
      'In place of a machine: elapsed time, as for cooling or outside work.',
      'wait time, delay, 等待时间, 外协时间',
    ),
    column(
      'Transport',
      'transport',
      'duration',
      'The time to reach the machine.',
      'transport time, move time, 运输时间, 搬运时间',
    ),
    column('Haul', 'haul', 'text', 'In place of Transport: AGVs bring its jobs.', '', { rare: true }),
    column('Chance', 'chance', 'share', 'The share of orders that need the step.', 'probability, 概率', {
      usual: 1,
    }),
    column('Scrap', 'scrap', 'share', 'The chance that it ruins each piece.', 'scrap rate, 废品率, 报废率', {
      usual: 0,
    }),
    column(
      'Rework',
      'rework.chance',
      'share',
      'The chance that the order is sent back.',
      'rework rate, 返工率',
    ),
    column('Rework to', 'rework.to', 'text', 'The step that it goes back to. Default: this one.', '返工工序'),
    label('Step'),
  ],
};

export const branches: Table = {
  name: 'Branches',
  also: 'branch, 分支',
  about: 'Other ways on from a step than to the following one.',
  rows: 'model.products[Product].route[Step].branches[]',
  columns: [
    parent('Product'),
    parent('Step'),
    column(
      'To',
      'to',
      'text',
      'The step that the order goes to. Blank: it is finished.',
      'next, next step, 下道工序',
    ),
    column(
      'Chance',
      'chance',
      'share',
      'The share of orders that go this way.',
      'probability, 概率',
      required,
    ),
  ],
};

export const billOfMaterials: Table = {
  name: 'Bill of materials',
  also: 'bom, boms, product materials, 物料清单',
  about: 'The raw stock that each piece takes.',
  rows: 'model.products[Product].materials{Material}',
  columns: [
    parent('Product'),
    parent('Material'),
    column('Quantity', '', 'number', 'For one piece.', `${QUANTITY}, per piece, 用量`, required),
  ],
};

/** Not part of the model: durations refer to it. */
export const samples: Table = {
  name: 'Samples',
  also: 'observations, 样本',
  about: 'Measured times. A duration of empirical(turning) draws from the sample called turning.',
  rows: 'samples{Sample}.values[]',
  implies: true,
  columns: [
    parent('Sample', 'A name of your choice.'),
    column('Value', '', 'number', 'One measured time.', 'time, 值', required),
  ],
};
