import { Subject } from 'rxjs';
import { expect, test } from 'vitest';
import { runLatest } from './latest.js';

function harness() {
  const inputs = new Subject();
  const runs = [];
  const outcomes = [];
  const task = (input, signal) =>
    new Promise((resolve, reject) => runs.push({ input, signal, resolve, reject }));
  const subscription = inputs.pipe(runLatest(task)).subscribe((outcome) => outcomes.push(outcome));
  const settle = async (how, value) => {
    runs.at(-1)[how](value);
    await new Promise(setImmediate);
  };
  return { inputs, runs, outcomes, subscription, settle };
}

test('a newer input cancels a run once, and after that results keep coming', async () => {
  const { inputs, runs, outcomes, settle } = harness();
  for (const input of [1, 2, 3, 4]) inputs.next(input);
  await settle('resolve', 'two');
  for (const input of [5, 6]) inputs.next(input);
  await settle('resolve', 'four');
  await settle('resolve', 'six');
  expect(runs.map(({ input, signal }) => [input, signal.aborted])).toEqual([
    [1, true],
    [2, false],
    [4, false],
    [6, false],
  ]);
  expect(outcomes.map(({ result }) => result)).toEqual(['two', 'four', 'six']);
});

test('a failure does not end the stream, and unsubscribing cancels', async () => {
  const { inputs, runs, outcomes, subscription, settle } = harness();
  inputs.next(1);
  await settle('reject', 'bad');
  inputs.next(2);
  subscription.unsubscribe();
  expect(outcomes).toEqual([{ input: 1, error: 'bad' }]);
  expect(runs[1].signal.aborted).toBe(true);
});
