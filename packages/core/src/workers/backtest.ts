import * as v from 'valibot';
import type { LogSummary } from '../backtest/learner.js';
import { scoredJobs, scoresOf, type ScoredJob, type Scores } from '../backtest/score.js';
import { optionFields } from '../forecast/options.js';
import { logOptionFields, type LogOptions } from '../import/logs/options.js';
import { between, list, object, parse } from '../model/fields.js';
import { refuse } from '../model/input-error.js';
import { MILLISECONDS } from '../model/time.js';
import { workFields, type Progress } from '../work/options.js';
import { forecast } from './forecast.js';
import { withLearner } from './with-learner.js';

export interface BacktestOptions extends LogOptions {
  /** Shares of the log's time span. Default: twenty cuts, at evenly spaced rows of its last 40%. */
  cuts?: readonly number[];
  /** Of each cut's forecast. Default: 200. */
  replications?: number;
  seed?: number;
  workers?: number;
}

export interface Backtest extends Scores {
  /** The share of those open jobs that `learn()` alone would have taken for complete. */
  unlisted: number;
  log: LogSummary;
}

const optionsSchema = object({
  ...logOptionFields,
  cuts: v.optional(list(between(0, 1), 1, 1000)),
  replications: optionFields.replications,
  ...workFields,
});

/**
 * Learns from a log up to each cut, forecasts the jobs that were open there, and scores that against what followed.
 * The learning is not told which jobs those are. Progress counts the reading as one step, and each cut as one.
 */
export async function backtest(file: File, optionsInput: BacktestOptions = {}): Promise<Backtest> {
  const {
    cuts: shares,
    replications = 200,
    seed,
    onProgress,
    ...options
  } = parse('options', optionsSchema, optionsInput ?? {});
  const { signal, workers } = options;
  const reading = ({ done, total }: Progress): unknown =>
    onProgress?.({ done: done / total, total: 1 + (shares?.length ?? 20) });
  return withLearner(file, { ...options, onProgress: reading }, async (learner, log) => {
    const cuts = await learner.cuts(shares);
    const scored: ScoredJob[][] = [];
    let unlisted = 0;
    for (const [c, cut] of cuts.entries()) {
      const outcome = await learner.outcome(cut);
      if (outcome.jobs.length > 0) {
        const { model, state, added } = await learner.learn(
          cut,
          outcome.jobs.map(({ id }) => id),
        );
        const room = Date.parse(log.to) - cut;
        const cap = room / MILLISECONDS[model.timeUnit];
        const result = await forecast(model, {
          state,
          horizon: Math.min(1, cap),
          cap,
          replications,
          seed,
          workers,
          signal,
        });
        scored.push(scoredJobs(cut, room, outcome, result));
        unlisted += added;
      }
      onProgress?.({ done: 2 + c, total: 1 + cuts.length });
    }
    if (scored.length === 0)
      refuse('log', '', 'no job was open at any cut, so there is nothing to score. Try other cuts.');
    const scores = scoresOf(scored.flat());
    return { ...scores, unlisted: unlisted / scores.jobs, log };
  });
}
