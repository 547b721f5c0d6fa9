import { backtest, type BacktestOptions } from '@shoptwin/core';
import { Command } from 'commander';
import { openFile } from '../open-file.js';
import { withProgress } from '../progress.js';
import { toNumber, withLogFlags } from '../read-flags.js';
import { backtestSections } from '../reports/learn.js';
import { report } from '../reports/table.js';

export function backtestCommand(): Command {
  const command = new Command('backtest')
    .description('score the forecasts that an event log would have given against what followed')
    .argument('<log>', 'CSV, xlsx or XES, gzipped or not')
    .option(
      '--cuts <shares>',
      "shares of the log's span, such as 0.6,0.7,0.8 (default: twenty in its last 40%)",
      (shares) => shares.split(',').map(toNumber),
    )
    .option('--replications <n>', 'runs at each cut (default: 200)', toNumber)
    .option('--seed <n>', 'the same seed gives the same answer (default: 1)', toNumber)
    .option('--workers <n>', 'threads to use; 0 is this one (default: one for each core)', toNumber)
    .option('--json', 'print the whole result as JSON');
  return withLogFlags(command).action(run);
}

async function run(path: string, { json, ...options }: BacktestOptions & { json?: boolean }): Promise<void> {
  const file = await openFile('log', path);
  const result = await withProgress((onProgress) => backtest(file, { ...options, onProgress }), 'Testing');
  console.log(
    json ? JSON.stringify(result, null, 2) : report(backtestSections(result, options.zone ?? 'UTC')),
  );
}
