/** Warehouses, and the AGVs that carry parts on one-way paths. */
import { choice, label, own, parent, point, position, reference, required, STATUS } from './common.js';
import { column, type Column, type Table } from './table.js';

const ends = [
  column(
    'From',
    'from',
    'text',
    'A waypoint.',
    'start, from waypoint, from node, origin, 起点, 从',
    required,
  ),
  column('To', 'to', 'text', 'A waypoint.', 'end, to waypoint, to node, destination, 终点, 到', required),
];

function bench(name: string, chinese: string): Column[] {
  const key = name.toLowerCase();
  return [
    column(
      `${name} time`,
      `${key}.time`,
      'duration',
      'For each finished part. Blank: none.',
      `${key}, ${chinese}时间`,
    ),
    column(
      `${name} servers`,
      `${key}.servers`,
      'number',
      'Parts at once.',
      `${key} benches, ${key} stations, ${chinese}工位数`,
      { usual: 1 },
    ),
  ];
}

export const warehouses: Table = {
  name: 'Warehouses',
  also: 'warehouse, 仓库',
  about: 'Where raw parts come from, and where finished ones go.',
  rows: 'model.warehouses[Warehouse]',
  columns: [
    own('Warehouse'),
    label('Warehouse'),
    {
      ...choice('Holds', 'holds', 'The kind of parts.', 'type, kind, 类型, 仓库类型', {
        raw: 'raw parts, raw material, raw materials, blanks, 原料, 毛坯, 原料库, 毛坯库',
        finished: 'finished parts, finished goods, 成品, 成品库',
      }),
      ...required,
    },
    reference('Waypoint', 'Where AGVs stop for it.', required),
    ...bench('Inspection', '检验'),
    ...bench('Packing', '包装'),
    ...position,
  ],
};

export const waypoints: Table = {
  name: 'Waypoints',
  also: 'waypoint, nodes, agv waypoints, 路径点, 站点, 节点',
  about: 'Where paths meet or turn, and where AGVs stop.',
  rows: 'model.waypoints[Waypoint]',
  columns: [own('Waypoint'), ...point('', required)],
};

export const paths: Table = {
  name: 'Paths',
  also: 'path, agv paths, agv routes, 路径, 路段, agv路径',
  about: 'Each is one-way, and must lead on to every warehouse and line buffer.',
  rows: 'model.paths[]',
  blamed: 'To',
  columns: [
    ...ends,
    column('Length', 'length', 'length', 'Metres. Default: the straight distance.', 'distance, 长度, 距离'),
  ],
};

export const agvs: Table = {
  name: 'AGVs',
  also: 'agv, vehicles, fleet, 小车, agv小车',
  about: 'A row for each vehicle. Settings has their dispatch rule.',
  rows: 'model.agvs[AGV]',
  columns: [
    own('AGV'),
    label('AGV'),
    column('Capacity', 'capacity', 'number', 'The parts that it carries.', '容量, 载量, 装载量', required),
    column('Speed', 'speed', 'speed', 'Metres in a time unit.', '速度', required),
    column(
      'Start',
      'start',
      'text',
      'The waypoint where it starts.',
      'starts at, start waypoint, home, 起点, 初始位置',
      required,
    ),
    column(
      'Transfer',
      'transfer',
      'duration',
      'The time to load, and to unload.',
      'transfer time, loading time, load unload, load unload time, 装卸时间',
      { usual: 0 },
    ),
  ],
};

export const agvStatus: Table = {
  name: 'AGV status',
  also: 'agv state, agv positions, agv状态, 小车状态',
  about: 'Where each AGV is now. Default: standing at its start.',
  rows: 'state.agvs{AGV}',
  columns: [
    parent('AGV'),
    {
      ...choice('Status', 'status', 'What it is doing.', STATUS, {
        standing: 'idle, parked, 空闲, 停靠',
        driving: 'moving, 行驶, 行驶中',
        loading: '装货, 装载',
        unloading: '卸货, 卸载',
      }),
      ...required,
    },
    reference('Waypoint', 'Where it is, or has last left.', required),
    column(
      'Toward',
      'toward',
      'text',
      'While it drives, the next waypoint.',
      'towards, next, next waypoint, 下一站点',
    ),
    reference('Haul', 'The call that it is answering, such as L1.raw or L1.finished.'),
    column('Since', 'since', 'instant', 'When it took this status here.', '开始时间'),
  ],
};

export const hauls: Table = {
  name: 'Hauls',
  also: 'haul, 搬运任务',
  about: 'What AGVs carry for a step of the routings. A line buffer needs no row here.',
  rows: 'model.hauls[Haul]',
  columns: [
    own('Haul'),
    ...ends,
    column('Lot', 'lot', 'number', 'The jobs for which an AGV is called.', 'lot size, 批量', required),
    column(
      'Safety stock',
      'safetyStock',
      'number',
      'With fewer in the queue of a first step, a lot is released.',
      '安全库存',
    ),
    column('Places', 'places', 'number', 'With this many waiting, the machine before it stops.', '容量'),
  ],
};
