import { ROW, HEAD, type Box } from './boxes.js';

export interface Spot {
  x: number;
  y: number;
}

/** A wire, from a port on the right of one box to a port on the left of another. */
export interface Link {
  source: Box;
  target: Box;
  from: string;
  to: string;
  isData: boolean;
}

/** Wires that turn back keep this far from a box, and from each other. There are only so many lanes. */
const [CLEARANCE, LANE, LANES] = [7, 3, 4];

const portOf = ({ ports }: Box, name: string): Box['ports'][number] =>
  ports.find((port) => port.name === name)!;

/** Curves that are level at each of the spots. */
function through([first, ...rest]: Spot[]): string {
  const curves = rest.map(({ x, y }, s) => {
    const before = rest[s - 1] ?? first;
    const middle = (before.x + x) / 2;
    return `C${middle} ${before.y} ${middle} ${y} ${x} ${y}`;
  });
  return curves.join('');
}

/** An SVG path. A wire that goes back passes under the boxes at its ends. */
export function routeOf({ source, target, from, to }: Link, waypoints: Spot[] = []): string {
  const start = { x: source.x + source.width, y: source.y + portOf(source, from).y };
  const end = { x: target.x, y: target.y + portOf(target, to).y };
  if (end.x > start.x) return `M${start.x} ${start.y}${through([start, ...waypoints, end])}`;
  // Lower ports take inner lanes, so that the loops of one box do not cross.
  const row = Math.floor((portOf(target, to).y - HEAD) / ROW);
  const reach = CLEARANCE + LANE * (LANES - 1 - (row % LANES));
  const under = ({ y, height }: Box): number => y + height + reach;
  const turn = (x: number, side: number, y0: number, y1: number): string => {
    const bend = Math.sign(y1 - y0) * CLEARANCE;
    return `Q${x + side} ${y0} ${x + side} ${y0 + bend}V${y1 - bend}Q${x + side} ${y1} ${x} ${y1}`;
  };
  const leaving = { x: source.x, y: under(source) };
  const arriving = { x: target.x + target.width, y: under(target) };
  const across = arriving.x < leaving.x ? `H${leaving.x}${through([leaving, ...waypoints, arriving])}` : '';
  return (
    `M${start.x} ${start.y}${turn(start.x, reach, start.y, leaving.y)}${across}` +
    `L${end.x} ${arriving.y}${turn(end.x, -reach, arriving.y, end.y)}`
  );
}
