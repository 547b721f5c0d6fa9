/** What the usual headers mean, in English, Chinese and German. Every name here is a `headerKey`. */
import type { TimeUnit } from '../../model/time.js';
import { headerKey } from '../files/cells.js';
import type { Role } from './event-log.js';

export interface Meaning {
  role: Role;
  /** The lowest wins. */
  rank: number;
  /** Named as a day, so that its time may be in another column. */
  isDay: boolean;
}

export const RANKS = {
  standard: 0,
  actual: 5,
  usual: 10,
  possible: 20,
  lastResort: 30,
  planned: 40,
} as const;

const STANDARD: Partial<Record<Role, string>> = {
  job: 'caseconceptname',
  activity: 'conceptname',
  machine: 'orgresource',
  timestamp: 'timetimestamp',
  lifecycle: 'lifecycletransition',
};

/** For each role: its usual names, the possible ones, and the last resorts. */
const NAMES: Record<Role, string[]> = {
  job: [
    'case job workorder wo productionorder prodorder manufacturingorder shoporder joborder mo 工单 工單 生产工单 生产订单 生产单 制令单 任务单 案例 fertigungsauftrag produktionsauftrag fall',
    'order lot batch trace serial workpiece traveler 订单 訂單 批次 批 流转卡 序列 作业 任务 auftrag los charge',
    'id 编号 单号',
  ],
  product: [
    'product part producttype parttype 产品 產品 零件 产品型号 produkt teil teile artikel',
    'item material article sku model productfamily family jobtype 物料 料号 品名 品号 型号 图号 工件 erzeugnis',
  ],
  activity: [
    'activity operation op oper 工序 活动 活動 arbeitsgang vorgang aktivität aktivitaet',
    'step task process processstep routingstep stage 工步 工艺 步骤 操作 arbeitsschritt schritt tätigkeit',
    'event action 事件 ereignis',
  ],
  machine: [
    'machine resource equipment 设备 設備 机器 機器 机台 機台 机床 资源 maschine maschinen ressource anlage',
    'workcenter workcentre workstation station 工位 工作中心 工作站 arbeitsplatz',
    'asset device cell eqp wc',
  ],
  start: [
    'start started begin began 开始 開始 开工 beginn anfang',
    'from in trackin movein clockin checkin 上机 进站 von',
  ],
  end: [
    'end ended finish finished complete completed completion 结束 結束 完成 完工 ende',
    'stop stopped to out trackout moveout clockout checkout done 下机 出站 bis fertig',
  ],
  duration: [
    'duration dur 时长 時長 持续时间 dauer',
    'processingtime processtime runtime cycletime elapsed elapsedtime 工时 用时 加工时间 加工时长 bearbeitungszeit laufzeit',
  ],
  timestamp: [
    'timestamp datetime ts eventtime eventtimestamp eventdate time date 时间戳 时间 時間 日期 日期时间 事件时间 zeitstempel zeitpunkt zeit uhrzeit datum',
    'at when t day simtime clock logtime logdate logged transactiontime transactiondate postingdate workdate shiftdate productiondate 操作时间 记录时间 发生时间 报工时间 报工日期 生产日期 buchungsdatum buchungszeit',
  ],
  lifecycle: [
    'lifecycle transition lifecycletransition 生命周期 lebenszyklus',
    'status state eventtype 状态 事件类型 zustand',
  ],
  released: [
    'release released orderrelease jobrelease 下达 下達 投产 投放 释放 freigabe freigegeben',
    'arrival arrived 到达 下单 投料',
  ],
  due: [
    'due deadline orderdue jobdue 交期 交货 交货期 交付 截止 liefer fällig fälligkeit',
    'delivery promised promise required needby 需求 termin',
  ],
};

const NAMING_ROLES: readonly Role[] = ['job', 'product', 'activity', 'machine', 'lifecycle'];
const NUMBER = /^(s?(id|no|nr|num|number|nummer)|code|key|ref|号|號|编号|編號|编码|号码|代码|单号)$/;
const LABEL = /^(s?(name|bezeichnung|text)|desc|description|名称|名稱|名|描述)$/;
const DAY = /^(s?datum|date|day|on|日期|日)$/;
const MOMENT =
  /^(time|timestamp|datetime|ts|dt|at|s?(zeit|zeitpunkt|termin)|uhrzeit|时间|時間|时刻|日期时间)?(utc|local|s|sec|seconds|min|minutes|h|hours)?$/;
