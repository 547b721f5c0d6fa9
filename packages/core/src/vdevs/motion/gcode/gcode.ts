/** A three-axis control that stops exactly at the end of each block. Work offsets and tool lengths are all zero. */
import { neededRate, optionalRate } from '../checks.js';
import { checkWithin, limitsOf, startingJoints, type Limits } from '../joints.js';
import type { Geometry, JointMotion, Physics } from '../motion.js';
import { profileOf } from '../profile.js';
import { Program, refuseLine } from '../program.js';
import { arc } from './arc.js';
import { readBlock, type Block } from './block.js';
import { dwellOf } from './dwell.js';
import { AXES, straight, type Path } from './path.js';

export const MOST_GCODE_LINES = 200_000;

const MILLIMETRES_PER_METRE = 1000;

interface Control {
  program: Program;
  physics: Physics;
  limits: Limits;
  motion?: number;
  plane: number;
  millimetresPerUnit: number;
  isRelative: boolean;
  workOffset?: number;
  /** In millimetres a second. */
  feed: number;
}

export function gcode(geometry: Geometry, physics: Physics, text: string): JointMotion {
  const program = new Program(startingJoints(geometry, AXES));
  const limits = limitsOf(physics, AXES);
  const control: Control = {
    program,
    physics,
    limits,
    plane: 17,
    millimetresPerUnit: 1,
    isRelative: false,
    feed: 0,
  };
  let hasBegun = false;
  return program.read(text, MOST_GCODE_LINES, (line) => {
    if (line.startsWith('%')) {
      program.hasEnded = hasBegun;
      return;
    }
    const block = readBlock(line);
    if (!block) return;
    hasBegun = true;
    setModes(control, block);
    act(control, block);
    program.hasEnded = block.endsProgram;
  });
}

function setModes(control: Control, { codes, words }: Block): void {
  if (codes.units) control.millimetresPerUnit = codes.units === 20 ? 25.4 : 1;
  if (codes.distance) control.isRelative = codes.distance === 91;
  if (words.F !== undefined) control.feed = (words.F * control.millimetresPerUnit) / 60;
  control.plane = codes.plane ?? control.plane;
  // Controls differ on whether G80 cancels G0 to G3. Keeping them reads the programs of both kinds.
  control.motion = codes.motion ?? control.motion;
  control.workOffset ??= codes.workOffset;
  if (codes.workOffset && codes.workOffset !== control.workOffset)
    refuseLine(
      `G${codes.workOffset} is an unknown distance from G${control.workOffset}. Use one work offset.`,
    );
}

function act(control: Control, block: Block): void {
  const { codes, words } = block;
  const { program, motion } = control;
  if (codes.once === 4) return program.wait(dwellOf(block));
  if ('U' in words) refuseLine('The word U is supported only with G4. Use G91 and X for a relative move.');
  if (codes.once === 28) return goHome(control, block);
  const isArc = motion === 2 || motion === 3;
  const hasCentre = [...'IJKR'].some((letter) => letter in words);
  if (hasCentre && !isArc) refuseLine('I, J, K and R belong to an arc. Add G2 or G3, or remove them.');
  if (!hasCentre && !AXES.some((axis) => axis in words)) return;
  if (motion === undefined) refuseLine('No kind of move has been chosen. Add G0, G1, G2 or G3.');
  const to = targetOf(control, block);
  travel(
    control,
    isArc ? arc(program.joints, to, words, control) : straight(program.joints, to),
    motion === 0,
  );
}

function targetOf({ program, isRelative, millimetresPerUnit }: Control, { codes, words }: Block): number[] {
  return program.joints.map((now, i) => {
    const value = words[AXES[i]];
    if (value === undefined) return now;
    return value * millimetresPerUnit + (isRelative && codes.once !== 53 ? now : 0);
  });
}

/** G28: by way of the block's point, the axes that it names go to zero. If it names none, all do. */
function goHome(control: Control, block: Block): void {
  const via = targetOf(control, block);
  const named = AXES.map((axis) => axis in block.words);
  const home = via.map((value, i) => (named[i] || !named.includes(true) ? 0 : value));
  for (const to of [via, home]) travel(control, straight(control.program.joints, to), true);
}

function travel(
  { program, physics, limits, feed }: Control,
  { length, extremes, at }: Path,
  isRapid: boolean,
): void {
  if (!isRapid && feed <= 0)
    refuseLine('This cut has no feed. Give an F above 0, on this line or before it.');
  for (const place of extremes) checkWithin('', place, limits, AXES);
  const topSpeed = (isRapid ? neededRate : optionalRate)(physics, 'speed') * MILLIMETRES_PER_METRE;
  const { duration, shareAt } = profileOf({
    distance: length,
    speed: isRapid ? topSpeed : Math.min(feed, topSpeed),
    acceleration: optionalRate(physics, 'acceleration') * MILLIMETRES_PER_METRE,
  });
  program.add({ duration, at: (time) => ({ joints: at(shareAt(time)) }) });
}
