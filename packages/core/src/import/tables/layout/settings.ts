import { choice, FIFO, rare } from './common.js';
import { column, type Table } from './table.js';

export const UNIT_SPELLINGS = {
  s: 'sec, secs, second, seconds, 秒',
  min: 'mins, minute, minutes, 分, 分钟',
  h: 'hr, hrs, hour, hours, 时, 小时',
  d: 'day, days, 天, 日',
};

export const timeUnit = choice(
  'Time unit',
  'model.timeUnit',
  'The unit of every duration: s, min, h or d.',
  'unit, time units, 时间单位',
  UNIT_SPELLINGS,
);
export const timeZone = column(
  'Time zone',
  'model.timeZone',
  'text',
  'Of shifts and dates, such as Europe/Berlin. Default: UTC.',
  'zone, 时区',
);

const version = { usual: 1, ...rare };

/** Its columns run down the sheet, a setting to a row. */
export const settings: Table = {
  name: 'Settings',
  also: 'setting, model, general, parameters, config, 设置, 参数',
  about: 'What holds for the whole shop.',
  rows: '',
  columns: [
    column('Name', 'model.name', 'text', "The shop's name.", 'model name, shop name, 名称'),
    timeUnit,
    timeZone,
    column(
      'As of',
      'state.at',
      'instant',
      'When the orders and the floor were so. Default: now.',
      'now, snapshot, current time, 当前时间, 快照时间',
    ),
    column('Shift target', 'model.targets.shift', 'number', 'Parts to finish in a shift.', '班次目标'),
    column('Day target', 'model.targets.day', 'number', 'Parts to finish in a day.', 'daily target, 日目标'),
    column(
      'Week target',
      'model.targets.week',
      'number',
      'Parts to finish in a week.',
      'weekly target, 周目标',
    ),
    column(
      'Target calendar',
      'model.targets.calendar',
      'text',
      'Whose shifts are meant. Default: the first.',
      '目标日历',
    ),
    choice(
      'AGV dispatch',
      'model.fleet.dispatch',
      'Which call is answered first: fifo, nearest or urgent.',
      'agv rule, agv dispatch rule, agv调度规则',
      {
        fifo: FIFO,
        nearest: 'closest, nearest first, 最近, 最近优先, 就近',
        urgent: 'most urgent, 紧急, 紧急优先',
      },
    ),
    column(
      'AGV gap',
      'model.fleet.gap',
      'length',
      'Metres between two AGVs. Default: 2.',
      'agv spacing, agv间距, 安全距离',
    ),
    column('Count parts', 'model.targets', 'presence', 'Yes to count parts with no target.', '', rare),
    column('Made this shift', 'state.made.shift', 'number', 'Parts finished so far.', '本班产量'),
    column('Made today', 'state.made.day', 'number', 'Parts finished so far.', '今日产量'),
    column('Made this week', 'state.made.week', 'number', 'Parts finished so far.', '本周产量'),
    column(
      'Counted since',
      'state.made.since',
      'instant',
      'When counting began, if parts are missing.',
      '',
      rare,
    ),
    column(
      'Parts counted',
      'state.made',
      'presence',
      'Yes if parts are counted, and none is made.',
      '',
      rare,
    ),
    column('Version', 'model.version', 'number', 'Of the model format.', '版本', version),
    column('State version', 'state.version', 'number', 'Of the state format.', '', version),
    column('Model schema', 'model.$schema', 'text', 'Kept for JSON.', '', rare),
    column('State schema', 'state.$schema', 'text', 'Kept for JSON.', '', rare),
  ],
};
