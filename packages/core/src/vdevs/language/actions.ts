/** What a state does when its duration ends. Its statements run in order, and nothing else runs between them. */
import { shown } from '../../model/wording.js';
import type { Block } from '../runtime/block.js';
import { Flaw, unknown } from './diagnostics.js';
import { compile } from './expressions.js';
import { portsWhere } from './models.js';
import type { Atomic } from './program.js';
import type { Scope } from './scope.js';
import type { ActionSyntax } from './syntax.js';
import { BOOLEAN, nameOf, NUMBERS, POSE } from './types.js';
import { bodyOf, requireUnit } from './unit-terms.js';

type Act = (block: Block) => void;
type ActionOf<Kind> = Extract<ActionSyntax, { kind: Kind }>;

const MOVABLE = new Map([
  ['pose', POSE],
  ['joints', NUMBERS],
]);

/** Undefined with none. */
export function compileActions(
  actions: readonly ActionSyntax[],
  model: Atomic,
  scope: Scope,
): Act | undefined {
  const compileOne = (action: ActionSyntax): Act => {
    if (action.kind === 'emit') return emission(action, model, scope);
    return action.kind === 'if' ? choice(action, model, scope) : assignment(action, model, scope);
  };
  const acts = actions.flatMap((action) => scope.module.attempt(() => compileOne(action)) ?? []);
  const [first, second, third] = acts;
  if (acts.length <= 1) return first;
  // Each call here sees few kinds of action, so it can be inlined.
  if (acts.length === 2) return (block) => void (first(block), second(block));
  if (acts.length === 3) return (block) => void (first(block), second(block), third(block));
  return (block) => {
    for (let i = 0; i < acts.length; i++) acts[i](block);
  };
}

function choice({ condition, yes, no }: ActionOf<'if'>, model: Atomic, scope: Scope): Act {
  const { code } = compile(condition, scope, BOOLEAN);
  const [first, second] = [yes, no].map((actions) => compileActions(actions, model, scope));
  return (block) => (code(block) ? first : second)?.(block);
}

function assignment(
  { target, value }: ActionOf<'assign'>,
  { variables, at: name }: Atomic,
  scope: Scope,
): Act {
  const { at } = target;
  if (target.kind === 'field' && target.of.at.text === 'geometry' && !scope.find('geometry')) {
    if (!MOVABLE.has(at.text))
      throw unknown(at, 'a part of the geometry that a block can set', MOVABLE.keys());
    requireUnit(target.of.at, scope);
    const { code } = compile(value, scope, MOVABLE.get(at.text));
    return (block) => block.engine.move(bodyOf(block, target.of.at), { [at.text]: code(block) });
  }
  if (target.kind !== 'name') throw new Flaw(at, 'a variable is set whole. Give it a new record or list.');
  const variable = variables.get(at.text);
  if (!variable && scope.find(at.text))
    throw new Flaw(at, `${shown(at.text)} cannot be set. Declare a variable with "var".`);
  if (!variable) throw unknown(at, `a variable of ${name.text}`, variables.keys());
  const { slot, type } = variable;
  const { code } = compile(value, scope, type);
  return (block) => void (block.slots[slot] = code(block));
}

function emission({ at, args }: ActionOf<'emit'>, model: Atomic, scope: Scope): Act {
  const port = model.ports.get(at.text);
  if (port?.direction !== 'out')
    throw unknown(
      at,
      `an output of ${model.at.text}`,
      portsWhere(model, ({ direction }) => direction === 'out').keys(),
    );
  const data = port.type ? [port] : port.paired;
  if (args.length !== data.length) {
    const form = data.length > 0 ? `(${data.map(({ type }) => nameOf(type!)).join(', ')})` : '';
    throw new Flaw(
      at,
      `${shown(at.text)} carries ${data.length || 'no'} ${data.length === 1 ? 'value' : 'values'}. Write "emit ${at.text}${form}".`,
    );
  }
  const { index } = port;
  const codes = data.map(({ type }, d) => compile(args[d], scope, type).code);
  const places = data.map((one) => one.index);
  if (data.length === 0) return (block) => block.post.signal(block.firstPort + index);
  return (block) => {
    const { post, firstPort } = block;
    for (let d = 0; d < codes.length; d++) post.send(block, firstPort + places[d], codes[d](block));
    if (data[0] !== port) post.signal(firstPort + index);
  };
}
