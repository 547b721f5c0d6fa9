/** Waypoints and paths, and what stands at them. */
import { pair } from '../catalogue.js';
import { Network } from '../logistics/network.js';
import type { Problems } from '../problems.js';
import type { Design } from '../schema.js';
import { shown } from '../wording.js';
import { checkBounds } from './durations.js';

/** Somewhere that AGVs must be able to get to. */
interface Stop {
  place: string;
  waypoint: string;
  name: string;
}

export function checkNetwork(problems: Problems, design: Design): void {
  const { waypoints, paths, agvs, warehouses, lines, hauls } = design;
  const found = problems.count;
  for (const key of ['waypoints', 'warehouses', 'agvs'] as const) problems.requireUniqueIds(key, design[key]);
  const stops: Stop[] = [
    ...warehouses.map(({ id, waypoint }, w) => stop(`warehouses[${w}].waypoint`, waypoint, 'warehouse', id)),
    ...lines.flatMap(({ id, buffer }, l) =>
      buffer ? stop(`lines[${l}].buffer.waypoint`, buffer.waypoint, 'line', id) : [],
    ),
    ...hauls.flatMap((haul, h) => ENDS.map((end) => stop(`hauls[${h}].${end}`, haul[end], 'haul', haul.id))),
  ];
  const ids = new Set(waypoints.map(({ id }) => id));
  const requireWaypoint = (place: string, id: string): void =>
    problems.requireKnown(place, id, 'a waypoint', ids);
  for (const { place, waypoint } of stops) requireWaypoint(place, waypoint);
  paths.forEach((path, p) => ENDS.forEach((end) => requireWaypoint(`paths[${p}].${end}`, path[end])));
  agvs.forEach(({ start, transfer }, a) => {
    requireWaypoint(`agvs[${a}].start`, start);
    checkBounds(problems, `agvs[${a}].transfer`, transfer);
  });
  warehouses.forEach((warehouse, w) => {
    for (const key of ['inspection', 'packing'] as const) {
      checkBounds(problems, `warehouses[${w}].${key}.time`, warehouse[key]?.time);
      if (warehouse[key] && warehouse.holds === 'raw')
        problems.add(`warehouses[${w}].${key}`, 'only a warehouse of finished parts has this.');
    }
  });
  if (problems.count === found) checkWays(problems, new Network(design), stops, design);
}

const ENDS = ['from', 'to'] as const;

function stop(place: string, waypoint: string, kind: string, id: string): Stop {
  return { place, waypoint, name: `${kind} ${shown(id)}` };
}

/** An AGV that makes way may take any path, so every one must lead on to every stop. */
function checkWays(problems: Problems, network: Network, stops: Stop[], { agvs }: Design): void {
  const found = problems.count;
  const missed = (from: string): Stop | undefined =>
    stops.find(
      ({ waypoint }) => !network.waysTo(network.points.get(waypoint)!).has(network.points.get(from)!),
    );
  const requireWays = (place: string, from: string): void => {
    const { name, waypoint } = missed(from) ?? {};
    if (name)
      problems.add(
        place,
        `no way leads from ${shown(from)} to ${name}, at ${shown(waypoint)}. Paths are one-way; add or turn one.`,
      );
  };
  const seen = new Set<string>();
  network.paths.forEach(({ from, to, length }, p) => {
    const key = pair(from.id, to.id);
    if (from === to || length === 0) problems.add(`paths[${p}]`, 'it ends where it begins. Move one end.');
    else if (seen.has(key)) problems.add(`paths[${p}]`, 'an earlier path has the same ends. Remove one.');
    else if (to.outgoing.length === 0 && stops.length > 0)
      problems.add(`paths[${p}]`, `it reaches no warehouse, as no path leaves ${shown(to.id)}. Add one.`);
    seen.add(key);
  });
  if (problems.count > found) return;
  const cutOff = network.paths.findIndex(({ to }) => missed(to.id));
  if (cutOff >= 0) return requireWays(`paths[${cutOff}]`, network.paths[cutOff].to.id);
  for (const { place, waypoint } of stops) {
    if (network.points.get(waypoint)!.outgoing.length > 0) requireWays(place, waypoint);
    else problems.add(place, `no path leaves ${shown(waypoint)}. Add one.`);
  }
  agvs.forEach(({ start }, a) => requireWays(`agvs[${a}].start`, start));
}
