/** A robot program: one command a line, each from rest to rest. */
import { checkNumber } from '../checks.js';
import { startingJoints } from '../joints.js';
import type { Geometry, JointMotion, Physics, Pose } from '../motion.js';
import { Program, quoted, refuseLine } from '../program.js';
import { ARM_JOINTS } from './arm.js';
import { inverse } from './inverse.js';
import { moveJoints } from './move-joints.js';
import { moveLinear } from './move-linear.js';

export const MOST_ROBOT_LINES = 2000;

const POSE = ['x', 'y', 'z', 'rx', 'ry', 'rz'];
const ARGUMENTS = new Map([
  ['MOVEJ', ARM_JOINTS],
  ['MOVEP', POSE],
  ['MOVEL', POSE],
  ['SPEED', ['percent']],
  ['WAIT', ['seconds']],
]);

const poseFrom = ([x, y, z, rx, ry, rz]: number[]): Pose => ({ x, y, z, rx, ry, rz });

export function robotProgram(geometry: Geometry, physics: Physics, text: string): JointMotion {
  const program = new Program(startingJoints(geometry, ARM_JOINTS));
  let override = 1;
  return program.read(text, MOST_ROBOT_LINES, (line) => {
    const [word, ...rest] = line.split(/[#;]/, 1)[0].match(/[^\s,]+/g) ?? [];
    if (word === undefined) return;
    const command = word.toUpperCase();
    const numbers = argumentsOf(command, rest);
    const now = { ...geometry, joints: program.joints };
    if (command === 'WAIT') program.wait(numbers[0]);
    else if (command === 'SPEED') override = overrideOf(numbers[0]);
    else program.add(slowed(plan(command, now, physics, numbers), override));
  });
}

function argumentsOf(command: string, words: string[]): number[] {
  const names = ARGUMENTS.get(command);
  if (!names) refuseLine(`${quoted(command)} is not a command. Use ${[...ARGUMENTS.keys()].join(', ')}.`);
  const form = `Write ${command} ${names.join(' ')}.`;
  if (words.length !== names.length)
    refuseLine(`${command} takes ${names.length}, not ${words.length} values. ${form}`);
  return words.map((word) => {
    if (!/^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(word))
      refuseLine(`${quoted(word)} is not a number. ${form}`);
    checkNumber('', Number(word));
    return Number(word);
  });
}

function overrideOf(percent: number): number {
  if (percent < 0.1 || percent > 100) refuseLine(`SPEED is ${percent}. Give a percentage from 0.1 to 100.`);
  return percent / 100;
}

function plan(command: string, now: Geometry, physics: Physics, numbers: number[]): JointMotion {
  if (command === 'MOVEL') return moveLinear(now, physics, poseFrom(numbers));
  return moveJoints(
    now,
    physics,
    command === 'MOVEJ' ? numbers : inverse(physics, poseFrom(numbers), now.joints),
  );
}

function slowed(motion: JointMotion, override: number): JointMotion {
  const duration = motion.duration / override;
  return { duration, at: (time) => motion.at(time >= duration ? motion.duration : time * override) };
}
