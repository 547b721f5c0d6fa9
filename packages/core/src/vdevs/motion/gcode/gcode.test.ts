import { expect, test } from 'vitest';
import type { JointMotion, Physics } from '../motion.js';
import { ORIGIN } from '../pose.js';
import { gcode } from './gcode.js';

const mill = { model: 'machining-centre', pose: ORIGIN, joints: [0, 0, 0], parent: '' };
const run = (text: string, physics: Physics = { speed: 0.1 }): JointMotion => gcode(mill, physics, text);
const { PI, hypot } = Math;

test.each([
  ['', 0],
  ['G0 X300 Y400', 5],
  ['G1 X30 Y40 F600\nZ10', 6],
  ['G1 X100 F60000', 1],
  ['G20 G91 G1 X1 F60\nX1', 2],
  ['G2 I10 F60', 20 * PI],
  ['G3 X10 Y10 R10 F60', 5 * PI],
  ['G3 X10 Y10 R-10 F60', 15 * PI],
  ['G2 X10 Y10 J10 F60', 15 * PI],
  ['G2 Z-9 I10 P3 F60', hypot(60 * PI, 9)],
  ['G4 P2\nG4 P500\nG4 P100.\nG04 X1.5\nG20 G4 U3', 107],
  ['G0 X100 Z100\nG91 G28 Z0\nG53 X0', Math.SQRT2 + 2],
  ['%\nG0 X100\n%\nnotes', 1],
])('%j takes %f s', (text, seconds) => {
  expect(run(text).duration).toBeCloseTo(seconds, 9);
});

test('each block starts and ends at rest', () => {
  const { duration } = run('G0 X100\nX101', { speed: 0.1, acceleration: 1 });
  expect(duration).toBeCloseTo(1 + 0.1 + 2 * Math.sqrt(0.001), 12);
});

test.each([
  ['G17 G2 X20 I10', [10, 10, 0]],
  ['G18 G2 X20 I10', [10, 0, -10]],
  ['G19 G2 Y20 R10', [0, 10, 10]],
  ['G17 G3 X20 Z4 R10', [10, -10, 2]],
])('%s turns as seen from the positive end of its axis', (text, middle) => {
  const motion = run(`${text} F60`);
  motion.at(motion.duration / 2).joints.forEach((value, i) => expect(value).toBeCloseTo(middle[i], 9));
});

test('a program is read as a shop writes it, and its tool never jumps', () => {
  const lines = [
    '\uFEFF%',
    'O1001 (BRACKET; OP 1)',
    'N10 G17 G21 G40 G49 G80 G90 G94',
    'n20t1m6',
    'G54 S8000 M3 M8',
  ];
  lines.push('G00 G43 H1 Z10. ; clear (up', '/N50g1x10.y-.0f600', 'G02X30.I10.', 'M01', 'M30', 'G81', '%');
  const motion = run(lines.join('\r\n'));
  expect(motion.duration).toBeCloseTo(0.1 + 1 + PI, 9);
  expect(motion.at(motion.duration).joints).toEqual([30, 0, 10]);
  for (let time = 0; time < 5; time += 0.01) {
    const [now, next] = [time, time + 0.01].map((each) => motion.at(each).joints);
    expect(hypot(...next.map((value, i) => value - now[i]))).toBeLessThan(time < 0.1 ? 1.0001 : 0.1001);
  }
});

test.each([
  ['G83 Z-5 Q1 R1', 'G83 is not supported'],
  ['G41 D1', 'G41'],
  ['G95', 'G95'],
  ['M98 P100', 'M98'],
  ['M00', 'M0'],
  ['G55', 'one work offset'],
  ['G0 A90', 'word A'],
  ['G0 X#1', 'Variables'],
  ['G0 X1 X2', 'twice'],
  ['G0 G1 X1', 'conflict'],
  ['X1', 'Add G0'],
  ['G1 X1', 'no feed'],
  ['G2 X30 R10 F1', 'cannot span'],
  ['G2 X30 I10 F1', 'from its centre'],
  ['G2 X30 F1', 'one centre'],
  ['G4', 'one time'],
  ['(open', 'not closed'],
  ['G0 X51', 'X would be at 51'],
  ['G2 I30 F1', 'X would be at 60'],
])('%s is refused by its line', (line, cause) => {
  const physics = { speed: 1, limits: Array(3).fill([-50, 50]) };
  expect(() => run(`G54\n${line}`, physics)).toThrow(new RegExp(`line 2: .*${cause}`));
});
