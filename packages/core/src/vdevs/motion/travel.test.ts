import { expect, test } from 'vitest';
import { Stream } from '../../random/stream.js';
import type { Pose } from './motion.js';
import { compose, distance, ORIGIN, relativeTo } from './pose.js';
import { follow, move, rotate } from './travel.js';

const unit = { model: 'agv', pose: ORIGIN, joints: [], parent: '' };
const physics = { speed: 2, acceleration: 1, turnSpeed: 90, turnAcceleration: 180 };

test('a pose turns about fixed x, then y, then z', () => {
  const parent = { ...ORIGIN, x: 1, rx: 90, rz: 90 };
  expect(compose(parent, { ...ORIGIN, x: 1, y: 2, z: 3 })).toEqual({ ...parent, x: 4, y: 1, z: 2 });
});

test('relativeTo undoes compose, at the poles too', () => {
  const stream = new Stream().open(1, 0, 0);
  const within = (most: number): number => most * (2 * stream.uniform() - 1);
  const draw = (ry: number): Pose => ({
    x: within(9),
    y: within(9),
    z: within(9),
    rx: within(180),
    ry,
    rz: within(180),
  });
  const probe = { ...ORIGIN, x: 1, y: 2, z: 3 };
  for (let i = 0; i < 600; i++) {
    const [parent, local] = [draw(within(180)), draw([90, -90, within(180)][i % 3])];
    const back = relativeTo(parent, compose(parent, local));
    expect(distance(compose(back, probe), compose(local, probe))).toBeLessThan(1e-9);
  }
});

test('a move is a trapezoid, a triangle when short, and even with no acceleration', () => {
  expect(move(unit, physics, { x: 6, y: 8, z: 0 }).duration).toBeCloseTo(10 / 2 + 2 / 1, 12);
  expect(move(unit, physics, { x: 2, y: 0, z: 0 }).duration).toBeCloseTo(2 * Math.SQRT2, 12);
  expect(move(unit, { speed: 2 }, { x: 6, y: 8, z: 0 }).at(1).pose!.y).toBeCloseTo(1.6, 12);
  expect(move(unit, physics, ORIGIN).at(0)).toEqual({ pose: ORIGIN });
});

test.each([0.3, 4, 17])('a move of %f m keeps to its speed and acceleration, and ends exactly', (x) => {
  const motion = move(unit, physics, { x, y: 0, z: 0 });
  const step = 0.01;
  for (let time = -0.1; time < motion.duration + 0.1; time += step) {
    const [a, b, c] = [-step, 0, step].map((by) => motion.at(time + by).pose!.x);
    expect(Math.abs(c - b) / step).toBeLessThan(2 + 1e-6);
    expect(Math.abs(a - 2 * b + c) / step ** 2).toBeLessThan(1 + 1e-6);
  }
  expect(motion.at(motion.duration).pose!.x).toBe(x);
});

test('a rotation may pass a whole turn', () => {
  const motion = rotate(unit, physics, 'z', -450);
  expect(motion.duration).toBeCloseTo(5.5, 12);
  expect(motion.at(motion.duration).pose).toEqual({ ...ORIGIN, rz: -90 });
});

test('a path has one profile, and the front leads', () => {
  const corner = { x: 4, y: 0, z: 0 };
  const motion = follow(unit, physics, [corner, corner, { x: 4, y: 6, z: 0 }]);
  expect(motion.duration).toBeCloseTo(7, 12);
  expect(motion.at(2).pose).toEqual({ ...ORIGIN, x: 2, rz: 90 });
  expect(motion.at(7).pose).toEqual({ ...ORIGIN, x: 4, y: 6, rz: 180 });
  expect(follow(unit, physics, []).at(0).pose).toEqual(ORIGIN);
});

test('what is missing or meaningless is refused', () => {
  expect(() => move(unit, {}, ORIGIN)).toThrow('physics.speed');
  expect(() => move(unit, { speed: 1, acceleration: 0 }, ORIGIN)).toThrow('physics.acceleration');
  expect(() => rotate(unit, {}, 'z', 1)).toThrow('physics.turnSpeed');
  expect(() => follow(unit, physics, [{ x: NaN, y: 0, z: 0 }])).toThrow('points[0].x');
});
