import type { Options } from '../forecast/options.js';
import type { Progress } from '../work/options.js';
import { emptyState, prepare } from '../forecast/prepare.js';
import type { Samples } from '../forecast/samples.js';
import type { Shop } from '../forecast/scenarios/apply.js';
import { inSlices } from '../work/slices.js';
import { parseModel } from '../model/parse-model.js';
import type { ModelInput } from '../model/schema.js';
import { parseState } from '../twin/parse-state.js';
import { sample } from './forecast.js';

export function shopOf(modelInput: ModelInput, state: unknown): Shop {
  const model = parseModel(modelInput);
  return { model, state: state === undefined ? emptyState(model) : parseState(state, model) };
}

/** Runs a baseline and then its variants, each on the same seed and as many times, and reports progress as one. */
export class Experiment {
  private finished = 0;

  constructor(
    private options: Options,
    private readonly variants: number,
  ) {}

  /** `diary` is whether the samples will be reported as a forecast. */
  async run({ model, state }: Shop, diary: boolean): Promise<Samples> {
    const { options, finished, variants } = this;
    const onProgress: Options['onProgress'] = (progress) => {
      const { done, total } = progress as Progress;
      options.onProgress?.({ done: finished * total + done, total: (1 + variants) * total });
    };
    const study = await inSlices(prepare(model, state, options, diary), options.signal);
    const samples = await sample(study, { ...options, onProgress });
    this.options = { ...options, precision: undefined, replications: samples.count };
    this.finished++;
    return samples;
  }
}
