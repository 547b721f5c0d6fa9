/** Columns that several tables share. */
import { column, type Column } from './table.js';

/** Other headers for the column that names each kind of thing. */
export const NOUNS = {
  Machine:
    'resource, work center, work centre, workstation, station, equipment, 设备, 机器, 机床, 工作中心, 资源',
  Product: 'part, item, article, sku, 产品, 零件',
  Step: 'operation, op, activity, process, task, 工序, 工步',
  Order: 'job, work order, production order, wo, lot, case, 订单, 工单, 作业',
  Calendar: 'shift pattern, shift calendar, 日历, 班制',
  Operator: 'worker, employee, person, 操作员, 操作工, 员工, 人员',
  Material: 'raw material, component, 物料, 材料, 原料',
  Sensor: '传感器',
  Sample: '样本',
  Line: 'production line, flow line, 生产线, 产线',
  Process: 'step, operation, op, 工序',
  Station: 'workstation, 工位',
  Robot: '机器人',
  Job: 'serial, workpiece, 工件, 作业',
  Warehouse: 'store, 仓库',
  Waypoint: 'point, node, stop, dock, 路径点, 站点, 节点, 停靠点',
  AGV: 'vehicle, cart, 小车, 车辆',
  Haul: 'call, 搬运任务',
};
type Noun = keyof typeof NOUNS;

const ID_ENDINGS = ['', ' id', ' no', ' number', ' code', '号', '编号', '编码', '代码'];

export function headersFor(noun: Noun): string {
  const nouns = [noun, ...NOUNS[noun].split(', ')];
  return nouns.flatMap((name) => ID_ENDINGS.map((ending) => name + ending)).join(', ');
}

/** Names what the row belongs to. */
export function parent(
  noun: Noun,
  about = `The ${noun === 'AGV' ? noun : noun.toLowerCase()}'s id.`,
): Column {
  return { name: noun, kind: 'text', about, also: headersFor(noun), required: true };
}

/** Names what the row itself stands for. */
export function own(noun: Noun): Column {
  return { ...parent(noun, 'An id of your choice.'), also: `${headersFor(noun)}, id, code, 编号, 编码` };
}

export function reference(noun: Noun, about: string, more?: Partial<Column>): Column {
  return column(noun, noun.toLowerCase(), 'text', about, headersFor(noun), more);
}

export function label(noun?: Noun, also = ''): Column {
  const named = noun ? [noun, ...NOUNS[noun].split(', ')].map((name) => `${name} name, ${name}名称`) : [];
  return column(
    'Name',
    'name',
    'text',
    'For people to read.',
    ['description, 名称, 描述', ...named, also].join(),
  );
}

export function choice(
  name: string,
  key: string,
  about: string,
  also: string,
  choices: Column['choices'],
): Column {
  return { ...column(name, key, 'choice', about, also), choices };
}

export const required = { required: true } as const;
export const rare = { rare: true } as const;

export const QUANTITY = 'qty, pieces, amount, 数量';
export const STATUS = 'state, 状态';
export const STOCK = 'on hand, inventory, quantity, qty, 库存, 库存量, 数量';
export const START = 'from, start, start time, begin, 开始, 开始时间';
export const END = 'to, end, end time, finish, until, 结束, 结束时间';

/** A place on the floor plan, whose keys start with `prefix`. */
export function point(prefix: string, more?: Partial<Column>): Column[] {
  return [
    column('X', `${prefix}x`, 'length', 'Metres to the right on the floor plan.', 'x position, x坐标', more),
    column('Y', `${prefix}y`, 'length', 'Metres up the floor plan.', 'y position, y坐标', more),
  ];
}

export const position = [
  ...point('position.'),
  column(
    'Angle',
    'position.angle',
    'number',
    'Degrees anticlockwise. At 0 its front faces down the plan.',
    'rotation, 角度',
    { usual: 0 },
  ),
];

export const FIFO = 'fcfs, first in first out, 先进先出, 先到先服务';

export const period = [
  column('From', 'from', 'instant', 'The date and time at which it starts.', START, required),
  column('To', 'to', 'instant', 'The date and time at which it ends.', END, required),
  label(undefined, 'reason, 原因'),
];
