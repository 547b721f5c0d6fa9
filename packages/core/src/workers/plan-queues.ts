import { greatest, sort } from 'd3-array';
import * as v from 'valibot';
import { object, parse, whole } from '../model/fields.js';
import { LIMITS } from '../model/limits.js';
import { parseModel } from '../model/parse-model.js';
import type { ModelInput } from '../model/schema.js';
import { planOptionsSchema, type PlanOptions } from '../planner/options.js';
import { queuesOf, searchQueues, type Sharing } from '../planner/queues.js';
import { FINALISTS, stagesOf } from '../planner/stages.js';
import type { Estimate } from '../stats/estimate.js';
import { workFields, type Progress } from '../work/options.js';
import { forecast } from './forecast.js';

export interface QueuePlanOptions extends Pick<
  PlanOptions,
  'horizon' | 'warmup' | 'replications' | 'seed' | 'workers' | 'signal'
> {
  /** The waiting places to share out. */
  places: number;
  /** The most ways of sharing them to simulate. Default: 600. */
  evaluations?: number;
  /** Counts those, out of the most that there may be. */
  onProgress?: (progress: Progress) => void;
}

export interface QueuePlan {
  /** By machine. */
  queueLimits: Record<string, number>;
  output: Estimate;
  evaluations: number;
}

const { horizon, warmup, replications } = planOptionsSchema.entries;
const optionsSchema = object({
  places: whole(0, 10_000),
  evaluations: v.optional(whole(1, LIMITS.allocations), 600),
  horizon,
  warmup,
  replications,
  ...workFields,
});

/** Finds the `queueLimit`s with which a serial line makes the most. Bad input rejects with an `InputError`. */
export async function planQueues(modelInput: ModelInput, optionsInput: QueuePlanOptions): Promise<QueuePlan> {
  const { places, evaluations, onProgress, ...options } = parse('options', optionsSchema, optionsInput ?? {});
  const model = parseModel(modelInput);
  const queues = queuesOf(model);
  const { screen, race, confirm } = stagesOf(
    options,
    (seed, replications) =>
      async (places: number[]): Promise<Sharing> => {
        const machines = model.machines.map((machine) => ({
          ...machine,
          queueLimit: places[queues.indexOf(machine.id)] ?? machine.queueLimit,
        }));
        const { completed } = await forecast(
          { ...model, machines },
          { ...options, seed, replications, dayLength: options.horizon },
        );
        return { places, output: completed };
      },
  );

  let done = 0;
  const tried = await searchQueues(queues.length, places, evaluations, async (places) => {
    const sharing = await screen(places);
    onProgress?.({ done: ++done, total: evaluations });
    return sharing;
  });
  const final: Sharing[] = [];
  for (const leader of sort(tried, ({ output }) => -output.mean).slice(0, FINALISTS))
    final.push(await race(leader.places));
  const winner = await confirm(greatest(final, ({ output }) => output.mean)!.places);
  return {
    queueLimits: Object.fromEntries(queues.map((id, q) => [id, winner.places[q]])),
    output: winner.output,
    evaluations: tried.length,
  };
}
