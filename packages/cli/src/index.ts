#!/usr/bin/env node
import { Command } from 'commander';
import { version } from '../../../package.json';
import { backtestCommand } from './commands/backtest.js';
import { convertCommand } from './commands/convert.js';
import { fitCommand } from './commands/fit.js';
import { forecastCommand } from './commands/forecast.js';
import { learnCommand } from './commands/learn.js';
import { planCommand } from './commands/plan.js';
import { serveCommand } from './commands/serve.js';
import { vdevsCommand } from './commands/vdevs.js';
import { workCommand } from './commands/work.js';

// A reader that has had enough, such as `head`, is no error.
process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? 0 : 1));

try {
  await new Command('shoptwin')
    .description('Forecast a running job shop.')
    .version(version)
    .addCommand(forecastCommand())
    .addCommand(learnCommand())
    .addCommand(backtestCommand())
    .addCommand(planCommand())
    .addCommand(serveCommand())
    .addCommand(vdevsCommand())
    .addCommand(fitCommand())
    .addCommand(convertCommand())
    .addCommand(workCommand())
    .parseAsync();
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
