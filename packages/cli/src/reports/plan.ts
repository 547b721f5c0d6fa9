import type { Additions, Extension, Plan, QueuePlan, Trial } from '@shoptwin/core';
import {
  addedInWords,
  additionsVerdict,
  gapInWords,
  isBottleneck,
  spansOf,
  supplyLoads,
} from '@shoptwin/core/planner/wording.js';
import { count, percent, whole } from './formats.js';
import { table } from './table.js';

export function planSections(result: Plan, span: string, target: number | undefined): string[][] {
  const { line, before, processes, output, evaluations, allocations, gap } = result;
  const rows = (key: 'processes' | 'robots', names: string[]): string[][] =>
    names.map((name, i) => [
      name,
      ...[before, result].flatMap((trial) => [
        spansOf(trial.allocation[key])[i].text,
        percent(trial.loads[key][i]) + (isBottleneck(trial, key, i) ? ' *' : '  '),
      ]),
    ]);
  const robots = result.allocation.robots.map((_, r) => `Robot ${r + 1}`);
  const all = allocations < 1e15 ? whole(allocations) : allocations.toPrecision(2);
  return [
    [`Line ${line}: ${parts(result)} parts in ${span}, against ${parts(before)} before.`],
    table('lrrrr', [
      ['', 'Stations before', 'Load  ', 'Stations after', 'Load  '],
      ...rows('processes', processes),
      ...rows('robots', robots),
      ...supplyLoads(before.loads).map(([name, load], i) => [
        name,
        '',
        `${percent(load)}  `,
        '',
        `${percent(supplyLoads(result.loads)[i][1])}  `,
      ]),
    ]),
    [
      '* The bottleneck.',
      `Simulated ${whole(evaluations)} of ${all} allocations. ${gapInWords(gap)}`,
      ...(target === undefined
        ? []
        : [`The target of ${whole(target)} is ${output.mean >= target ? 'met' : 'not met'}.`]),
      `"allocation": ${JSON.stringify(result.allocation)}`,
    ],
    ...(result.additions ? additionSections(result.additions) : []),
  ];
}

function additionSections(additions: Additions): string[][] {
  const { curve, cheapest } = additions;
  return [
    table('rrl', [
      ['Cost', 'Parts', 'Added'],
      ...curve.map((point) => [count(point.cost), parts(point), addedInWords(point.added)]),
    ]),
    [additionsVerdict(additions), ...(cheapest ? changesOf(cheapest) : [])],
  ];
}

/** As they are written in a model. */
function changesOf({ line, agvs, added }: Extension): string[] {
  const { stations, robots, liftPlaces, allocation, buffer } = line;
  const changes = [
    { stations, robots, liftPlaces, allocation, buffer: added.bufferPlaces > 0 ? buffer : undefined },
    ...(added.agvs > 0 ? [{ agvs }] : []),
  ];
  return changes.map((keys) => JSON.stringify(keys).slice(1, -1));
}

export function queueSections({ queueLimits, output, evaluations }: QueuePlan, span: string): string[][] {
  return [
    [`${parts({ output })} parts in ${span}, the best of ${whole(evaluations)} ways that were simulated.`],
    table('lr', [
      ['Machine', 'queueLimit'],
      ...Object.entries(queueLimits).map(([id, places]) => [id, whole(places)]),
    ]),
  ];
}

function parts({ output: { mean, ci95 } }: Pick<Trial, 'output'>): string {
  return ci95[1] > ci95[0] ? `${count(mean)} ± ${count(ci95[1] - mean)}` : whole(mean);
}
