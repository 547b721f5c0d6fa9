import { forecast, type ForecastOptions, type ModelInput, type StateInput } from '@shoptwin/core';
import { Command, InvalidArgumentError } from 'commander';
import exampleState from '../../../../examples/shop-state.json';
import exampleModel from '../../../../examples/shop.json';
import { forecastReport } from '../forecast-report.js';
import { withProgress } from '../progress.js';
import { readJson } from '../read-json.js';

type Flags = Partial<Omit<ForecastOptions, 'state'>> & { state?: string; json?: boolean };

/** The example shop works 30 days of 8 hours. */
const EXAMPLE_OPTIONS = { state: exampleState, horizon: 240, dayLength: 8 };

function toNumber(text: string): number {
  if (text.trim() === '' || !Number.isFinite(Number(text)))
    throw new InvalidArgumentError('Give a plain number, such as 240 or 7.5.');
  return Number(text);
}

export function forecastCommand(): Command {
  return new Command('forecast')
    .description('simulate a shop ahead, and say when each job will finish')
    .argument('[model]', 'a model file (default: the built-in example shop)')
    .option('--state <file>', 'the floor now (default: an empty shop)')
    .option('--horizon <n>', "how far to look ahead, in the model's time unit", toNumber)
    .option('--warmup <n>', 'time to run before the figures start (default: 0)', toNumber)
    .option('--replications <n>', 'runs to make (default: 1000)', toNumber)
    .option('--day-length <n>', 'the length of a day in the daily figures (default: 24 h)', toNumber)
    .option('--cap <n>', 'when to give up a known job as unfinished', toNumber)
    .option('--seed <n>', 'the same seed gives the same answer (default: 1)', toNumber)
    .option('--workers <n>', 'threads to use; 0 is this one (default: one for each core)', toNumber)
    .option('--json', 'print the whole result as JSON')
    .action(run);
}

async function run(path: string | undefined, { json, state: statePath, ...flags }: Flags): Promise<void> {
  if (path !== undefined && flags.horizon === undefined) {
    throw new Error("Give --horizon: how far to look ahead, in the model's time unit.");
  }
  const model = (path === undefined ? exampleModel : await readJson('model', path)) as ModelInput;
  const state = statePath !== undefined && { state: (await readJson('state', statePath)) as StateInput };
  const options = { ...(path === undefined && EXAMPLE_OPTIONS), ...state, ...flags } as ForecastOptions;
  const result = await withProgress((onProgress) => forecast(model, { ...options, onProgress }));
  console.log(json ? JSON.stringify(result, null, 2) : forecastReport(model.name ?? path ?? '', result));
}
