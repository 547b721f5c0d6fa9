/** The rule of a coupled model, which may read the variables and geometry of its members, as in `cell[1].store.count`. */
import { Flaw, unknown } from './diagnostics.js';
import { compileAs } from './expressions.js';
import type { Coupled, Model, Reading, Rule } from './program.js';
import type { Scope, Term } from './scope.js';
import type { Expression, MemberName, Setting } from './syntax.js';
import { BOOLEAN } from './types.js';
import { GEOMETRY } from './unit-terms.js';
import { memberCode, modelOf } from './wires.js';

export function compileRule({ name, value }: Setting, model: Coupled, outer: Scope): Rule {
  const scope = outer.inner('rule');
  const reads: Reading[] = [];
  scope.readMember = (expression): Term | undefined => {
    const { at } = expression;
    if (expression.kind === 'name' && model.members.has(at.text) && !scope.find(at.text))
      throw new Flaw(at, 'this is a member. Name one of its variables, after a ".".');
    const member = expression.kind === 'field' ? memberAt(expression.of, model) : undefined;
    if (!member) return undefined;
    const { model: owner, path } = member;
    const variable = owner.kind === 'atomic' ? owner.variables.get(at.text) : undefined;
    const hasGeometry = owner.kind === 'coupled' && owner.geometry !== undefined;
    if (!variable && !(hasGeometry && at.text === 'geometry')) {
      const known = owner.kind === 'atomic' ? owner.variables.keys() : owner.members.keys();
      throw unknown(at, `a variable of ${owner.at.text}`, known);
    }
    const to = scope.newSlot();
    reads.push({ path: path.map((step) => memberCode(step, outer)), from: variable?.slot, to });
    return { type: variable?.type ?? GEOMETRY, code: (frame) => frame.slots[to] };
  };
  return { at: name, holds: compileAs(value, scope, BOOLEAN), reads };
}

/** The member that an expression names, if it does. */
function memberAt(expression: Expression, root: Coupled): { model: Model; path: MemberName[] } | undefined {
  const [named, index] =
    expression.kind === 'index' ? [expression.of, expression.index] : [expression, undefined];
  const outer =
    named.kind === 'name'
      ? { model: root, path: [] }
      : named.kind === 'field'
        ? memberAt(named.of, root)
        : undefined;
  if (outer?.model.kind !== 'coupled' || !outer.model.members.has(named.at.text)) return undefined;
  const step = { name: named.at, index };
  return { model: modelOf(step, outer.model), path: [...outer.path, step] };
}
