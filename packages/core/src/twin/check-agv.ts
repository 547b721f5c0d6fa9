import type { Catalogue } from '../model/catalogue.js';
import type { Problems } from '../model/problems.js';
import { shown } from '../model/wording.js';
import type { AgvState } from './state.js';

/** Checks that an AGV of a state or event is somewhere that it can be. `prefix` goes before each key. */
export function checkAgv(problems: Problems, prefix: string, agv: AgvState, catalogue: Catalogue): void {
  const { status, waypoint, toward, haul } = agv;
  const { network, hauls } = catalogue;
  const point = network.points.get(waypoint);
  if (!point) return problems.unknown(`${prefix}waypoint`, waypoint, 'a waypoint', network.points.keys());
  problems.requireKnown(`${prefix}haul`, haul, 'a haul', hauls);
  if ((status === 'driving') !== (toward !== undefined))
    problems.add(`${prefix}toward`, 'an AGV has this key if, and only if, it is "driving".');
  const onward = new Set(point.outgoing.map(({ to }) => to.id));
  problems.requireKnown(`${prefix}toward`, toward, `the end of a path from ${shown(waypoint)}`, onward);
  if (onward.size === 0) problems.add(`${prefix}waypoint`, `no path leaves ${shown(waypoint)}.`);
  const end = status === 'loading' ? 'from' : status === 'unloading' ? 'to' : undefined;
  if (end && hauls.get(haul!)?.[end] !== waypoint)
    problems.add(`${prefix}haul`, `an AGV that is ${status} needs a haul ${end} ${shown(waypoint)}.`);
}
