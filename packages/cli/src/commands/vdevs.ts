import {
  checkVdevs,
  forecastVdevs,
  openVdevs,
  type Checkpoint,
  type LoggedCall,
  type OpenOptions,
  type Value,
} from '@shoptwin/core';
import { Command, InvalidArgumentError } from 'commander';
import { readFile, writeFile } from 'node:fs/promises';
import { openFile } from '../open-file.js';
import { withProgress } from '../progress.js';
import { toNumber } from '../read-flags.js';
import { readJson } from '../read-json.js';
import { report } from '../reports/table.js';
import { checkSections, forecastSections, runSections } from '../reports/vdevs.js';

interface ModelFlags {
  model?: string;
  set?: Record<string, Value>;
  from?: string;
  seed?: number;
  workers?: number;
  json?: boolean;
}

interface RunFlags extends ModelFlags {
  until?: number;
  speed?: number;
  device?: OpenOptions['devices'];
  replay?: string;
  log?: string;
  checkpoint?: string;
}

const JSON_FLAG = ['--json', 'print the whole result as JSON'] as const;

export function vdevsCommand(): Command {
  const check = new Command('check')
    .description('list every error of a model')
    .argument('<file>', 'a .vdevs file')
    .option(...JSON_FLAG);
  const run = withModelFlags(new Command('run').description('run the last coupled model of a file'))
    .option('--until <seconds>', "the model's time at which to stop (default: 8 h on)", toNumber)
    .option('--speed <n>', 'times real time (default: flat out, or 1 with a live device)', toNumber)
    .option(
      '--device <name=mode@url>',
      'use a real device, as in robotMove=live@ws://cell:8080; repeatable',
      toDevices,
    )
    .option('--log <path>', "save the devices' calls and replies")
    .option('--replay <path>', 'have the devices answer from such a log')
    .option('--checkpoint <path>', 'save where the run ends, for --from');
  const forecast = withModelFlags(
    new Command('forecast').description('run ahead many times, with every device simulated'),
  )
    .requiredOption('--horizon <seconds>', 'how far to look ahead', toNumber)
    .option('--replications <n>', 'default: 1000', toNumber);
  return new Command('vdevs')
    .description('check, run and forecast VDEVS behaviour models')
    .addCommand(check.action(checkFile))
    .addCommand(run.action(runFile))
    .addCommand(forecast.action(forecastFile));
}

function withModelFlags(command: Command): Command {
  return command
    .argument('<file>', 'a .vdevs file')
    .option('--model <name>', 'another of its coupled models')
    .option('--set <name=value>', 'a parameter, as JSON; a time is in seconds; repeatable', toParameters)
    .option('--from <path>', 'a checkpoint to start from')
    .option('--seed <n>', 'the same seed gives the same run (default: 1)', toNumber)
    .option('--workers <n>', 'threads to use; 0 is this one', toNumber)
    .option(...JSON_FLAG);
}

function toParameters(text: string, earlier: ModelFlags['set']): ModelFlags['set'] {
  const [, name, value] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  try {
    return { ...earlier, [name]: JSON.parse(value) as Value };
  } catch {
    throw new InvalidArgumentError('Give a name and its value as JSON, such as gap=90 or \'name="A"\'.');
  }
}

export function toDevices(text: string, earlier: RunFlags['device']): RunFlags['device'] {
  const [, name, mode, url] = /^([^=]+)=(held|live)@(.+)$/.exec(text) ?? [];
  if (!name)
    throw new InvalidArgumentError(
      'Give a device, held or live, and an address, such as robotMove=live@ws://cell:8080.',
    );
  return { ...earlier, [name]: { mode: mode as 'held' | 'live', url } };
}

async function readSource(path: string): Promise<string> {
  const bytes = await (await openFile('model', path)).arrayBuffer();
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new Error(`Cannot read the model ${path}: it is not UTF-8 text. Save it as UTF-8.`);
  }
}

async function modelOptions(
  path: string,
  { model, set, from, seed, workers }: ModelFlags,
): Promise<OpenOptions> {
  const checkpoint = from === undefined ? undefined : ((await readJson('checkpoint', from)) as Checkpoint);
  return { name: path, load: readSource, model, parameters: set, checkpoint, seed, workers };
}

async function checkFile(path: string, { json }: ModelFlags): Promise<void> {
  const source = await readSource(path);
  const errors = await checkVdevs(source, { name: path, load: readSource, workers: 0 });
  if (errors.length > 0) process.exitCode = 1;
  if (json) return console.log(JSON.stringify(errors, null, 2));
  const textOf = (file: string): Promise<string> =>
    file === path ? Promise.resolve(source) : readFile(file, 'utf8').catch(() => '');
  console[errors.length > 0 ? 'error' : 'log'](report(await checkSections(path, errors, textOf)));
}

async function runFile(path: string, flags: RunFlags): Promise<void> {
  const { until, speed, device: devices, log, checkpoint, json } = flags;
  const replay =
    flags.replay === undefined ? undefined : ((await readJson('log', flags.replay)) as LoggedCall[]);
  // This thread has nothing else to do, and a worker takes time to start.
  const options = await modelOptions(path, { ...flags, workers: flags.workers ?? 0 });
  const run = await openVdevs(await readSource(path), { ...options, devices, replay });
  const stop = (): void => void run.pause();
  process.once('SIGINT', stop);
  try {
    // A real run cannot be made again, so its log is kept however it ends.
    await withProgress((onProgress) => run.play({ until, speed, onProgress }), 'Running').finally(
      async () => {
        if (log !== undefined) await writeFile(log, JSON.stringify((await run.result()).log, null, 2));
      },
    );
    if (checkpoint !== undefined) await writeFile(checkpoint, JSON.stringify(await run.checkpoint()));
    const result = await run.result();
    console.log(json ? JSON.stringify(result, null, 2) : report(runSections(result)));
  } finally {
    process.off('SIGINT', stop);
    run.close();
  }
}

async function forecastFile(
  path: string,
  flags: ModelFlags & { horizon: number; replications?: number },
): Promise<void> {
  const { horizon, replications, json } = flags;
  const [source, options] = [await readSource(path), await modelOptions(path, flags)];
  const result = await withProgress((onProgress) =>
    forecastVdevs(source, { ...options, horizon, replications, onProgress }),
  );
  console.log(json ? JSON.stringify(result, null, 2) : report(forecastSections(result)));
}
