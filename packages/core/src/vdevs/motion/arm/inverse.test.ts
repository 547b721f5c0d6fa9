import { Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { expect, test } from 'vitest';
import model from '../../../../../../scripts/models/arm.js';
import { Stream } from '../../../random/stream.js';
import type { Pose } from '../motion.js';
import { compose, distance, ORIGIN } from '../pose.js';
import { forward } from './arm.js';
import { inverse, isReachable } from './inverse.js';

const ZERO = [0, 0, 0, 0, 0, 0];
const limits = [170, 100, 150, 190, 120, 350].map((most) => [-most, most]);
const stream = new Stream().open(1, 0, 0);
const drawJoints = (): number[] => limits.map(([least, most]) => least + (most - least) * stream.uniform());
const PROBES = [ORIGIN, { ...ORIGIN, x: 1 }, { ...ORIGIN, y: 1 }];

function expectSamePose(a: Pose, b: Pose): void {
  for (const probe of PROBES) expect(distance(compose(a, probe), compose(b, probe))).toBeLessThan(1e-7);
}

test("forward puts the grip where the 3D model's own nodes do", () => {
  const turns = { x: Matrix.RotationX, y: Matrix.RotationY, z: Matrix.RotationZ };
  for (let i = 0; i < 100; i++) {
    const joints = drawJoints();
    let world = Matrix.Identity();
    for (let node = model.nodes[0]; node; node = node.children?.[0]) {
      world = Matrix.Translation(...node.at).multiply(world);
      const joint = model.bindings.joints.find((each) => each.node === node.name && each.motion === 'turn');
      if (!joint) continue;
      const degrees = joint.sign * joints[joint.signal[1] - 1] + joint.offset;
      world = turns[joint.axis]((degrees * Math.PI) / 180).multiply(world);
    }
    for (const probe of PROBES) {
      const { x, y, z } = Vector3.TransformCoordinates(new Vector3(probe.x, probe.z, -probe.y), world);
      expect(distance(compose(forward({}, joints), probe), { x, y: -z, z: y })).toBeLessThan(1e-5);
    }
  }
});

test.each([undefined, [0.4, -0.1, 0.5, 0, 0.6, 0]])('inverse undoes forward, with links %j', (links) => {
  const physics = { limits, links };
  for (let i = 0; i < 500; i++) {
    const [joints, near] = [drawJoints(), drawJoints()];
    const pose = forward(physics, joints);
    inverse(physics, pose, joints).forEach((angle, j) => expect(angle).toBeCloseTo(joints[j], 4));
    const other = inverse(physics, pose, near);
    expectSamePose(forward(physics, other), pose);
    expect(other.every((angle, j) => Math.abs(angle) <= limits[j][1])).toBe(true);
    const gap = (angles: number[]): number => Math.hypot(...angles.map((angle, j) => angle - near[j]));
    expect(gap(other)).toBeLessThan(gap(joints) + 1e-4);
  }
});

test.each([
  ['a straight wrist', [10, 20, 30, 40, 0, 50]],
  ['a folded wrist', [10, 20, 30, 40, 180, 50]],
  ['a straight elbow', [10, 20, (-Math.atan2(0.85, 0.12) * 180) / Math.PI, 40, 30, 50]],
  [
    'a wrist over the base',
    [
      33,
      0,
      (-Math.asin(0.18 / Math.hypot(0.85, 0.12)) - Math.atan2(0.85, 0.12)) * (180 / Math.PI),
      40,
      30,
      50,
    ],
  ],
])('%s stays where it is', (_, joints) => {
  const pose = forward({}, joints);
  inverse({}, pose, joints).forEach((angle, j) => expect(angle).toBeCloseTo(joints[j], 3));
  expectSamePose(forward({}, inverse({}, pose, ZERO)), pose);
});

test('with a straight wrist, A6 takes the turn that A4 may not', () => {
  const joints = inverse({ limits: limits.with(3, [-10, 10]) }, forward({}, [0, 0, 0, 0, 0, 100]), ZERO);
  [0, 0, 0, 10, 0, 90].forEach((angle, j) => expect(joints[j]).toBeCloseTo(angle, 6));
});

test('poses out of reach, or past the limits, are refused', () => {
  for (let i = 0; i < 200; i++) {
    const { rx, ry, rz } = forward({}, drawJoints());
    const far = compose({ ...ORIGIN, z: 0.72, rx, ry, rz }, { ...ORIGIN, x: 2.19 + stream.uniform() });
    expect(isReachable({}, far)).toBe(false);
    expect(() => inverse({}, far, ZERO)).toThrow('out of reach');
  }
  const aside = forward({}, [90, 0, 0, 0, 30, 0]);
  expect(isReachable({}, aside)).toBe(true);
  expect(() => inverse({ limits: limits.with(0, [-10, 10]) }, aside, ZERO)).toThrow('past its limits');
});
