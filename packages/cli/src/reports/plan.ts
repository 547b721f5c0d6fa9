import type { Plan, Trial } from '@shoptwin/core';
import { count, percent, whole } from './formats.js';
import { table } from './table.js';

export function planSections(result: Plan, span: string, target: number | undefined): string[][] {
  const { line, before, processes, output, evaluations, allocations, gap } = result;
  const parts = ({ output: { mean, ci95 } }: Trial): string =>
    ci95[1] > ci95[0] ? `${count(mean)} ± ${count(ci95[1] - mean)}` : whole(mean);
  const rows = (key: 'processes' | 'robots', names: string[]): string[][] =>
    names.map((name, i) => [
      name,
      ...[before, result].flatMap(({ allocation, loads }) => {
        const first = allocation[key].slice(0, i).reduce((sum, run) => sum + run, 1);
        const last = first + allocation[key][i] - 1;
        const isBottleneck = key === 'processes' && loads[key][i] === Math.max(...loads[key]);
        return [
          first === last ? `${first}` : `${first}–${last}`,
          percent(loads[key][i]) + (isBottleneck ? ' *' : '  '),
        ];
      }),
    ]);
  const robots = result.allocation.robots.map((_, r) => `Robot ${r + 1}`);
  const all = allocations < 1e15 ? whole(allocations) : allocations.toPrecision(2);
  return [
    [`Line ${line}: ${parts(result)} parts in ${span}, against ${parts(before)} before.`],
    table('lrrrr', [
      ['', 'Stations before', 'Load  ', 'Stations after', 'Load  '],
      ...rows('processes', processes),
      ...rows('robots', robots),
    ]),
    [
      '* The bottleneck.',
      `Simulated ${whole(evaluations)} of ${all} allocations. ${gap === 0 ? 'None of the others can make more.' : `Another could make up to ${(100 * gap).toFixed(1)}% more.`}`,
      ...(target === undefined
        ? []
        : [`The target of ${whole(target)} is ${output.mean >= target ? 'met' : 'not met'}.`]),
      `"allocation": ${JSON.stringify(result.allocation)}`,
    ],
  ];
}
