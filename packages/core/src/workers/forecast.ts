import { parseOptions, type ForecastOptions, type Options } from '../forecast/options.js';
import { prepare } from '../forecast/prepare.js';
import type { Forecast } from '../forecast/result.js';
import { inSlices } from '../forecast/slices.js';
import { summarise } from '../forecast/summarise.js';
import { parseModel } from '../model/parse-model.js';
import type { Model, ModelInput } from '../model/schema.js';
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
  return forecastChecked(
    model,
    options.state === undefined ? undefined : parseState(options.state, model),
    options,
  );
}

/** `forecast` for inputs that have been parsed, as a twin's have. */
export async function forecastChecked(
  model: Model,
  state: State | undefined,
  options: Options,
): Promise<Forecast> {
  const { signal, onProgress, workers = defaultWorkers() } = options;
  const study = await inSlices(prepare(model, state, options), signal);
  const threads = await unlessAborted(threadsFor(Math.min(workers, study.replications)), [signal]);
  const samples = await distribute(study, threads, signal, onProgress);
  return inSlices(summarise(study, state, samples), signal);
}
