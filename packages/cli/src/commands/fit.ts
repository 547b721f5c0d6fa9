import { fit, fromEstimates, readSamples, type Estimates, type ReadSamplesOptions } from '@shoptwin/core';
import { Command } from 'commander';
import { openFile } from '../open-file.js';
import { toNumber, withReadFlags } from '../read-flags.js';
import { estimateSections, fitSections } from '../reports/fit.js';
import { report } from '../reports/table.js';

interface Flags extends ReadSamplesOptions, Partial<Estimates> {
  resolution?: number;
  seed?: number;
  json?: boolean;
}

export function fitCommand(): Command {
  const command = new Command('fit')
    .description("find the distribution that fits observed durations, or an expert's estimates")
    .argument('[file]', 'CSV, xlsx, a list of numbers or a JSON array')
    .option('--column <name>', 'the durations (default: the only numeric column)')
    .option('--censored <name>', 'a column of how long unfinished work has lasted')
    .option('--sheet <name>', 'of a workbook (default: the first that has the column)')
    .option('--resolution <n>', 'the step to which times were rounded (default: found from them)', toNumber)
    .option('--seed <n>', 'the same seed gives the same p-values (default: 1)', toNumber)
    .option('--low <n>', 'with no file: the shortest time', toNumber)
    .option('--likely <n>', 'with no file: the commonest time', toNumber)
    .option('--high <n>', 'with no file: the longest time', toNumber)
    .option('--coverage <share>', 'of times from low to high, such as 0.8 (default: 1)', toNumber);
  return withReadFlags(command).option('--json', 'print the whole result as JSON').action(run);
}

async function run(path: string | undefined, flags: Flags): Promise<void> {
  const { json, resolution, seed, low, likely, high, coverage, ...reading } = flags;
  const print = (result: unknown, sections: () => string[][]): void =>
    console.log(json ? JSON.stringify(result, null, 2) : report(sections()));

  if (path === undefined) {
    if (low === undefined || likely === undefined || high === undefined)
      throw new Error('Give a file of durations, or all of --low, --likely and --high.');
    const duration = fromEstimates({ low, likely, high, coverage });
    return print(duration, () => estimateSections(duration));
  }
  if ((low ?? likely ?? high ?? coverage) !== undefined)
    throw new Error('Give a file or estimates, not both.');
  const read = await readSamples(await openFile('samples', path), reading);
  const result = await fit(read.samples, { censored: read.censored, resolution, seed });
  print(result, () => fitSections(path, read, result));
}
