/** What can be checked of a member only once its arguments and its unit are known. */
import { shown } from '../../model/wording.js';
import { Flaw, type Diagnostics, type Spot } from '../language/diagnostics.js';
import { atSpot } from '../language/laws.js';
import type { Activity, Code } from '../language/program.js';
import { fit, nameOf, type Value } from '../language/types.js';
import { NO_UNIT } from '../language/unit-terms.js';
import type { Geometry, Pose } from '../motion/motion.js';
import { ORIGIN } from '../motion/pose.js';
import type { Block, Group } from './block.js';
import { Body } from './body.js';
import type { World } from './world.js';

export function wholeNumber(value: number, at: Spot, what: string, least = -Infinity): number {
  if (Number.isSafeInteger(value) && value >= least) return value;
  throw new Flaw(
    at,
    `${what} takes a whole number${least > -Infinity ? ` from ${least}` : ''}, but this is ${value}.`,
  );
}

export function makeBody(group: Group): Body {
  const valuesOf = (codes: ReadonlyMap<string, Code> = new Map()): Record<string, Value> =>
    Object.fromEntries(Array.from(codes, ([key, code]) => [key, code(group)]));
  const {
    model = '',
    pose,
    joints = [],
    parent = '',
    ...place
  } = valuesOf(group.model.geometry) as Partial<Geometry & Pose>;
  const { x, y, z, rx, ry, rz } = { ...ORIGIN, ...pose, ...place };
  return new Body(
    group,
    { model, pose: { x, y, z, rx, ry, rz }, joints, parent },
    valuesOf(group.model.physics) as Body['physics'],
  );
}

/** Turns the name of each parent into its path. */
export function placeBodies(world: World, diagnostics: Diagnostics): void {
  const fixed = [...world.bodies.values()].filter(({ geometry }) => geometry.parent);
  const forEach = (work: (body: Body) => void): void =>
    fixed.forEach((body) => diagnostics.attempt(() => atSpot(body.owner.model.at, () => work(body))));
  forEach(
    (body) => (body.geometry = { ...body.geometry, parent: world.resolve(body.geometry.parent, body.owner) }),
  );
  forEach((body) => world.requireNoLoop(body, body.geometry.parent));
}

/** `at` is where the block is declared as a member. */
export function checkFit({ model, body, slots }: Block, at: Spot): void {
  const { needs } = model;
  if (needs.body && !body) throw new Flaw(at, `${model.at.text} ${NO_UNIT}`);
  for (const key of needs.physics)
    if (!Object.hasOwn(body!.physics, key))
      throw new Flaw(at, `${model.at.text} reads physics.${key}. Add that to the physics of its unit.`);
  for (const { slot, types } of needs.calls) {
    const activity = slots[slot] as Activity | undefined;
    if (typeof activity !== 'object' || !('routine' in activity) || activity.isChecked) continue;
    const { parameters, at: name } = activity.routine;
    // It may ignore what it does not need.
    if (parameters.every(({ type }, p) => p < types.length && fit(types[p], type) !== 'no')) continue;
    const [given, wanted] = [types, parameters.map(({ type }) => type)].map((all) =>
      all.map((type) => nameOf(type)).join(', '),
    );
    throw new Flaw(
      at,
      `${model.at.text} calls ${shown(name.text)} with (${given}), but it takes (${wanted}).`,
    );
  }
}
