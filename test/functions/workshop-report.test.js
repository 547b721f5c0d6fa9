/** What `shoptwin forecast` prints about orders, lines and AGVs. */
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Simulation, Twin } from 'shoptwin';
import { afterAll, expect, test } from 'vitest';
import { randomWorkshop, ring } from '../workshops.js';

const START = { at: '2027-03-01T08:00:00Z' };
const folder = mkdtempSync(join(tmpdir(), 'shoptwin-'));
afterAll(() => rmSync(folder, { recursive: true }));

/** With one space between cells. */
function reportOn(model, state) {
  const [modelPath, statePath] = [join(folder, 'model.json'), join(folder, 'state.json')];
  writeFileSync(modelPath, JSON.stringify(model));
  writeFileSync(statePath, JSON.stringify(state));
  const flags = ['--state', statePath, ...'--horizon 1000 --replications 1 --workers 0'.split(' ')];
  const { stdout } = spawnSync(process.execPath, ['dist/cli.js', 'forecast', modelPath, ...flags], {
    encoding: 'utf8',
  });
  return stdout.replace(/ +/g, ' ');
}

test('gives each order, line, process, robot and AGV', () => {
  // Ten parts of 10 s each, in two loads each way.
  const orders = [{ id: 'O', product: 'A', quantity: 10, due: '2027-03-01T09:00:00Z' }];
  const report = reportOn(ring({ orders }), START);
  expect(report).toMatch(/^O A 10 of 10 2027-03-01 08:0\d .* 2027-03-01 09:00 100%$/m);
  expect(report).toContain('Line Output 8 runs in 10 Bottleneck\nL 10 10 to 10 P');
  expect(report).toContain('Load Blocked Starved Waiting for robot\nP 1 10% 0% 90% 0%');
  expect(report).toContain('Robot of L Load\nL.R1 0%');
  expect(report).toMatch(/^V0 \d+% 0% 4$/m);
});

test("counts a workshop's parts and chores, and lists the shop's own jobs and machines", () => {
  const model = {
    ...randomWorkshop(1),
    machines: [{ id: 'Saw' }],
    products: [{ id: 'Pin', route: [{ id: 'cut', on: { Saw: 60 } }] }],
  };
  const twin = new Twin(model, START);
  twin.push(new Simulation(model, { state: START }).runUntil(2000));
  const { jobs } = twin.state;
  const report = reportOn(model, { ...twin.state, jobs: [...jobs, { id: 'WO-1', product: 'Pin' }] });
  expect(report).toContain(`Parts and chores under way: ${jobs.length};`);
  expect(report).toMatch(/^Saw 6%/m);
  expect(report).toMatch(/^WO-1 Pin/m);
  expect(report).not.toMatch(/L1\.(S1a|In|tray)|changeover/);
});
