import { mean } from 'd3-array';
import { parseOptions } from '../forecast/options.js';
import { prepare } from '../forecast/prepare.js';
import type { Samples } from '../forecast/samples.js';
import { agvsOf, outputOf, timesOf } from '../forecast/summarise-logistics.js';
import { Plot } from '../model/lines/plot.js';
import type { Allocation } from '../model/lines/schema.js';
import { parseModel } from '../model/parse-model.js';
import type { Settings } from '../planner/options.js';
import { stagesOf } from '../planner/stages.js';
import type { Simulate, Stages, Trial } from '../planner/trials.js';
import type { Workshop } from '../planner/workshop.js';
import { withoutGaps } from '../twin/state.js';
import { inSlices } from '../work/slices.js';
import { sampleAtOnce } from './distribute.js';
import type { Thread } from './thread.js';

/** What each thread has in hand, so that it is not idle while this one is busy, as with drawing a scene. */
const IN_HAND = 4;

export function simulatorsOf(workshop: Workshop, threads: readonly Thread[], settings: Settings): Stages {
  return stagesOf(settings, (seed, replications) =>
    simulatorOf(workshop, threads, { ...settings, seed }, workshop.isRandom ? replications : 1),
  );
}

/** Simulates allocations of one line, each on whichever thread is free and all on the same random numbers. */
function simulatorOf(
  workshop: Workshop,
  threads: readonly Thread[],
  { horizon, warmup, signal, seed }: Settings,
  replications: number,
): Simulate {
  const cap = warmup + horizon;
  const options = parseOptions({ horizon, warmup, cap, seed, replications, dayLength: horizon });
  return async (allocations) => {
    const trials: Trial[] = [];
    const waiting = allocations.entries();
    const work = async (thread: Thread): Promise<void> => {
      for (const [a, allocation] of waiting) {
        const model = parseModel(workshop.modelWith(allocation));
        const study = await inSlices(prepare(model, undefined, options, false), signal);
        trials[a] = trialOf(workshop, allocation, await sampleAtOnce(study, thread, signal));
      }
    };
    await Promise.all(Array<readonly Thread[]>(IN_HAND).fill(threads).flat().map(work));
    return trials;
  };
}

function trialOf({ line }: Workshop, allocation: Allocation, samples: Samples): Trial {
  const plot = new Plot({ ...line, allocation }, 0);
  const processes = allocation.processes.map((_, p) => {
    const machines = plot.machines.filter(({ process }) => process === p);
    return mean(machines, ({ id }) => timesOf(id, samples).load)!;
  });
  const { columns, study } = samples;
  const first = columns.operatorLoad + study.model.operators.findIndex(({ id }) => id === plot.robots[0].id);
  const robots = allocation.robots.map((_, robot) => samples.mean(first + robot));
  const agvs = line.buffer ? agvsOf(samples).map(({ load }) => load.mean) : undefined;
  const head = plot.head?.robot ? samples.mean(first + robots.length) : undefined;
  return {
    allocation,
    output: outputOf(plot, samples),
    loads: withoutGaps({ processes, robots, head, agvs }),
  };
}
