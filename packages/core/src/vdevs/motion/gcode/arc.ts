/** G2 and G3: arcs and helices. */
import { shown } from '../checks.js';
import { allBetween, atan2, between, cos, norm, RADIANS_PER_DEGREE, sin } from '../maths.js';
import { refuseLine } from '../program.js';
import type { Block } from './block.js';
import type { Path } from './path.js';

/** Each plane's axes, so that first to second is anticlockwise from the third's positive end. */
const PLANES: Record<number, number[]> = { 17: [0, 1, 2], 18: [2, 0, 1], 19: [1, 2, 0] };
const OFFSETS = ['I', 'J', 'K'];

/** In millimetres. Ends closer than this make a full circle. */
const SAME_PLACE = 1e-6;

export interface ArcModes {
  motion?: number;
  plane: number;
  millimetresPerUnit: number;
}

/** How far a program's rounding may put an arc's end off its circle, in millimetres. */
function tolerance(radius: number, { millimetresPerUnit }: ArcModes): number {
  const [least, most] = millimetresPerUnit === 1 ? [0.005, 0.5] : [0.0127, 1.27];
  return Math.min(Math.max(least, radius / 1000), most);
}

/** The centre as an offset from the start, in the plane. A negative radius asks for the longer way round. */
function centreByRadius([across, up]: number[], radius: number, sense: number, modes: ArcModes): number[] {
  const chord = norm(across, up);
  if (chord < SAME_PLACE)
    refuseLine('An arc by R cannot end where it starts. Use I, J or K for a full circle.');
  if (chord / 2 - Math.abs(radius) > tolerance(chord / 2, modes))
    refuseLine(
      `A radius of ${shown(Math.abs(radius))} mm cannot span ${shown(chord)} mm. Check R and the end.`,
    );
  const toLeft =
    (sense * Math.sign(radius) * Math.sqrt(Math.max(0, radius * radius - (chord * chord) / 4))) / chord;
  return [across / 2 - up * toLeft, up / 2 + across * toLeft];
}

function centreOf(chord: number[], words: Block['words'], sense: number, modes: ArcModes): number[] {
  const [first, second, third] = PLANES[modes.plane].map((axis) => OFFSETS[axis]);
  const hasOffset = first in words || second in words;
  if (words[third])
    refuseLine(`${third} is not in the plane of G${modes.plane}. Choose the plane with G17, G18 or G19.`);
  if (hasOffset === 'R' in words)
    refuseLine(`An arc needs one centre. Give either R, or ${first} and ${second}.`);
  if (words.R !== undefined) return centreByRadius(chord, words.R * modes.millimetresPerUnit, sense, modes);
  return [first, second].map((letter) => (words[letter] ?? 0) * modes.millimetresPerUnit);
}

export function arc(from: number[], to: number[], words: Block['words'], modes: ArcModes): Path {
  const [first, second, third] = PLANES[modes.plane];
  const sense = modes.motion === 3 ? 1 : -1;
  const turns = words.P ?? 1;
  if (!Number.isInteger(turns) || turns < 1)
    refuseLine(`P${turns} counts an arc's turns. Give a whole number from 1.`);
  const [across, up] = [to[first] - from[first], to[second] - from[second]];
  const [i, j] = centreOf([across, up], words, sense, modes);
  const [startRadius, endRadius] = [norm(i, j), norm(across - i, up - j)];
  if (startRadius < SAME_PLACE) refuseLine("The arc's centre is at its start. Check I, J and K.");
  if (Math.abs(endRadius - startRadius) > tolerance(startRadius, modes))
    refuseLine(
      `The arc starts ${shown(startRadius)} mm from its centre but ends ${shown(endRadius)} mm from it. I, J and K count from the start.`,
    );

  const startAngle = atan2(-j, -i);
  const sweepTo = (angle: number): number => (sense * (angle - startAngle) + 720) % 360;
  const lastTurn = norm(across, up) < SAME_PLACE ? 360 : sweepTo(atan2(up - j, across - i));
  const sweep = lastTurn + 360 * (turns - 1);
  function at(share: number): number[] {
    const place = allBetween(from, to, share);
    if (share <= 0 || share >= 1) return place;
    const [radius, angle] = [between(startRadius, endRadius, share), startAngle + sense * sweep * share];
    place[first] = from[first] + i + radius * cos(angle);
    place[second] = from[second] + j + radius * sin(angle);
    return place;
  }
  const around = (sweep * RADIANS_PER_DEGREE * (startRadius + endRadius)) / 2;
  const quadrants = [0, 90, 180, 270].map(sweepTo).filter((degrees) => degrees < sweep);
  return {
    length: norm(around, to[third] - from[third], endRadius - startRadius),
    extremes: [...quadrants.map((degrees) => at(degrees / sweep)), to],
    at,
  };
}
