/** Times the commands on the log of a simulated 200-machine shop. Each is a new process, whose peak memory is its own. */
import { spawnSync } from 'node:child_process';
import { appendFileSync, mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Simulation } from 'shoptwin';
import { generatedShop } from './shops.js';

const SHOP = generatedShop({ machines: 200, cellSize: 2, products: 60, steps: 8 });
const PEAK =
  'data:text/javascript,process.on("exit", () => console.error(`peak ${process.resourceUsage().maxRSS}`))';

/** Returns a function that adds finished operations to the file until it has so many. */
function logWriter(path) {
  writeFileSync(path, 'Work order,Part,Operation,Machine,Start,End\n');
  const simulation = new Simulation(SHOP, { state: { at: '2024-01-01T00:00:00Z' } });
  const jobs = new Map();
  let rows = 0;
  return (wanted) => {
    while (rows < wanted) {
      const lines = [];
      for (const { type, at, job, product, step, machine } of simulation.runUntil(simulation.time + 10)) {
        if (type === 'released') jobs.set(job, { product });
        if (type === 'started') jobs.get(job).start = at;
        if (type !== 'finished') continue;
        lines.push(`${job},${jobs.get(job).product},${step},${machine},${jobs.get(job).start},${at}\n`);
        if (step === SHOP.products[0].route.at(-1).id) jobs.delete(job);
      }
      appendFileSync(path, lines.join(''));
      rows += lines.length;
    }
  };
}

function timed(...args) {
  const began = performance.now();
  const { status, stderr } = spawnSync(process.execPath, ['--import', PEAK, 'dist/cli.js', ...args]);
  if (status !== 0) throw new Error(stderr.toString());
  const seconds = Number(((performance.now() - began) / 1000).toFixed(1));
  return { seconds, megabytes: Math.round(/peak (\d+)/.exec(stderr)[1] / 1024) };
}

export function learnLogs() {
  const folder = mkdtempSync(join(tmpdir(), 'shoptwin-'));
  const log = join(folder, 'log.csv');
  const fill = logWriter(log);
  const table = {};
  try {
    for (const rows of [1e4, 1e5, 1e6, 1e7]) {
      fill(rows);
      const { seconds, megabytes } = timed('learn', log, '--out', folder);
      table[`${rows} rows`] = {
        'file, MB': Math.round(statSync(log).size / 1e6),
        'learn, s': seconds,
        'peak memory, MB': megabytes,
        ...(rows < 1e7 && { 'backtest, s': timed('backtest', log).seconds }),
      };
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
  console.table(table);
}
