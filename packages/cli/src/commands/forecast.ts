import {
  compare,
  findBottleneck,
  forecast,
  type BottleneckOptions,
  type ForecastOptions,
  type Scenario,
} from '@shoptwin/core';
import { Command, Option } from 'commander';
import exampleState from '../../../../examples/shop-state.json';
import exampleModel from '../../../../examples/shop.json';
import { loadRules } from '../load-rules.js';
import { withProgress } from '../progress.js';
import { toNumber } from '../read-flags.js';
import { readJson } from '../read-json.js';
import { forecastSections, headSections } from '../reports/forecast.js';
import { report } from '../reports/table.js';
import { bottleneckSection, scenarioSections } from '../reports/what-if.js';
import { loadShop, splitLoadFlags, withLoadFlags, type LoadFlags, type Shop } from '../shop-files/load.js';
import { resultSaver } from '../shop-files/save.js';
import { SPREAD_HELP, spreadOver } from '../spread.js';
import { runWatching } from '../watch.js';

interface Flags extends Partial<Omit<ForecastOptions, 'state'>>, LoadFlags {
  out?: string;
  scenarios?: string;
  bottleneck?: true;
  measure?: BottleneckOptions['measure'];
  rules?: string;
  redis?: string;
  json?: boolean;
  watch?: boolean;
}

/** The example shop works 30 days of 8 hours. */
const EXAMPLE_OPTIONS = { horizon: 240, dayLength: 8 };

export function forecastCommand(): Command {
  const command = new Command('forecast')
    .description('simulate a shop ahead, and say when each job will finish')
    .argument(
      '[model]',
      'JSON, a workbook, a folder of CSV files or a SQLite file (default: the built-in example shop)',
    )
    .option('--horizon <n>', "how far to look ahead, in the model's time unit", toNumber)
    .option('--warmup <n>', 'time to run before the figures start (default: 0)', toNumber)
    .option('--replications <n>', 'runs to make (default: 1000)', toNumber)
    .option('--precision <share>', 'run until the main means are this sure, such as 0.01', toNumber)
    .option('--day-length <n>', 'the length of a day in the daily figures (default: 24 h)', toNumber)
    .option('--cap <n>', 'when to give up a known job as unfinished', toNumber)
    .option('--seed <n>', 'the same seed gives the same answer (default: 1)', toNumber)
    .option('--workers <n>', 'threads to use; 0 is this one (default: one for each core)', toNumber)
    .option('--redis <url>', SPREAD_HELP)
    .option('--scenarios <file>', 'compare the shop as it is with each scenario in the file')
    .addOption(
      new Option('--bottleneck', 'find the machine that, made 10% faster, helps most').conflicts('scenarios'),
    )
    .addOption(new Option('--measure <name>', 'what the bottleneck holds back').implies({ bottleneck: true }))
    .option('--schedule', 'with --json or --out, add the start and end of every step ahead')
    .option('--rules <file>', 'a module that registers dispatch rules')
    .option('--json', 'print the whole result as JSON')
    .option('--out <path>', 'also save the result: .json, .xlsx, .sqlite, or a folder for CSV files')
    .option('--watch', 'forecast again whenever the model, state or scenarios are saved');
  return withLoadFlags(command).action(start);
}

async function start(path: string | undefined, { watch, rules, ...flags }: Flags): Promise<void> {
  if (path !== undefined && flags.horizon === undefined) {
    throw new Error("Give --horizon: how far to look ahead, in the model's time unit.");
  }
  if (rules !== undefined) await loadRules(rules);
  const inputs = [path, flags.state, flags.scenarios].filter((input) => input !== undefined);
  if (watch) await runWatching(inputs, flags.out, (signal) => run(path, inputs, { ...flags, signal }));
  else await run(path, inputs, flags);
}

async function run(
  path: string | undefined,
  inputs: string[],
  all: Omit<Flags, 'watch' | 'rules'>,
): Promise<void> {
  const { json, out, scenarios: scenariosPath, bottleneck, measure, redis, ...rest } = all;
  const [loading, flags] = splitLoadFlags(rest);
  const save = out === undefined ? undefined : await resultSaver(out, inputs);
  const { model, state } = await (path === undefined ? exampleShop(loading) : loadShop(path, loading));
  const scenarios =
    scenariosPath === undefined ? undefined : ((await readJson('scenarios', scenariosPath)) as Scenario[]);
  const given = { ...(path === undefined && EXAMPLE_OPTIONS), state, ...flags } as ForecastOptions;

  const result = await spreadOver(redis, () =>
    withProgress(async (onProgress) => {
      const options = { ...given, onProgress };
      if (scenarios !== undefined) return compare(model, { ...options, scenarios });
      if (bottleneck) return findBottleneck(model, { ...options, measure });
      return forecast(model, options);
    }),
  );
  const zone = model.timeZone ?? 'UTC';
  await save?.(result, zone);
  if (json) return console.log(JSON.stringify(result, null, 2));

  const sections = headSections(
    model.name ?? path ?? '',
    'baseline' in result ? result.baseline : result,
    zone,
  );
  if ('scenarios' in result) sections.push(...scenarioSections(result, zone));
  else if ('measure' in result) sections.push(bottleneckSection(result));
  else sections.push(...forecastSections(result, { model, state }, zone));
  console.log(report(sections));
}

async function exampleShop({ state }: LoadFlags): Promise<Shop> {
  const floor = state === undefined ? exampleState : await readJson('state', state);
  return { model: exampleModel as unknown, state: floor } as Shop;
}
