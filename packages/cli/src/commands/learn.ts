import { learn, parseModel, parseState, type LearnOptions } from '@shoptwin/core';
import { Command } from 'commander';
import { join } from 'node:path';
import { openFile } from '../open-file.js';
import { withProgress } from '../progress.js';
import { withLogFlags } from '../read-flags.js';
import { learnedSections } from '../reports/learn.js';
import { report } from '../reports/table.js';
import { saveLearned } from '../shop-files/save.js';

interface Flags extends LearnOptions {
  out: string;
  json?: boolean;
}

export function learnCommand(): Command {
  const command = new Command('learn')
    .description("learn a model, and the floor's state, from an event log")
    .argument('<log>', 'CSV, xlsx or XES, gzipped or not')
    .requiredOption('--out <folder>', 'where to write model.json and state.json')
    .option('--at <instant>', "the state's instant; nothing later is used (default: the log's last)", (at) =>
      /^-?[\d.]+$/.test(at) ? Number(at) : at,
    )
    .option('--open <ids>', 'jobs that are known to be in the shop then, with commas between', (ids) =>
      ids.split(','),
    )
    .option('--json', 'print the whole result as JSON');
  return withLogFlags(command).action(run);
}

async function run(path: string, { out, json, ...options }: Flags): Promise<void> {
  const file = await openFile('log', path);
  const learned = await withProgress((onProgress) => learn(file, { ...options, onProgress }), 'Reading');
  const model = parseModel(learned.model);
  const state = parseState(learned.state, model);
  const [modelPath, statePath] = ['model.json', 'state.json'].map((name) => join(out, name));
  await saveLearned(modelPath, statePath, learned);
  if (json) return console.log(JSON.stringify(learned, null, 2));
  const next = [`Wrote ${modelPath} and ${statePath}.`];
  console.log(report([...learnedSections(learned, model, state), next]));
}
