import { choice, FIFO, label, own, parent, period, position, reference, required } from './common.js';
import { column, type Table } from './table.js';

const RULES = {
  fifo: FIFO,
  spt: 'shortest processing time, 最短加工时间',
  edd: 'earliest due date, 最早交期',
  mwkr: 'most work remaining',
  mor: 'most operations remaining',
  'critical-ratio': 'cr, 临界比',
};

export const machines: Table = {
  name: 'Machines',
  also: 'machine, resources, work centers, work centres, workstations, stations, equipment, 设备, 机器, 机床, 工作中心',
  about: 'A row for each machine. Without it, the machines are those that the routings name.',
  rows: 'model.machines[Machine]',
  columns: [
    own('Machine'),
    label('Machine'),
    column(
      'Servers',
      'servers',
      'number',
      'Jobs that it works on at once.',
      'capacity, count, units, quantity, qty, 台数, 数量',
      { usual: 1 },
    ),
    reference('Calendar', 'Its shifts. Default: around the clock.'),
    column(
      'Queue limit',
      'queueLimit',
      'number',
      'Waiting places. Default: unlimited.',
      'buffer, buffer size, max queue, 队列上限, 缓冲区',
    ),
    {
      ...choice(
        'Dispatch',
        'dispatch',
        'Which waiting job goes first.',
        'rule, dispatch rule, 派工规则, 调度规则',
        RULES,
      ),
      usual: 'fifo',
    },
    column(
      'Time between failures',
      'failures.between',
      'duration',
      'Working time from a repair to the next failure.',
      'mtbf, mttf, between failures, failure between, 故障间隔',
    ),
    column(
      'Repair time',
      'failures.repair',
      'duration',
      'How long a repair takes.',
      'mttr, repair, failure repair, 维修时间, 修复时间',
    ),
    {
      ...choice('At shift end', 'atShiftEnd', 'What work that is under way does.', '下班处理', {
        pause: '暂停',
        finish: '完成',
      }),
      usual: 'pause',
    },
    column(
      'Batch size',
      'batch.size',
      'number',
      'The most jobs that it takes together, as an oven does.',
      'batch, 批量',
    ),
    column(
      'Batch wait',
      'batch.maxWait',
      'span',
      'How long the first job waits for a batch to fill.',
      'max wait, 最长等待',
      { usual: 0 },
    ),
    column('Skill', 'operator.skill', 'text', 'It needs an operator with this skill.', '技能'),
    {
      ...choice('Operator during', 'operator.during', 'When it needs that operator.', 'during, 人员需求', {
        work: '加工',
        setup: '换型, 准备',
      }),
      usual: 'work',
    },
    column(
      'Kind',
      'kind',
      'text',
      'Chooses its 3D model, as "lathe" does.',
      'machine kind, machine type, 设备类型',
    ),
    ...position,
  ],
};

export const setups: Table = {
  name: 'Setups',
  also: 'setup, setup times, changeovers, changeover, 换型, 换模, 换型时间',
  about: 'The time to change a machine from one family of products to another.',
  rows: 'model.machines[Machine].setups[]',
  columns: [
    parent('Machine'),
    column(
      'From',
      'from',
      'text',
      'A family. Default: any other.',
      'from family, from product, 从, 原产品族',
    ),
    column('To', 'to', 'text', 'A family. Default: any other.', 'to family, to product, 到, 新产品族'),
    column(
      'Time',
      'time',
      'duration',
      'How long it takes.',
      'duration, setup time, changeover time, 时间, 换型时间',
      required,
    ),
  ],
};

export const stops: Table = {
  name: 'Stops',
  also: 'planned stops, maintenance, planned downtime, 计划停机, 保养',
  about: 'Planned stops, in which work pauses.',
  rows: 'model.machines[Machine].stops[]',
  columns: [parent('Machine'), ...period],
};
