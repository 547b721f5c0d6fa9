/** Which call is answered next, and by which AGV. */
import { least } from 'd3-array';
import { clock } from '../../kernel/event-list.js';
import type { Network } from '../../model/logistics/network.js';
import type { AGV_RULES } from '../../model/logistics/schema.js';
import type { Agv } from './agv.js';
import type { Haul } from './haul.js';

interface Offer {
  haul: Haul;
  agv: Agv;
  /** For the AGV to get there, if nothing is in its way. */
  time: number;
}

/** The lowest goes first, and of equals the oldest call. */
const RANKS: Record<(typeof AGV_RULES)[number], (offer: Offer) => number> = {
  fifo: () => 0,
  nearest: ({ time }) => time,
  urgent: ({ haul }) => haul.slack,
};

/** Each call is offered the free AGV that can get there first. */
export function bestOffer(
  rule: keyof typeof RANKS,
  hauls: readonly Haul[],
  agvs: readonly Agv[],
  network: Network,
): Offer | undefined {
  const calls = hauls.filter((haul) => haul.isCalling);
  const free = calls.length > 0 ? agvs.filter(({ haul }) => !haul) : [];
  if (free.length === 0) return undefined;
  const offers = calls.map((haul) => {
    const ways = network.waysTo(haul.from);
    const offer = (agv: Agv): Offer => {
      const { path, point, due, spec } = agv;
      const onward = (ways.get(path?.to ?? point)?.distance ?? Infinity) / spec.speed;
      return { haul, agv, time: onward + (path ? Math.max(0, due - clock.now) : 0) };
    };
    return least(free.map(offer), (a, b) => a.time - b.time || placeInLine(a.agv) - placeInLine(b.agv) || 0)!;
  });
  const rank = RANKS[rule];
  return least(offers, (a, b) => rank(a) - rank(b) || a.haul.calledAt - b.haul.calledAt);
}

/** Of those that wait at one waypoint, the one that stands on it is first. */
function placeInLine({ path, due }: Agv): number {
  return path ? due : -Infinity;
}
