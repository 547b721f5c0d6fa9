import { parseOptions, type ForecastOptions, type Options } from '../forecast/options.js';
import { precisionOf, replicationsFor } from '../forecast/precision.js';
import { emptyState, prepare } from '../forecast/prepare.js';
import type { Forecast } from '../forecast/result.js';
import type { Samples } from '../forecast/samples.js';
import { inSlices } from '../work/slices.js';
import type { Study } from '../forecast/study.js';
import { summarise } from '../forecast/summarise.js';
import { isDated } from '../model/hours.js';
import { hasLogistics, parseModel } from '../model/parse-model.js';
import type { Model, ModelInput } from '../model/schema.js';
import { count } from '../model/wording.js';
import { parseState } from '../twin/parse-state.js';
import type { State } from '../twin/state.js';
import { distribute } from './distribute.js';
import { defaultWorkers, threadsFor } from './pool.js';
import { unlessAborted } from './thread.js';

/**
 * Simulates the shop ahead from a state, many times, and says what is likely. The same inputs and seed give the
 * same bits on any engine and with any number of workers. Bad input rejects with an `InputError`.
 */
export async function forecast(modelInput: ModelInput, optionsInput: ForecastOptions): Promise<Forecast> {
  const options = parseOptions(optionsInput);
  // Both are copied before the first pause, so the caller is free to change them.
  const model = parseModel(modelInput);
  if (options.state !== undefined) return forecastChecked(model, parseState(options.state, model), options);
  return forecastChecked(
    model,
    isDated(model) || model.orders.length > 0 ? emptyState(model) : undefined,
    options,
  );
}

/** `forecast` for inputs that have been parsed, as a twin's have. */
export async function forecastChecked(
  model: Model,
  state: State | undefined,
  options: Options,
): Promise<Forecast> {
  const study = await inSlices(prepare(model, state, options, true), options.signal);
  return report(state, await sample(study, options), options);
}

/** Runs a study's replications: all of them, or as many as the options' precision needs. @internal */
export async function sample(study: Study, options: Options): Promise<Samples> {
  const { signal, onProgress, precision, workers = defaultWorkers() } = options;
  const rules = [...new Set(study.model.machines.map(({ dispatch }) => dispatch))];
  const threads = await unlessAborted(threadsFor(Math.min(workers, study.replications), rules), [signal]);
  const wanted = (samples: Samples): number | Promise<number> =>
    precision === undefined ? study.replications : inSlices(replicationsFor(precision, samples), signal);
  return distribute(study, threads, wanted, signal, onProgress);
}

/** @internal */
export async function report(
  state: State | undefined,
  samples: Samples,
  { signal, precision: asked }: Options,
): Promise<Forecast> {
  const result = await inSlices(summarise(state, samples), signal);
  if (hasLogistics(samples.study.model)) {
    const { summariseLogistics } = await import('../forecast/summarise-logistics.js');
    Object.assign(result, await inSlices(summariseLogistics(samples, result), signal));
  }
  if (asked === undefined) return result;
  const reached = await inSlices(precisionOf(samples), signal);
  const margin = `±${(100 * reached).toPrecision(2)}%`;
  const message = `The precision was not reached: after ${count(samples.count)} replications the widest margin is ${margin}.`;
  if (reached > asked) result.warnings.push({ code: 'imprecise', message });
  return { ...result, precision: { asked, reached } };
}
