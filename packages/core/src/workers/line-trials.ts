import { parseOptions } from '../forecast/options.js';
import { prepare } from '../forecast/prepare.js';
import type { Samples } from '../forecast/samples.js';
import type { Allocation, Line } from '../model/lines/schema.js';
import { parseModel } from '../model/parse-model.js';
import type { TimeUnit } from '../model/time.js';
import type { Settings } from '../planner/options.js';
import { hasRandomTimes, Shape } from '../planner/shape.js';
import { stagesOf } from '../planner/stages.js';
import type { Simulate, Stages, Trial } from '../planner/trials.js';
import { inSlices } from '../work/slices.js';
import { distribute } from './distribute.js';
import type { Thread } from './thread.js';

export function simulatorsOf(
  line: Line,
  timeUnit: TimeUnit,
  threads: readonly Thread[],
  settings: Settings,
): Stages {
  const shape = new Shape(line, settings.horizon);
  const isRandom = hasRandomTimes(line);
  return stagesOf(settings, (seed, replications) =>
    simulatorOf(shape, timeUnit, threads, { ...settings, seed }, isRandom ? replications : 1),
  );
}

/** Simulates allocations of one line, each on whichever thread is free and all on the same random numbers. */
function simulatorOf(
  shape: Shape,
  timeUnit: TimeUnit,
  threads: readonly Thread[],
  { horizon, warmup, signal, seed }: Settings,
  replications: number,
): Simulate {
  const options = parseOptions({ horizon, warmup, seed, replications, dayLength: horizon });
  return async (allocations) => {
    const trials: Trial[] = [];
    const waiting = allocations.entries();
    const work = async (thread: Thread): Promise<void> => {
      for (const [a, allocation] of waiting) {
        const model = parseModel({ timeUnit, lines: [{ ...shape.line, allocation }] });
        const study = await inSlices(prepare(model, undefined, options, false), signal);
        trials[a] = trialOf(
          shape,
          allocation,
          await distribute(study, [thread], () => replications, signal, undefined),
        );
      }
    };
    // A worker has two in hand, so that it is not idle while this thread generates the next.
    await Promise.all([...threads, ...threads].map(work));
    return trials;
  };
}

function trialOf(shape: Shape, allocation: Allocation, samples: Samples): Trial {
  const { cycles, tray, horizon } = shape;
  const output = samples.estimate(samples.columns.completed)!;
  const machines = shape.machinesOf(shape.segmentsOf(allocation));
  const processes = cycles.map(
    (cycle, process) =>
      (output.mean * (cycle + (process === cycles.length - 1 ? tray / 2 : 0))) /
      (machines[process] * horizon),
  );
  const robots = allocation.robots.map((_, robot) => samples.mean(samples.columns.operatorLoad + robot));
  return { allocation, output, loads: { processes, robots } };
}
