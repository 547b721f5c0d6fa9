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
  Line: '生产线, 产线',
  Process: 'step, operation, 工序',
};
type Noun = keyof typeof NOUNS;

const ID_ENDINGS = ['', ' id', ' no', ' number', ' code', '号', '编号', '编码', '代码'];

export function headersFor(noun: Noun): string {
  const nouns = [noun, ...NOUNS[noun].split(', ')];
  return nouns.flatMap((name) => ID_ENDINGS.map((ending) => name + ending)).join(', ');
}

/** Names what the row belongs to. */
export function parent(noun: Noun, about = `The ${noun.toLowerCase()}'s id.`): Column {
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

export const period = [
  column('From', 'from', 'instant', 'The date and time at which it starts.', START, required),
  column('To', 'to', 'instant', 'The date and time at which it ends.', END, required),
  label(undefined, 'reason, 原因'),
];
