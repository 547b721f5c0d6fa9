/** Real event logs. The data is in ../shared, whose README gives each one's source. */
import { readFileSync } from 'node:fs';
import { readLog } from 'shoptwin';
import { expect, test } from 'vitest';

const read = (name) => readLog(new File([readFileSync(`../shared/data/logs/${name}`)], name));

test('the Production log has 4,543 rows, of which 22 are duplicates and 9 take no time', async () => {
  const log = await read('Production_Data.csv');
  expect(log.columns).toEqual({
    job: 'Case ID',
    product: 'Part Desc.',
    activity: 'Activity',
    machine: 'Resource',
    start: 'Start Timestamp',
    end: 'Complete Timestamp',
  });
  expect([log.size, log.names.job.length, log.names.machine.length]).toEqual([4543 - 22, 225, 31]);
  expect(log.notes).toEqual([expect.stringContaining('duplicates were left out: 22 rows')]);
  expect(log.start.filter((start, i) => start === log.end[i])).toHaveLength(9);
  expect(log.start[0]).toBe(Date.UTC(2012, 0, 29, 23, 24));
});

test('its XES form pairs every event, less the four dummies of each case', async () => {
  const log = await read('Production.xes.gz');
  expect([log.names.job.length, log.columns.machine]).toEqual([225, 'org:resource']);
  expect(log.notes[0]).toContain('Dummy Start and End events were left out: 900 events');
  expect(log.start.every((start, i) => start <= log.end[i])).toBe(true);
  const duplicates = Number(/duplicates were left out: (\d+)/.exec(log.notes[1])[1]);
  expect(2 * log.size + 900 + duplicates).toBe(9906);
});

test('the copy that a spreadsheet damaged is refused with its cause', async () => {
  await expect(read('Production_Data.excel-damaged.csv')).rejects.toThrow(
    /row 2, column D.*only minutes and seconds. A spreadsheet/,
  );
});

test('the six-station line has plain times, and means near a minute', async () => {
  const log = await read('six-station-line.csv');
  expect(log.columns).toEqual({ job: 'id', activity: 'activity', timestamp: 'ts', lifecycle: 'tag' });
  expect([log.timeUnit, log.names.activity]).toEqual(['min', ['1', '2', '3', '4', '5', '6']]);
  const stations = log.names.activity.map(() => []);
  log.activity.forEach((station, i) => stations[station].push((log.end[i] - log.start[i]) / 60_000));
  expect(stations.map((times) => 2 * times.length)).toEqual([2000, 2000, 2000, 2000, 2002, 1998]);
  for (const times of stations) expect(times.reduce((a, b) => a + b) / times.length).toBeCloseTo(1, 0);
});
