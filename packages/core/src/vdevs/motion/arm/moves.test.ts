import { expect, test } from 'vitest';
import type { Geometry } from '../motion.js';
import { distance, ORIGIN, pointBetween } from '../pose.js';
import { forward } from './arm.js';
import { moveJoints } from './move-joints.js';
import { moveLinear } from './move-linear.js';
import { robotProgram } from './robot-program.js';

const armAt = (...joints: number[]): Geometry => ({ model: 'arm', pose: ORIGIN, joints, parent: '' });
const arm = armAt(0, 20, 10, 0, 60, 0);
const start = forward({}, arm.joints);
const physics = { speed: 0.25, acceleration: 1, turnSpeed: 90 };

test('joints move in step, at the pace of the slowest', () => {
  const limited = { jointSpeeds: [90, 10, 90, 90, 90, 90], turnAcceleration: 180 };
  const motion = moveJoints(armAt(), limited, [90, 40, 0, 0, 0, 0]);
  expect(motion.duration).toBeCloseTo(40 / 10 + 90 / 180 / 4, 12);
  expect(motion.at(motion.duration / 2).joints).toEqual([45, 20, 0, 0, 0, 0]);
  const limits = Array(6).fill([-30, 30]);
  expect(() => moveJoints(armAt(), { ...limited, limits }, [0, 40, 0, 0, 0, 0])).toThrow('A2 would be at 40');
});

test.each([90, 5])(
  'a linear move is straight and turns evenly, with joints of %i degrees a second',
  (turnSpeed) => {
    const end = { ...start, x: 0.8, z: start.z - 0.6, rz: 70 };
    const motion = moveLinear(arm, { ...physics, turnSpeed }, end);
    if (turnSpeed === 90) expect(motion.duration).toBeCloseTo(1 / 0.25 + 0.25 / 1, 9);
    const step = motion.duration / 300;
    for (let i = 0; i <= 300; i++) {
      const [now, next] = [i, i + 1].map((each) => motion.at(each * step).joints);
      const pose = forward({}, now);
      const share = distance(start, pose);
      expect(distance(pose, pointBetween(start, end, share))).toBeLessThan(1e-4);
      expect(pose.rz).toBeCloseTo(70 * share, 1);
      next.forEach((angle, j) => expect(Math.abs(angle - now[j]) / step).toBeLessThan(turnSpeed + 1e-6));
    }
    expect(distance(forward({}, motion.at(motion.duration).joints), end)).toBeLessThan(1e-9);
  },
);

test('a line may pass through a straight wrist, but not leave it sideways', () => {
  const home = forward({}, [0, 0, 0, 0, 0, 0]);
  expect(moveLinear(armAt(), physics, { ...home, z: 1.14 }).duration).toBeCloseTo(2.25, 9);
  const through = moveLinear(armAt(0, 0, -10, 0, 10, 0), physics, { ...home, z: 1.3 });
  expect(through.at(through.duration).joints[3]).toBeCloseTo(0, 6);
  expect(() => moveLinear(armAt(), physics, { ...home, x: 0.3 })).toThrow(/makes A[46] jump/);
});

test('a line that leaves the reach or the limits on its way is refused', () => {
  const folding = { ...physics, links: [0.7, 0, 1, 0, 0.5, 0] };
  const from = armAt(0, 70, 20, 0, 60, 0);
  const pose = forward(folding, from.joints);
  expect(() => moveLinear(from, folding, { ...pose, y: -pose.y })).toThrow("leaves the arm's reach");
  const limits = Array(6).fill([-180, 180]).with(1, [10, 90]);
  const ends = [-50, 50].map((a1) => [a1, 20, 10, 0, 60, 0]);
  expect(() => moveLinear(armAt(...ends[0]), { ...physics, limits }, forward({}, ends[1]))).toThrow(
    'A2 would be',
  );
});

test('a program takes the sum of its commands', () => {
  const pose = (z: number): string => Object.values({ ...start, z }).join(' ');
  const text = `# pick\nmovej 0, 20, 10, 0, 60, 0\nSPEED 50\nMOVEL ${pose(start.z - 0.5)} ; down\nWAIT 1.5\n`;
  expect(robotProgram(armAt(), physics, text).duration).toBeCloseTo(60 / 90 + 2 * 2.25 + 1.5, 9);
  const { joints } = robotProgram(armAt(), physics, `${text}MOVEP ${pose(start.z)}`).at(Infinity);
  joints.forEach((angle, j) => expect(angle).toBeCloseTo(arm.joints[j], 6));
});

test.each([
  ['JUMP 1', 'not a command'],
  ['MOVEJ 1 2', 'Write MOVEJ A1'],
  ['WAIT soon', 'not a number'],
  ['WAIT -1', 'negative'],
  ['SPEED 0', 'percentage'],
  ['MOVEL 500 0 300 0 0 0', 'out of reach'],
])('%s is refused by its line', (line, cause) => {
  expect(() => robotProgram(arm, physics, `\n${line}`)).toThrow(new RegExp(`line 2: .*${cause}`));
});
