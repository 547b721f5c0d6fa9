import { Command } from 'commander';
import { onInterrupt } from '../interrupt.js';
import { loadRules } from '../load-rules.js';
import { toNumber } from '../read-flags.js';

interface Flags {
  redis: string;
  workers?: number;
  rules?: string;
}

export function workCommand(): Command {
  return new Command('work')
    .description('run replications for other machines, which ask with --redis')
    .requiredOption(
      '--redis <url>',
      'redis://host:port or rediss://; a password goes in SHOPTWIN_REDIS_PASSWORD',
    )
    .option('--workers <n>', 'threads to use; 0 is this one (default: one for each core)', toNumber)
    .option('--rules <file>', 'a module that registers dispatch rules')
    .action(run);
}

async function run({ redis, workers, rules }: Flags): Promise<void> {
  if (rules !== undefined) await loadRules(rules);
  const { work } = await import('@shoptwin/gateway/redis/index.js');
  const interrupted = new Promise(onInterrupt);
  const worker = await work(redis, { workers, onNotice: console.error });
  await interrupted;
  await worker.close();
}
