import { parseModel, plan, planQueues, type Plan, type PlanOptions, type QueuePlan } from '@shoptwin/core';
import { DEFAULT_COSTS } from '@shoptwin/core/planner/costs.js';
import { usualSpan } from '@shoptwin/core/planner/usual-span.js';
import { Command, InvalidArgumentError, Option } from 'commander';
import { withProgress } from '../progress.js';
import { toNumber } from '../read-flags.js';
import { decimal } from '../reports/formats.js';
import { planSections, queueSections } from '../reports/plan.js';
import { report } from '../reports/table.js';
import { loadShop, splitLoadFlags, withModelFlags, type LoadFlags } from '../shop-files/load.js';
import { resultSaver } from '../shop-files/save.js';
import { SPREAD_HELP, spreadOver } from '../spread.js';
import { runWatching } from '../watch.js';

interface Flags extends Partial<PlanOptions>, LoadFlags {
  places?: number;
  redis?: string;
  json?: boolean;
  out?: string;
  watch?: boolean;
}

export function planCommand(): Command {
  const command = new Command('plan')
    .description("find the best allocation of a line's stations to its processes and robots")
    .argument('<model>', 'JSON, a workbook, a folder of CSV files or a SQLite file')
    .option('--line <id>', 'default: the only one')
    .option(
      '--horizon <n>',
      "over which output is counted, in the model's time unit (default: 24 h)",
      toNumber,
    )
    .option('--warmup <n>', 'time to run before that (default: 2 h)', toNumber)
    .option('--method <name>', 'auto, tabu or exhaustive (default: auto)')
    .option('--evaluations <n>', 'the most allocations to simulate', toNumber)
    .option('--target <parts>', 'an output at which to stop, or to reach by adding to the line', toNumber)
    .option(
      '--costs <name=n,...>',
      `of additions (default: ${Object.entries(DEFAULT_COSTS)
        .map((pair) => pair.join('='))
        .join()})`,
      toCosts,
    )
    .option(
      '--extra-evaluations <n>',
      'the most allocations to simulate for additions (default: 2000)',
      toNumber,
    )
    .option(
      '--replications <n>',
      'with random times, the runs that confirm the winner (default: 40)',
      toNumber,
    )
    .addOption(
      new Option('--places <n>', 'instead share this many waiting places along a plain serial line')
        .argParser(toNumber)
        .conflicts(['line', 'method', 'target', 'costs', 'extraEvaluations']),
    )
    .option('--seed <n>', 'the same seed gives the same answer (default: 1)', toNumber)
    .option('--workers <n>', 'threads to use; 0 is this one (default: one for each core)', toNumber)
    .option('--redis <url>', SPREAD_HELP)
    .option('--json', 'print the whole result as JSON')
    .option('--out <path>', 'also save the result: .json, .xlsx, .sqlite, or a folder for CSV files')
    .option('--watch', 'plan again whenever the model is saved');
  return withModelFlags(command).action(start);
}

function toCosts(text: string): PlanOptions['costs'] {
  const pairs = text.split(',').map((pair) => pair.split('='));
  if (pairs.some(({ length }) => length !== 2))
    throw new InvalidArgumentError('Give names and costs, such as machine=250,robot=80.');
  return Object.fromEntries(pairs.map(([name, cost]) => [name.trim(), toNumber(cost)]));
}

function start(path: string, { watch, ...flags }: Flags): Promise<void> {
  return watch
    ? runWatching([path], flags.out, (signal) => run(path, { ...flags, signal }))
    : run(path, flags);
}

async function run(path: string, { json, out, places, redis, ...rest }: Omit<Flags, 'watch'>): Promise<void> {
  const [loading, flags] = splitLoadFlags(rest);
  const save = out === undefined ? undefined : await resultSaver(out, [path]);
  const model = parseModel((await loadShop(path, loading)).model);
  const options = { ...usualSpan(model.timeUnit), ...flags };
  const result = await spreadOver(redis, () =>
    withProgress<Plan | QueuePlan>(
      (onProgress) =>
        places === undefined
          ? plan(model, { ...options, onProgress })
          : planQueues(model, { ...options, places, onProgress }),
      'Planning',
    ),
  );
  await save?.(result, model.timeZone ?? 'UTC');
  const span = `${decimal(options.horizon)} ${model.timeUnit}`;
  const sections =
    'line' in result ? planSections(result, span, options.target) : queueSections(result, span);
  console.log(json ? JSON.stringify(result, null, 2) : report(sections));
}
