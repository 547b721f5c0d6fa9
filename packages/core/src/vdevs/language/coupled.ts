import { shown } from '../../model/wording.js';
import { matchArguments } from './calls.js';
import { Flaw, unknown } from './diagnostics.js';
import { compile, compileAs } from './expressions.js';
import { compileRule } from './member-rules.js';
import type { Code, Coupled, Part } from './program.js';
import { duplicate, type Scope } from './scope.js';
import { LAYERS, type CoupledSyntax, type PartSyntax, type Setting } from './syntax.js';
import { ANY, BOOLEAN, NUMBER, NUMBERS, POSE, TEXT, type Type } from './types.js';
import { PHYSICS } from './unit-terms.js';
import { compileWire, memberCode } from './wires.js';

const GEOMETRY_KEYS = new Map<string, Type>([
  ['model', TEXT],
  ['pose', POSE],
  ...['x', 'y', 'z', 'rx', 'ry', 'rz'].map((key) => [key, NUMBER] as const),
  ['joints', NUMBERS],
  ['parent', TEXT],
]);

export function compileCoupled(syntax: CoupledSyntax, model: Coupled, scope: Scope): void {
  const { geometry, physics, parts, rules } = syntax;
  model.geometry = geometry && settingsOf(geometry, GEOMETRY_KEYS, undefined, scope);
  model.physics = physics && settingsOf(physics, PHYSICS, ANY, scope);
  declareMembers(parts, model, scope, new Set());
  model.parts = compileParts(parts, model, scope);
  scope.module.check.rules.push(() =>
    model.rules.push(...rules.map((rule) => compileRule(rule, model, scope))),
  );
}

/** `other` is the type of a key that is not known, if there may be such. */
function settingsOf(
  settings: readonly Setting[],
  keys: ReadonlyMap<string, Type>,
  other: Type | undefined,
  scope: Scope,
): Map<string, Code> {
  const codes = new Map<string, Code>();
  for (const { name, value } of settings) {
    const type = keys.get(name.text) ?? other;
    if (!type) scope.module.report(unknown(name, 'a part of a geometry', keys.keys()));
    if (codes.has(name.text)) scope.module.report(duplicate(name));
    codes.set(name.text, compile(value, scope, type).code);
  }
  return codes;
}

/** A wire may come before the members that it joins. `plain` has the names that are taken in this list of parts. */
function declareMembers(
  parts: readonly PartSyntax[],
  model: Coupled,
  scope: Scope,
  plain: Set<string>,
): void {
  for (const part of parts) {
    if (part.kind === 'for') declareMembers(part.parts, model, scope, plain);
    if (part.kind === 'if')
      for (const branch of [part.yes, part.no]) declareMembers(branch, model, scope, new Set());
    if (part.kind !== 'member') continue;
    const { name, index } = part.member;
    const declare = (): true => {
      const [inner, earlier, isArray] = [
        scope.module.model(part.model),
        model.members.get(name.text),
        index !== undefined,
      ];
      if (!isArray && plain.has(name.text)) throw duplicate(name);
      if (earlier && (earlier.model !== inner || earlier.isArray !== isArray))
        throw new Flaw(
          name,
          `${shown(name.text)} is declared as something else already. Give this one another name.`,
        );
      plain.add(name.text);
      model.members.set(name.text, { model: inner, isArray });
      if (inner.kind === 'coupled' && LAYERS.indexOf(inner.layer) > LAYERS.indexOf(model.layer))
        throw new Flaw(
          part.model,
          `a ${model.layer} cannot hold the ${inner.layer} ${shown(inner.at.text)}. Make ${shown(model.at.text)} a ${inner.layer}.`,
        );
      return true;
    };
    if (!scope.module.attempt(declare) && !model.members.has(name.text)) scope.module.doubt(name.text);
  }
}

function compileParts(parts: readonly PartSyntax[], model: Coupled, scope: Scope): Part[] {
  return parts.flatMap((part) => scope.module.attempt(() => compilePart(part, model, scope)) ?? []);
}

function compilePart(part: PartSyntax, model: Coupled, scope: Scope): Part | Part[] {
  switch (part.kind) {
    case 'member': {
      const inner = scope.module.model(part.model);
      scope.operations = 0;
      const args = matchArguments(part.model, inner.parameters, part.args, scope).map((term) => term?.code);
      return { kind: 'member', member: memberCode(part.member, scope), model: inner, args };
    }
    case 'wire':
      return compileWire(part, model, scope);
    case 'for': {
      const [from, to] = [part.from, part.to].map((end) => compileAs<number>(end, scope, NUMBER));
      const inner = scope.inner('declaration');
      const slot = inner.declare(part.name, NUMBER);
      return { kind: 'for', at: part.name, slot, from, to, parts: compileParts(part.parts, model, inner) };
    }
    case 'if': {
      const [yes, no] = [part.yes, part.no].map((parts) => compileParts(parts, model, scope));
      return { kind: 'if', condition: compileAs(part.condition, scope, BOOLEAN), yes, no };
    }
  }
}
