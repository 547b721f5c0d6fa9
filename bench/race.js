export const median = (values) => [...values].sort((a, b) => a - b)[values.length >> 1];
export const round = (value, digits = 0) => Number(value.toFixed(digits));

/** The median seconds of each task. They take turns, so that a slow spell of the machine falls on all alike. */
export async function race(tasks, { warmUps = 1, rounds = 5 } = {}) {
  const seconds = tasks.map(() => []);
  for (let turn = 0; turn < warmUps + rounds; turn++) {
    for (const [t, task] of tasks.entries()) {
      const began = performance.now();
      await task(turn + 1);
      if (turn >= warmUps) seconds[t].push((performance.now() - began) / 1000);
    }
  }
  return seconds.map(median);
}
