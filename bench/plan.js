/** `plan()` on random lines, beside the published search and the true best. */
import { plan } from 'shoptwin';
import { randomLine } from '../test/random-lines.js';

const DAY = { horizon: 86_400, warmup: 7200 };
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

async function timed(model, options) {
  const began = performance.now();
  const result = await plan(model, { ...DAY, ...options });
  return { ...result, seconds: (performance.now() - began) / 1000 };
}

function rowOf(results, others) {
  const of = (figure) => results.map(figure);
  return {
    'lines at least as good': of(({ output }, l) => output.mean >= others[l].output.mean).filter(Boolean)
      .length,
    'output, %': Number((100 * mean(of(({ output }, l) => output.mean / others[l].output.mean))).toFixed(2)),
    simulations: Math.round(mean(of(({ evaluations }) => evaluations))),
    most: Math.max(...of(({ evaluations }) => evaluations)),
    seconds: Number(mean(of(({ seconds }) => seconds)).toFixed(2)),
    longest: Number(Math.max(...of(({ seconds }) => seconds)).toFixed(2)),
    'gap, %': Number((100 * mean(of(({ gap }) => gap))).toFixed(1)),
  };
}

export async function planLines(small = 100, large = 10) {
  const results = { auto: [], tabu: [], exhaustive: [] };
  for (let seed = 1; seed <= small; seed++)
    for (const method of Object.keys(results))
      results[method].push(await timed(randomLine(seed), { method }));
  console.log(`${small} lines of 10 stations, 3 processes and 4 robots, against exhaustive.`);
  console.table(
    Object.fromEntries(
      Object.entries(results).map(([method, some]) => [method, rowOf(some, results.exhaustive)]),
    ),
  );

  const [auto, tabu] = [[], []];
  for (let seed = 1; seed <= large; seed++) {
    const model = randomLine(seed, { stations: 40, processes: 8, robots: 12 });
    auto.push(await timed(model));
    tabu.push(await timed(model, { method: 'tabu', evaluations: auto.at(-1).evaluations }));
  }
  console.log(`${large} lines of 40 stations, 8 processes and 12 robots, against each other.`);
  console.table({ auto: rowOf(auto, tabu), tabu: rowOf(tabu, auto) });
}
