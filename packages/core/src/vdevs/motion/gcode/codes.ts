/** Which G and M codes are understood. One that would change the time, and is not followed, is refused. */
import { refuseLine } from '../program.js';

/** A block may have one code of each group. */
const GROUPS = {
  motion: [0, 1, 2, 3],
  once: [4, 28, 53],
  plane: [17, 18, 19],
  units: [20, 21],
  distance: [90, 91],
  workOffset: [54, 55, 56, 57, 58, 59],
};
export type Group = keyof typeof GROUPS;

const GROUP_OF = new Map(
  Object.entries(GROUPS).flatMap(([group, codes]) => codes.map((code) => [code, group as Group])),
);

/** Exact stops, tool lengths, spindle modes, and codes that cancel what is never on or select what always is. */
const TIMELESS = new Set([9, 15, 40, 43, 44, 49, 61, 61.1, 69, 80, 91.1, 92.1, 94, 96, 97, 98]);

const MENDS: [codes: number[], mend: string][] = [
  [[41, 42], "It compensates for the cutter: post the path of the tool's centre."],
  [[64], 'It blends corners: remove it to time an exact stop at each block.'],
  [[73, 74, 76, 81, 82, 83, 84, 85, 86, 87, 88, 89], 'It is a canned cycle: post it as G0 and G1 moves.'],
  [[93, 95, 99], 'Give feeds by the minute, under G94.'],
  [[10, 52, 92], 'It shifts the coordinates: post them unshifted.'],
  [[90.1], "Give each arc's centre from its start."],
];

/** Undefined for a code that changes nothing here. */
export function groupOf(code: number): Group | undefined {
  const group = GROUP_OF.get(code);
  if (group || TIMELESS.has(code)) return group;
  const mend =
    MENDS.find(([codes]) => codes.includes(code))?.[1] ?? 'Post the program with G0 to G4 in its place.';
  return refuseLine(`G${code} is not supported. ${mend}`);
}

export function checkMCode(code: number): void {
  if (code === 0 || code === 60)
    refuseLine(`M${code} is not supported. It waits for an operator: use G4, or split the program there.`);
  if ([97, 98, 99, 198].includes(code))
    refuseLine(`M${code} is not supported. It calls or leaves a subprogram: write its blocks out in place.`);
}
