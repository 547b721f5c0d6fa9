/** What an event says happened to its operation: the XES standard model, and the words that plants use for it. */
import { headerKey } from '../files/cells.js';

/** From `start` to `abort` they begin or end work. */
export const TRANSITIONS = {
  release: 0,
  wait: 1,
  start: 2,
  suspend: 3,
  resume: 4,
  complete: 5,
  abort: 6,
  skip: 7,
  other: 8,
} as const;
export type Transition = (typeof TRANSITIONS)[keyof typeof TRANSITIONS];

const WORDS: Record<keyof typeof TRANSITIONS, string> = {
  release: 'release released 下达 投产 freigabe freigegeben',
  wait: 'schedule scheduled assign assigned reassign reassigned queue queued enqueue waiting ready planned created arrive arrived arrival 计划 排程 排产 派工 分配 排队 等待 到达 geplant zugewiesen',
  start:
    's start started begin began begun in trackin movein 开始 開始 开工 上机 进站 beginn anfang gestartet begonnen',
  suspend:
    'suspend suspended pause paused hold onhold interrupt interrupted 暂停 暫停 挂起 中断 unterbrochen unterbrechung',
  resume: 'resume resumed continue continued restart restarted 恢复 继续 复工 fortgesetzt fortsetzung',
  complete:
    'f c e complete completed completion finish finished end ended done stop stopped out trackout moveout 完成 已完成 完工 结束 結束 下机 出站 ende beendet fertig abgeschlossen',
  abort:
    'abort aborted ateabort piabort abortactivity abortcase cancel cancelled canceled terminated 中止 终止 取消 abbruch abgebrochen storniert',
  skip: 'withdraw withdrawn skip skipped autoskip manualskip 跳过 撤回 übersprungen',
  other: 'unknown',
};

const BY_WORD = new Map(
  Object.entries(WORDS).flatMap(([name, words]) =>
    words.split(' ').map((word) => [word, TRANSITIONS[name as keyof typeof WORDS]] as const),
  ),
);

export function transitionOf(text: string): Transition | undefined {
  return BY_WORD.get(headerKey(text));
}
