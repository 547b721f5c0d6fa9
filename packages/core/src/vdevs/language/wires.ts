import { shown } from '../../model/wording.js';
import { Flaw, unknown, type Spot } from './diagnostics.js';
import { compileAs, mendFor } from './expressions.js';
import { portsWhere } from './models.js';
import type { Coupled, End, MemberCode, Model, Part, Port } from './program.js';
import type { Scope } from './scope.js';
import type { EndSyntax, MemberName, PartSyntax } from './syntax.js';
import { fit, nameOf, NUMBER } from './types.js';

export function memberCode({ name, index }: MemberName, scope: Scope): MemberCode {
  return { at: name, index: index && compileAs(index, scope, NUMBER) };
}

/** The model of a member that is named with an index if, and only if, it is one of an array. */
export function modelOf({ name, index }: MemberName, { members, at }: Coupled): Model {
  const member = members.get(name.text);
  if (!member) throw unknown(name, `a member of ${at.text}`, members.keys());
  if (member.isArray === (index !== undefined)) return member.model;
  throw new Flaw(
    name,
    member.isArray
      ? `${shown(name.text)} is an array. Name one of it, as in ${name.text}[1].`
      : `${shown(name.text)} is not an array. Remove the index.`,
  );
}

/** One wire; or for `=>`, that of an event and those of its data. */
export function compileWire(
  syntax: Extract<PartSyntax, { kind: 'wire' }>,
  model: Coupled,
  scope: Scope,
): Part[] {
  const { at, withData } = syntax;
  const [from, to] = [syntax.from, syntax.to].map(
    (end, e) => end && scope.module.attempt(() => endOf(end, e === 0, model, scope)),
  );
  if (!to || (syntax.from && !from)) return [];
  if (syntax.primed && to.port.type) throw new Flaw(syntax.primed.at, 'only an event input can be primed.');
  const wire: Part = {
    kind: 'wire',
    from,
    to,
    primed: syntax.primed && compileAs(syntax.primed, scope, NUMBER),
  };
  if (!from) return [wire];
  requireFit(from.port, to.port, at);
  if (!withData) return [wire];
  const [sent, taken] = [from.port.paired, to.port.paired];
  if (taken.length > 0 && sent.length !== taken.length)
    throw new Flaw(
      at,
      `${shown(from.port.at.text)} carries ${sent.length} values, and ${shown(to.port.at.text)} takes ${taken.length}. Wire each with "->".`,
    );
  const data = taken.map((port, d): Part => {
    requireFit(sent[d], port, at);
    return { kind: 'wire', from: { ...from, port: sent[d] }, to: { ...to, port }, primed: undefined };
  });
  return [wire, ...data];
}

/** A wire starts at a member's output or the model's own input, and ends at the reverse. */
function endOf({ member, port: name }: EndSyntax, isStart: boolean, model: Coupled, scope: Scope): End {
  const owner = member ? modelOf(member, model) : model;
  const direction = isStart === (member !== undefined) ? 'out' : 'in';
  const port = owner.ports.get(name.text);
  if (port?.direction === direction) return { member: member && memberCode(member, scope), port };
  if (!member && model.members.has(name.text))
    throw new Flaw(name, `${shown(name.text)} is a member. Name one of its ports, after a ".".`);
  const kind = `an ${direction}put of ${owner.at.text}`;
  if (port)
    throw new Flaw(
      name,
      `${shown(name.text)} is not ${kind}, so a wire cannot ${isStart ? 'start' : 'end'} there. Turn the wire round, or use another port.`,
    );
  throw unknown(name, kind, portsWhere(owner, (one) => one.direction === direction).keys());
}

function requireFit(from: Port, to: Port, at: Spot): void {
  const what = ({ at, type }: Port): string =>
    `${shown(at.text)} ${type ? `carries ${nameOf(type)}` : 'is an event'}`;
  if (!from.type !== !to.type)
    throw new Flaw(at, `${what(from)}, but ${what(to)}. Wire events to events, and data to data.`);
  if (from.type && fit(from.type, to.type!) === 'no')
    throw new Flaw(at, `${what(from)}, but ${what(to)}.${mendFor(from.type, to.type!)}`);
}
