/** Orders, and the state's jobs. Orders and Work in progress may hold each other's columns, so that one alone will do. */
import { choice, label, own, parent, QUANTITY, rare, reference, required, STATUS } from './common.js';
import { column, type Column, type Table } from './table.js';

const JOB_STATUSES = {
  planned: 'not started, new, 计划, 未开始',
  moving: 'in transit, 运输中',
  queued: 'waiting, queue, 排队, 等待',
  setup: 'setting up, changeover, 换型, 准备',
  processing: 'running, in progress, in process, started, 加工, 加工中',
  blocked: '阻塞',
  away: 'outside, 外协',
};

const product = reference('Product', 'What it makes.');
const quantity = column(
  'Quantity',
  'quantity',
  'number',
  "Its pieces. Default: its product's.",
  `${QUANTITY}, order quantity, order qty, 订单数量`,
);
const dates = [
  column(
    'Released',
    'released',
    'instant',
    'When it enters the shop. Default: at once.',
    'release, release date, release time, 下达时间, 下达日期, 投产时间',
  ),
  column(
    'Due',
    'due',
    'instant',
    'When it should be finished.',
    'due date, due time, deadline, 交期, 交货期, 交货日期',
  ),
];
const priority = column(
  'Priority',
  'priority',
  'number',
  "Higher goes first. Default: its product's.",
  '优先级',
);
const ofOrder = [product, quantity, ...dates, priority];

const ofProgress = [
  reference('Step', 'The step that it is at; if it is blocked, the one that it has finished.'),
  reference('Machine', 'Where it is.'),
  choice('Status', 'status', 'Default: queued.', STATUS, JOB_STATUSES),
  column('Since', 'since', 'instant', 'When it took this status.', 'started, start, start time, 开始时间'),
  column(
    'Worked',
    'worked',
    'span',
    'Working time on this step so far. Default: found from Since.',
    'time worked, 已加工时间',
  ),
  reference('Operator', 'Who is working on it.'),
  column('Paused', 'paused', 'flag', 'Yes if work on it has stopped.', '暂停'),
  column(
    'Next',
    'next',
    'text',
    'If it is blocked, the step that it waits to enter.',
    'next step, 下道工序',
    rare,
  ),
  column('Tentative', 'tentative', 'flag', 'Yes if it may yet skip this step.', '', rare),
  column(
    'Setup from',
    'setupFrom',
    'text',
    'In a setup, the family that the machine is changing from.',
    '',
    rare,
  ),
];

function borrowed(columns: Column[]): Column[] {
  return columns.map((column) => ({ ...column, borrowed: true }));
}

export const orders: Table = {
  name: 'Orders',
  also: 'order, jobs, work orders, production orders, order book, 订单, 工单, 生产订单',
  about: "A row for each open order, begun or not. One for a line's product is read as in Line orders.",
  rows: 'state.jobs[Order]',
  columns: [own('Order'), ...ofOrder, ...borrowed(ofProgress)],
};

export const workInProgress: Table = {
  name: 'Work in progress',
  also: 'wip, work in process, 在制品, 在制',
  about: 'Where each order that has begun is.',
  rows: 'state.jobs[Order]',
  sparse: true,
  columns: [{ ...own('Order'), about: "The order's id." }, ...ofProgress, ...borrowed(ofOrder)],
};

export const lineOrders: Table = {
  name: 'Line orders',
  also: 'line order, production plan, 产线订单, 生产计划',
  about: 'Orders that are made part by part. With none, each line makes its first product without end.',
  rows: 'model.orders[Order]',
  columns: [
    own('Order'),
    label('Order'),
    { ...product, ...required },
    { ...quantity, about: 'The parts to make.', ...required },
    { ...priority, about: 'Higher goes first.', usual: 0 },
    ...dates,
    reference('Line', 'Default: every line that can make the product.'),
  ],
};

export const orderProgress: Table = {
  name: 'Order progress',
  also: 'orders begun, 订单进度',
  about: 'How far each line order has come.',
  rows: 'state.orders{Order}',
  columns: [
    parent('Order'),
    column(
      'Begun',
      'begun',
      'number',
      'Its parts so far, finished or not.',
      'started, parts begun, 已投产, 已投产数量',
      required,
    ),
  ],
};

export const lineJobs: Table = {
  name: 'Line jobs',
  also: 'line job, line wip, parts in progress, 产线在制品',
  about: 'A row for each part that a line has called for, and that has not left the shop.',
  rows: 'state.jobs[Job]',
  columns: [
    own('Job'),
    product,
    column(
      'Order',
      'order',
      'text',
      'The line order that it is for.',
      'order id, order no, order number, 订单, 订单号',
    ),
    ...ofProgress,
    reference('AGV', 'If it is moving, what carries it.'),
    ...[quantity, ...dates, priority].map((column) => ({ ...column, ...rare })),
  ],
};
