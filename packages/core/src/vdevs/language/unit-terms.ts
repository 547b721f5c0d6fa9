/** What a block reads of the world around it: its unit's geometry and physics, and the clock. */
import type { Block } from '../runtime/block.js';
import type { Body } from '../runtime/body.js';
import { Flaw, type Spot } from './diagnostics.js';
import type { Frame } from './program.js';
import type { Scope, Term } from './scope.js';
import type { Expression } from './syntax.js';
import { ANY, listOf, NUMBER, NUMBERS, POSE, recordOf, TEXT, TIME, type Type, type Value } from './types.js';

export const GEOMETRY = recordOf({ model: TEXT, pose: POSE, joints: NUMBERS, parent: TEXT }, 'geometry');
export const PHYSICS = new Map<string, Type>([
  ...['speed', 'acceleration', 'turnSpeed', 'turnAcceleration'].map((key) => [key, NUMBER] as const),
  ['jointSpeeds', NUMBERS],
  ['links', NUMBERS],
  ['limits', listOf(NUMBERS)],
]);

export function unitTerm(expression: Expression, scope: Scope): Term | undefined {
  const { at } = expression;
  const isBuiltIn = (name: Expression, word: string): boolean =>
    name.kind === 'name' && name.at.text === word && !scope.find(word);
  if (isBuiltIn(expression, 'now')) {
    requireWork(at, scope);
    return { type: TIME, code: (frame) => (frame as Block).engine.time };
  }
  if (isBuiltIn(expression, 'geometry')) {
    requireUnit(at, scope);
    return { type: GEOMETRY, code: (frame) => bodyOf(frame, at).geometry as unknown as Value };
  }
  if (isBuiltIn(expression, 'physics')) throw new Flaw(at, 'name one of its keys, as in "physics.speed".');
  if (expression.kind !== 'field' || !isBuiltIn(expression.of, 'physics')) return undefined;
  requireUnit(at, scope);
  scope.needs.physics.add(at.text);
  const code = (frame: Frame): Value => {
    const { physics, path } = bodyOf(frame, at);
    if (Object.hasOwn(physics, at.text)) return physics[at.text];
    throw new Flaw(at, `the physics of "${path}" has no "${at.text}". Add it.`);
  };
  return { type: PHYSICS.get(at.text) ?? ANY, code };
}

export function requireWork(at: Spot, { setting }: Scope): void {
  if (setting === 'work') return;
  const mend =
    setting === 'guard'
      ? 'A guard is pure. Put it in a variable in the state before.'
      : 'Use it inside a state.';
  throw new Flaw(at, `"${at.text}" changes by itself, so it cannot stand here. ${mend}`);
}

export function requireUnit(at: Spot, { setting, needs }: Scope): void {
  if (setting === 'declaration')
    throw new Flaw(at, `"${at.text}" needs a unit, so it can stand only in a block or a rule.`);
  needs.body ??= at;
}

export const NO_UNIT = 'needs a unit. Put the block in a "coupled unit" that has a geometry.';

export function bodyOf({ body }: Frame, at: Spot): Body {
  if (body) return body;
  throw new Flaw(at, `"${at.text}" ${NO_UNIT}`);
}
