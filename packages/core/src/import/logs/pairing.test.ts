import fc from 'fast-check';
import { expect, test } from 'vitest';
import { OUTCOMES, type EventLog } from './event-log.js';
import { readLog } from './read-log.js';

/** Each event is "machine lifecycle minute", of one activity of one job. */
function read(events: string, header = 'lifecycle'): Promise<EventLog> {
  const lines = events.split(', ').map((event) => `J1,Saw,${event.replaceAll(' ', ',')}`);
  return readLog(new File([[`id,activity,machine,${header},ts`, ...lines].join('\n')], 'log.csv'));
}
const rowsOf = ({ machine, names, start, end }: EventLog) =>
  Array.from(machine, (m, i) => `${names.machine[m] ?? '?'} ${start[i]! / 60_000}-${end[i]! / 60_000}`);

test.each([
  ['rework', 'A s 0, A f 5, A s 5, A f 9', 'A 0-5, A 5-9'],
  ['an unsorted file', 'A 完成 9, A 开始 5, A 完成 5, A 开始 0', 'A 5-9, A 0-5'],
  ['no time taken', 'A complete 3, A start 3', 'A 3-3'],
  ['a log cut at both ends', 'A end 2, A begin 4', 'A NaN-2, A 4-NaN'],
  ['a cut finish at the instant of a start', 'A f 5, A s 5, A f 9', 'A NaN-5, A 5-9'],
  ['two machines at once', 'A s 0, B s 1, B f 2, A f 9', 'A 0-9, B 1-2'],
  ['a finish on another machine', 'A s 0, B f 1, A s 5, A f 6', 'A 0-1, A 5-6'],
  ["another machine's start is not stolen", 'A s 0, B f 1, A f 6', 'A 0-6, B NaN-1'],
  ['a machine named only at the finish', ' s 0, A f 1', 'A 0-1'],
  ['a repeated start', 'A s 0, A s 0, A f 1, A s 5, A f 6', 'A 0-1, A 5-6'],
  ['a repeated finish', 'A s 0, A f 5, A f 5, A s 5, A f 6', 'A 0-5, A 5-6'],
  ['two that start alike', 'A s 0, A s 0, A f 1, A f 2', 'A 0-1, A 0-2'],
  ['two that finish alike', 'A s 0, A s 1, A f 2, A f 2', 'A 0-2, A 1-2'],
  ['only finishes', 'A complete 1, A COMPLETE 2', 'A NaN-1, A NaN-2'],
  ['steps before work', 'A schedule 0, A assign 1, A reassign 2, A start 3, A complete 4', 'A 3-4'],
  ['work never done', 'A s 0, A f 1, A schedule 2, A withdraw 3, A manualskip 4, A pi_abort 5', 'A 0-1'],
  ['a pause of no length', 'A start 0, A suspend 2, A resume 2, A complete 3', 'A 0-2, A 2-3'],
])('%s', async (_, events, rows) => {
  expect(rowsOf(await read(events)).join(', ')).toBe(rows);
});

test('pauses split work, and each stretch says why it ended', async () => {
  const { finished, suspended, aborted } = OUTCOMES;
  const log = await read(
    'A start 0, A suspend 2, A resume 5, A ate_abort 6, A start 7, A suspend 8, A complete 9',
  );
  expect(rowsOf(log)).toEqual(['A 0-2', 'A 5-6', 'A 7-8']);
  expect([...log.outcome!]).toEqual([suspended, aborted, finished]);
});

test('a job that is only scheduled is an order, released then', async () => {
  const log = await read('A assign 4, A schedule 3');
  expect([rowsOf(log), [...log.released]]).toEqual([['A NaN-NaN'], [180_000]]);
});

test('a lifecycle column is known by its values, and an unknown one is refused', async () => {
  expect((await read('A s 0, A f 1', 'tag')).columns).toMatchObject({ job: 'id', lifecycle: 'tag' });
  expect(rowsOf(await read('A good 0, A scrap 1', 'status'))).toEqual(['A NaN-0', 'A NaN-1']);
  expect((await read('A F 0, A S 1', 'Schicht')).columns.lifecycle).toBeUndefined();
  await expect(read('A start 0, A booked 1', 'status')).rejects.toThrow('"booked" is not');
  await expect(read('A s 0, A f 1, A lunch 2', 'tag')).rejects.toThrow(
    'row 4, column D ("tag"): "lunch" is not',
  );
  await expect(read('A s 0, A f ')).rejects.toThrow('row 3, column E ("ts"): the event has no time');
});

test('operations are recovered from their events in any order', async () => {
  const steps = fc.array(
    fc.tuple(fc.constantFrom('A', 'B', 'C'), fc.nat(2), fc.integer({ min: 1, max: 3 })),
    { minLength: 1 },
  );
  const property = fc.asyncProperty(steps, fc.gen(), async (plan, generate) => {
    const free: Record<string, number> = {};
    const operations = plan.map(([machine, gap, length]) => {
      const start = (free[machine] ?? 0) + gap;
      return { machine, start, end: (free[machine] = start + length) };
    });
    const events = operations.flatMap(({ machine, start, end }) => [
      `${machine} s ${start}`,
      `${machine} f ${end}`,
    ]);
    const shuffled = generate(fc.shuffledSubarray<string>, events, { minLength: events.length });
    const expected = operations.map(({ machine, start, end }) => `${machine} ${start}-${end}`);
    expect(rowsOf(await read(shuffled.join(', '))).sort()).toEqual(expected.sort());
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});
