import type { Forecast } from '@shoptwin/core';
import { toneOfChance } from '@shoptwin/core/forecast/risk.js';

/** What the overlay shows of a forecast. */
export interface Outlook {
  /** By machine: the share of the horizon for which it works. */
  loads: ReadonlyMap<string, number>;
  bottleneck: string | null;
  /** The jobs that are at risk, with their chance of being on time. */
  risks: ReadonlyMap<string, { chance: number; tone: 'warn' | 'bad' }>;
}

export function outlookOf({ machines, bottleneck, jobs }: Forecast): Outlook {
  const risks = jobs.flatMap(({ id, onTime: chance = 1 }) => {
    const tone = toneOfChance(chance);
    return tone === 'good' ? [] : [[id, { chance, tone }] as const];
  });
  return {
    loads: new Map(machines.map(({ id, utilization }) => [id, utilization?.mean ?? 0])),
    bottleneck,
    risks: new Map(risks),
  };
}