const ACTUAL = /^(actual|act(?!iv|ion)|real|ist|实际|實際)|(actual|ist)$/;
const PLANNED =
  /^(planned|plan|scheduled|sched|target|expected|estimated|soll|geplante[rs]?|计划|計劃|预计)|(planned|plan|soll)$/;
/** As in "Operation start" and "Time started". */
const LEAD = /^(operation|op|activity|task|step|process|processing|工序|加工|date|timestamp|time)/;
const UNITS: Record<TimeUnit, RegExp> = {
  s: /^(in)?(s|secs?|seconds|秒|sek|sekunden)$/,
  min: /^(in)?(mins?|minutes|分|分钟|minuten)$/,
  h: /^(in)?(h|hrs?|hours|小时|std|stunden)$/,
  d: /^(in)?(d|days|天|tage)$/,
};

/** Undefined for a header that is not known. */
export function meaningOf(header: string): Meaning | undefined {
  const key = headerKey(header);
  const standard = (Object.keys(STANDARD) as Role[]).find((role) => STANDARD[role] === key);
  if (standard) return { role: standard, rank: RANKS.standard, isDay: false };
  // An attribute of the whole case can be neither one of its steps nor a time of one.
  const ofCase = /^\s*(case:|\(case\))(.+)/i.exec(header)?.[2];
  if (ofCase === undefined) return plainMeaning(key) ?? durationMeaning(key) ?? timeMeaning(key);
  const meaning = meaningOf(ofCase.replace(/^concept:name$/, 'case'));
  return meaning && ['job', 'product', 'released', 'due'].includes(meaning.role) ? meaning : undefined;
}

function plainMeaning(key: string): Meaning | undefined {
  return find(key, NAMING_ROLES, (ending, role) => {
    // An operation's number is only its place in one route, so its name says more.
    const [better, worse] = role === 'activity' ? [LABEL, NUMBER] : [NUMBER, LABEL];
    return ending === '' || better.test(ending) ? 0 : worse.test(ending) ? 1 : undefined;
  });
}

function durationMeaning(key: string): Meaning | undefined {
  return find(key.replace(ACTUAL, ''), ['duration'], (ending) =>
    ending === '' || unitOf(ending) ? 0 : undefined,
  );
}

/** As in "Duration (min)" and "RunHours". */
export function unitNamedIn(header: string): TimeUnit | undefined {
  const words = header.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2').match(/\p{L}+/gu) ?? [];
  return unitOf(headerKey(words.at(-1) ?? ''));
}

function unitOf(word: string): TimeUnit | undefined {
  return (Object.keys(UNITS) as TimeUnit[]).find((unit) => UNITS[unit].test(word));
}

function timeMeaning(key: string): Meaning | undefined {
  const bare = key.replace(ACTUAL, '').replace(PLANNED, '');
  const roles = ['start', 'end', 'released', 'due', 'timestamp'] as const;
  const fits = (ending: string): 0 | undefined => (DAY.test(ending) || MOMENT.test(ending) ? 0 : undefined);
  const found =
    find(bare, roles, fits) ?? find(bare.replace(LEAD, ''), ['start', 'end', 'released', 'due'], fits);
  if (!found) return undefined;
  const rank = PLANNED.test(key) ? RANKS.planned : ACTUAL.test(key) ? RANKS.actual : found.rank;
  return { role: found.role, rank, isDay: /(date|day|datum|日期|日)$|^date(?!time)/.test(bare) };
}

/** The meaning of a known name with an ending that `penalty` accepts. */
function find(
  key: string,
  roles: readonly Role[],
  penalty: (ending: string, role: Role) => number | undefined,
): Meaning | undefined {
  for (const [tier, rank] of [RANKS.usual, RANKS.possible, RANKS.lastResort].entries()) {
    for (const role of roles) {
      for (const name of NAMES[role][tier]?.split(' ') ?? []) {
        const added = key.startsWith(name) ? penalty(key.slice(name.length), role) : undefined;
        if (added !== undefined) return { role, rank: rank + added, isDay: false };
      }
    }
  }
  return undefined;
}
