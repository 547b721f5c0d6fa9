import { object, parse } from '../../model/fields.js';
import { Exchange } from '../../vdevs/devices/exchange.js';
import type { Diagnostic } from '../../vdevs/language/diagnostics.js';
import { forecastFields, openFields, playFields, sourceFields } from '../../vdevs/option-fields.js';
import type { OpenOptions, PlayOptions, SourceOptions, VdevsForecastOptions } from '../../vdevs/options.js';
import type { VdevsResult } from '../../vdevs/runtime/result.js';
import { summarise, widthOf, type VdevsForecast } from '../../vdevs/summary.js';
import { inSlices } from '../../work/slices.js';
import { defaultWorkers } from '../pool.js';
import { unlessAborted } from '../thread.js';
import { VdevsRun } from './run.js';
import { openSession, sourcesOf, threadAt, withImports, type Remote } from './threads.js';

const placeOf = ({ workers }: SourceOptions): number | undefined => (workers === 0 ? undefined : 0);

/** Every error of a source and its imports, in order; none if it is sound. */
export async function checkVdevs(source: string, optionsInput: SourceOptions = {}): Promise<Diagnostic[]> {
  const options = parse('options', object(sourceFields), optionsInput ?? {}) as SourceOptions;
  const sources = sourcesOf(source, options.name);
  const thread = await threadAt(placeOf(options));
  return withImports(thread, sources, options, () => thread.runner.check(sources));
}

/** Loads a model, to be played, paused and stepped. A source with errors rejects with an `InputError`. */
export async function openVdevs(source: string, optionsInput: OpenOptions = {}): Promise<VdevsRun> {
  const options = parse('options', object(openFields), optionsInput ?? {}) as OpenOptions;
  const { model, parameters, seed, checkpoint, devices, replay, events, at, signal } = options;
  const exchange = new Exchange(devices!);
  const origin = events
    ? (at === undefined ? Date.now() : Date.parse(at)) - 1000 * (checkpoint?.time ?? 0)
    : undefined;
  const setup = {
    model,
    parameters,
    seed: seed!,
    checkpoint,
    modes: exchange.modes,
    replay: replay!,
    origin,
  };
  const session = await openSession(
    placeOf(options),
    sourcesOf(source, options.name),
    structuredClone(setup),
    options,
  );
  const run = new VdevsRun(session, exchange, checkpoint);
  const close = (): void => run.close();
  signal?.addEventListener('abort', close);
  run.status$.subscribe({ complete: () => signal?.removeEventListener('abort', close) });
  return run;
}

/** Runs the last coupled model of a source. Errors of the source, and of the run, reject with an `InputError`. */
export async function runVdevs(
  source: string,
  optionsInput: OpenOptions & PlayOptions = {},
): Promise<VdevsResult> {
  const { until, speed, onProgress, ...options } = optionsInput ?? {};
  parse('options', object({ ...openFields, ...playFields }), optionsInput ?? {});
  const run = await openVdevs(source, options);
  try {
    await unlessAborted(run.play({ until, speed, onProgress }), [options.signal]);
    return await run.result();
  } finally {
    run.close();
  }
}

/** Runs ahead from a checkpoint, or from the start, many times. Every device is simulated. */
export async function forecastVdevs(
  source: string,
  optionsInput: VdevsForecastOptions,
): Promise<VdevsForecast> {
  const options = parse('options', object(forecastFields), optionsInput ?? {}) as VdevsForecastOptions;
  const { model, parameters, horizon, signal, onProgress, workers = defaultWorkers() } = options;
  const [seed, replications] = [options.seed!, options.replications!];
  const setup = structuredClone({
    model,
    parameters,
    seed,
    checkpoint: options.checkpoint,
    modes: {},
    replay: [],
  });
  const sources = sourcesOf(source, options.name);
  const first = await openSession(placeOf(options), sources, setup, options);
  try {
    const figures = await first.ask('figures');
    const width = widthOf(figures, replications);
    const rows = new Float64Array(width * replications);
    let [handedOut, done] = [0, 0];
    const feed = async ({ ask }: Remote): Promise<void> => {
      // Batches grow until each takes some tens of milliseconds.
      for (let size = 1; handedOut < replications;) {
        const [from, count, began] = [handedOut, Math.min(size, replications - handedOut), performance.now()];
        handedOut += count;
        rows.set(await unlessAborted(ask('replicate', horizon, from, count), [signal]), from * width);
        onProgress?.({ done: (done += count), total: replications });
        if (performance.now() - began < 25) size *= 2;
      }
    };
    const join = async (place: number): Promise<void> => {
      const session = await openSession(place, sources, setup, options);
      await feed(session).finally(() => session.ask('close'));
    };
    const others = first.isOnWorker ? Math.min(workers, replications) - 1 : 0;
    const feeding = [feed(first), ...Array.from({ length: others }, (_, place) => join(place + 1))];
    await Promise.all(feeding).finally(() => (handedOut = replications));
    const blocks = await inSlices(summarise(figures, rows, replications), signal);
    return { time: setup.checkpoint?.time ?? 0, horizon, replications, seed, blocks };
  } finally {
    first.ask('close').catch(() => {});
  }
}
