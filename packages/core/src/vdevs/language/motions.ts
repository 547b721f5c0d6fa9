/** The activities that move a unit. Each is planned when a state starts it, from where the unit then is. */
import { moveJoints } from '../motion/arm/move-joints.js';
import { moveLinear } from '../motion/arm/move-linear.js';
import { robotProgram } from '../motion/arm/robot-program.js';
import { gcode } from '../motion/gcode/gcode.js';
import type { Geometry, Motion, Physics } from '../motion/motion.js';
import { follow, move, rotate } from '../motion/travel.js';
import { listOf, NUMBER, NUMBERS, POINT, POSE, TEXT, type Type } from './types.js';

interface MotionKind {
  parameters: Record<string, Type>;
  /** With none it changes the unit's parent, which takes no time. */
  plan?: (geometry: Geometry, physics: Physics, ...args: never[]) => Motion;
}

export const MOTIONS = new Map(
  Object.entries<MotionKind>({
    move: { parameters: { target: POINT }, plan: move },
    rotate: { parameters: { axis: TEXT, degrees: NUMBER }, plan: rotate },
    follow: { parameters: { points: listOf(POINT) }, plan: follow },
    moveJoints: { parameters: { joints: NUMBERS }, plan: moveJoints },
    moveLinear: { parameters: { pose: POSE }, plan: moveLinear },
    robotProgram: { parameters: { program: TEXT }, plan: robotProgram },
    gcode: { parameters: { program: TEXT }, plan: gcode },
    attach: { parameters: { parent: TEXT } },
    detach: { parameters: {} },
  }),
);
