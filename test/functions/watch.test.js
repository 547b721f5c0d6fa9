/** `--watch`, with files saved as editors save them, and a plan's tables. */
import { spawn, spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { plan, resultTables } from 'shoptwin';
import { afterAll, expect, onTestFinished, test, vi } from 'vitest';

const line = JSON.parse(readFileSync('examples/line.json', 'utf8'));
const folder = mkdtempSync(join(tmpdir(), 'shoptwin-'));
afterAll(() => rmSync(folder, { recursive: true }));

const command = (...args) => spawnSync(process.execPath, ['dist/cli.js', ...args], { encoding: 'utf8' });

function watching(...args) {
  const child = spawn(process.execPath, ['dist/cli.js', ...args, '--watch', '--workers', '0']);
  onTestFinished(() => child.kill());
  const seen = { stdout: '', stderr: '' };
  for (const name of Object.keys(seen)) child[name].on('data', (text) => (seen[name] += text));
  const runs = () => seen.stderr.split('Watching for changes').length - 1;
  const after = (count) => vi.waitFor(() => expect(runs()).toBe(count), 20_000).then(() => seen);
  return { runs, after };
}

/** A part arrives every so many hours, and takes no time to speak of. */
const steady = (interval) =>
  JSON.stringify({
    timeUnit: 'h',
    machines: [{ id: 'M' }],
    products: [{ id: 'P', arrivals: interval, route: [{ id: 's', on: { M: 0.01 } }] }],
  });

test('a forecast follows its file through a bad save and a replacement', async () => {
  const [path, out] = [join(folder, 'shop.json'), join(folder, 'result.json')];
  const made = () => JSON.parse(readFileSync(out, 'utf8')).completed.mean;
  writeFileSync(path, steady(1));
  const { after } = watching('forecast', path, '--warmup', '0.5', '--horizon', '100', '--out', out);
  await after(1);
  expect(made()).toBe(100);

  writeFileSync(path, steady(-1));
  expect((await after(2)).stderr).toContain('arrivals');
  expect(made()).toBe(100);

  writeFileSync(`${path}~`, steady(4));
  renameSync(`${path}~`, path);
  await after(3);
  expect(made()).toBe(25);
});

test('results saved in the watched folder start no run, and an edited table does', async () => {
  const tables = join(folder, 'line');
  command('convert', 'examples/line.json', tables);
  const { runs, after } = watching('plan', tables, '--out', tables);
  const robots = () => readFileSync(join(tables, 'result_robots.csv'), 'utf8').match(/^R\d/gm);
  await after(1);
  expect(robots()).toHaveLength(4);
  await pause(1500);
  expect(runs()).toBe(1);

  writeFileSync(
    join(tables, 'lines.csv'),
    'Line,Stations,Station pitch,Robots,Robot speed,Tray transfer\nL1,"2, 2, 2, 2",3,3,0.8,20\n',
  );
  expect((await after(2)).stderr).not.toContain('Note:');
  expect(robots()).toHaveLength(3);
});

test('a workshop is generated again when its orders or its AGVs are edited', async () => {
  const tables = join(folder, 'workshop');
  command('convert', 'examples/workshop.json', tables);
  const { after } = watching('forecast', tables, '--horizon', '3600', '--replications', '1', '--out', tables);
  const idsIn = (name) => readFileSync(join(tables, `result_${name}.csv`), 'utf8').match(/^(PO-|AGV)\d+/gm);
  await after(1);
  expect(idsIn('orders')).toHaveLength(5);

  writeFileSync(join(tables, 'line_orders.csv'), 'Order,Product,Quantity\nPO-7,shaft,20\n');
  await after(2);
  expect(idsIn('orders')).toEqual(['PO-7']);

  const agvs = (start) => `AGV,Capacity,Speed,Start\nAGV9,12,0.8,${start}\n`;
  writeFileSync(join(tables, 'agvs.csv'), agvs('Junktion'));
  expect((await after(3)).stderr).toContain('file "agvs.csv", row 2, column D ("Start")');
  writeFileSync(join(tables, 'agvs.csv'), agvs('Junction'));
  await after(4);
  expect(idsIn('agvs')).toEqual(['AGV9']);
});

test('what cannot be watched is refused with its cause', () => {
  const database = join(folder, 'line.sqlite');
  command('convert', 'examples/line.json', database);
  expect(command('plan', database, '--watch', '--out', database).stderr).toContain('start another run');
  expect(command('plan', 'missing.xlsx', '--watch').stderr).toContain('Cannot watch missing.xlsx');
  expect(command('forecast', '--watch').stderr).toContain('Give a model');
});

test("a plan's tables give each process's stations and load, before and after", async () => {
  const result = await plan(line, { horizon: 86_400, warmup: 7200, target: 1420, workers: 0 });
  const tables = Object.fromEntries(
    (await resultTables(result)).map(({ name, columns, rows }) => [
      name,
      rows.map((row) => Object.fromEntries(columns.map(({ name }, c) => [name, row[c]]))),
    ]),
  );
  expect(tables['Result processes'][1]).toEqual({
    Id: 'OP20',
    'First station': 4,
    'Last station': 8,
    Load: result.loads.processes[1],
    'Before first station': 4,
    'Before last station': 7,
    'Before load': result.before.loads.processes[1],
  });
  expect(tables['Result figures']).toMatchObject([
    { Figure: 'Output', Mean: 1383 },
    { Figure: 'Output before', Mean: 1279 },
  ]);
  expect(tables['Result additions'].at(-1)).toMatchObject({ Cost: 100, Added: 'a second machine at S3' });
});
