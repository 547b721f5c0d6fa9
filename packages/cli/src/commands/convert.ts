import { Command } from 'commander';
import { loadRules } from '../load-rules.js';
import { loadShop, withLoadFlags, type LoadFlags } from '../shop-files/load.js';
import { saveShop } from '../shop-files/save.js';

interface Flags extends LoadFlags {
  rules?: string;
}

export function convertCommand(): Command {
  const command = new Command('convert')
    .description('save a model and its state in another form')
    .argument('<from>', 'JSON, a workbook, a folder of CSV files or a SQLite file')
    .argument('<to>', 'a .json, .xlsx, .sqlite or .db file, or a folder for CSV files')
    .option('--rules <file>', 'a module that registers dispatch rules');
  return withLoadFlags(command).action(run);
}

async function run(from: string, to: string, { rules, ...flags }: Flags): Promise<void> {
  if (rules !== undefined) await loadRules(rules);
  const inputs = [from, flags.state].filter((input) => input !== undefined);
  const written = await saveShop(to, await loadShop(from, flags), inputs);
  console.log(`Wrote ${written.join(' and ')}.`);
}
