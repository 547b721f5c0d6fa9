/** The example shop with every distribution, rule and feature mixed in. The example's state fits it. */
import { example } from './shops.js';

const LAWS = [
  (mean) => ({ type: 'normal', mean, sd: 0.3 }),
  (mean) => ({ type: 'lognormal', mean, sd: 0.5 }),
  (mean) => ({ type: 'gamma', shape: 0.8, scale: mean / 0.8 }),
  (mean) => ({ type: 'weibull', shape: 1.7, scale: mean }),
  (mean) => ({ type: 'triangular', min: 0, mode: mean, max: 2 * mean }),
  (mean) => ({ type: 'uniform', min: 0, max: 2 * mean }),
  (mean) => ({ type: 'poisson', mean }),
  (mean) => ({ type: 'empirical', values: [mean / 2, mean, 1.5 * mean] }),
  (mean) => ({ type: 'exponential', mean }),
  (mean) => mean,
];
const RULES = ['fifo', 'spt', 'edd', 'mwkr', 'mor', 'critical-ratio'];

export const everything = structuredClone(example);
let turn = 0;
for (const product of everything.products) {
  Object.assign(product, { dueAfter: 5, priority: turn % 2 });
  for (const { on } of product.route) {
    for (const id of Object.keys(on)) on[id] = LAWS[turn++ % LAWS.length](0.85 * on[id].mean);
  }
}
everything.machines.forEach((machine, m) => {
  machine.dispatch = RULES[m % RULES.length];
  if (m % 3 === 0) machine.failures = { between: LAWS[3](40), repair: LAWS[1](1) };
  if (m % 4 === 1) machine.queueLimit = 2;
  if (m === 10) machine.servers = 2;
});
