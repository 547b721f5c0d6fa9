/** Checks an expression, and turns it into a closure. What is constant is worked out at once. */
import { count, shown } from '../../model/wording.js';
import { VDEVS_LIMITS } from '../limits.js';
import { callOf, namedActivity } from './calls.js';
import { Flaw, unknown, type Spot } from './diagnostics.js';
import { binary, unary } from './operators.js';
import type { Code, Frame } from './program.js';
import { constant, duplicate, type Scope, type Term } from './scope.js';
import type { Expression, ExpressionOf } from './syntax.js';
import {
  ACTIVITY,
  ANY,
  BOOLEAN,
  BUILT_IN_TYPES,
  conforms,
  fit,
  isRecord,
  listOf,
  nameOf,
  NUMBER,
  type Type,
  type Value,
} from './types.js';
import { unitTerm } from './unit-terms.js';

/** Stands for an expression with an error. It fits anywhere, so that one error causes no more. */
export const BROKEN: Term = { type: ANY, code: () => null };
const NO_FRAME: Frame = { slots: [], body: undefined };

/** A whole expression, of the wanted type if there is one. Its errors are reported, not thrown. */
export function compile(expression: Expression, scope: Scope, wanted?: Type): Term {
  scope.operations = 0;
  const term = part(expression, scope, wanted);
  if (scope.operations <= VDEVS_LIMITS.operations) return term;
  scope.module.report(tooLarge(expression.at));
  return BROKEN;
}

export function compileAs<Result>(expression: Expression, scope: Scope, wanted: Type): Code<Result> {
  return compile(expression, scope, wanted).code as Code<Result>;
}

/** The same for a part of one. */
export function part(expression: Expression, scope: Scope, wanted?: Type): Term {
  scope.operations++;
  const checked = (): Term => {
    const term = scope.readMember?.(expression) ?? termOf(expression, scope, wanted);
    scope.operations += term.operations ?? 0;
    if (scope.operations > VDEVS_LIMITS.operations && term.operations) throw tooLarge(expression.at);
    return wanted ? convert(term, wanted, expression.at) : term;
  };
  return scope.module.attempt(checked) ?? BROKEN;
}

export function tooLarge(at: Spot): Flaw {
  return new Flaw(at, `this takes more than the limit of ${count(VDEVS_LIMITS.operations)} operations.`);
}

export function convert(term: Term, wanted: Type, at: Spot): Term {
  const { type, code } = term;
  const isTimely = wanted.kind === 'time' || wanted === ACTIVITY;
  if (isTimely && type === NUMBER && term.isConstant && code(NO_FRAME) === 0) return constant(wanted, 0);
  const verdict = fit(type, wanted);
  if (verdict === 'yes' || term === BROKEN) return term;
  if (verdict === 'no')
    throw new Flaw(at, `expected ${nameOf(wanted)}, but this is ${nameOf(type)}.${mendFor(type, wanted)}`);
  const checked: Code = (frame) => {
    const value = code(frame);
    if (conforms(value, wanted)) return value;
    throw new Flaw(at, `expected ${nameOf(wanted)}, but found ${shown(value)}.`);
  };
  return derived(wanted, checked, [term]);
}

export function mendFor(given: Type, wanted: Type): string {
  if (given.kind === 'number' && (wanted.kind === 'time' || wanted === ACTIVITY))
    return ' Give it a unit, as in "20 s" or "x * 1 s".';
  if (given.kind === 'time' && wanted.kind === 'number') return ' Divide it by a unit, as in "t / 1 s".';
  if (given === ACTIVITY) return ' Put it after "do", or draw a time from it with sample().';
  if (given.kind !== 'record' || wanted.kind !== 'record') return '';
  const [name, type] = [...wanted.fields].find(
    ([name, type]) => fit(given.fields.get(name) ?? ACTIVITY, type) === 'no',
  )!;
  return ` It needs the field "${name}: ${nameOf(type)}".`;
}

/** A term that depends on these alone. */
export function derived(type: Type, code: Code, from: readonly Term[]): Term {
  return from.every(({ isConstant }) => isConstant) ? constant(type, code(NO_FRAME)) : { type, code };
}

function termOf(expression: Expression, scope: Scope, wanted: Type | undefined): Term {
  const { at } = expression;
  switch (expression.kind) {
    case 'literal':
      return constant(BUILT_IN_TYPES.get(expression.type)!, expression.value);
    case 'name':
      return (
        scope.find(at.text) ??
        scope.module.constant(at) ??
        unitTerm(expression, scope) ??
        namedActivity(at, scope)
      );
    case 'field':
      return unitTerm(expression, scope) ?? field(at, part(expression.of, scope));
    case 'index':
      return item(at, part(expression.of, scope, listOf(ANY)), part(expression.index, scope, NUMBER));
    case 'call':
      return callOf(expression, scope);
    case 'unary':
      return unary(expression, scope);
    case 'binary':
      return binary(expression, scope);
    case 'choice':
      return choice(expression, scope, wanted);
    case 'list':
      return list(expression, scope, wanted?.kind === 'list' ? wanted.item : ANY);
    case 'record':
      return record(expression, scope, wanted);
  }
}

function field(at: Spot, of: Term): Term {
  const [{ type, code }, name] = [of, at.text];
  if (of === BROKEN) return of;
  if (type.kind === 'record') {
    if (!type.fields.has(name)) throw unknown(at, `a field of ${nameOf(type)}`, type.fields.keys());
    return derived(type.fields.get(name)!, (frame) => (code(frame) as Record<string, Value>)[name], [of]);
  }
  if (type.kind !== 'any') throw new Flaw(at, `a value of type ${nameOf(type)} has no fields.`);
  const checked: Code = (frame) => {
    const value = code(frame);
    if (isRecord(value) && Object.hasOwn(value, name)) return value[name];
    throw new Flaw(at, `${shown(value)} has no field ${shown(name)}.`);
  };
  return derived(ANY, checked, [of]);
}

function item(at: Spot, of: Term, index: Term): Term {
  const checked: Code = (frame) => {
    const [items, place] = [of.code(frame) as Value[], index.code(frame) as number];
    if (items[place] !== undefined) return items[place];
    throw new Flaw(at, `a list of ${items.length} has no item ${place}. They count from 0.`);
  };
  return derived(of.type.kind === 'list' ? of.type.item : ANY, checked, [of, index]);
}

/** The type that all of them fit. */
function common(terms: readonly Term[], at: Spot): Type {
  const types = [...new Set(terms.map(({ type }) => type))];
  const widest = types.reduce((wide, type) => (fit(type, wide) === 'yes' ? wide : type), types[0] ?? ANY);
  const odd = types.find((type) => fit(type, widest) === 'no');
  if (odd)
    throw new Flaw(
      at,
      `these are not of one type: ${nameOf(odd)} and ${nameOf(widest)}.${mendFor(odd, widest)}`,
    );
  return types.every((type) => fit(type, widest) === 'yes') ? widest : ANY;
}

function choice(
  { at, condition, yes, no }: ExpressionOf<'choice'>,
  scope: Scope,
  wanted: Type | undefined,
): Term {
  const terms = [part(condition, scope, BOOLEAN), part(yes, scope, wanted), part(no, scope, wanted)];
  const [test, first, second] = terms.map(({ code }) => code);
  return derived(common(terms.slice(1), at), (frame) => (test(frame) ? first(frame) : second(frame)), terms);
}

function list({ at, items }: ExpressionOf<'list'>, scope: Scope, wanted: Type): Term {
  const terms = items.map((one) => part(one, scope, wanted));
  const type = wanted.kind === 'any' ? common(terms, at) : wanted;
  return derived(listOf(type), (frame) => terms.map(({ code }) => code(frame)), terms);
}

function record({ fields }: ExpressionOf<'record'>, scope: Scope, wanted: Type | undefined): Term {
  const terms = new Map<string, Term>();
  for (const { name, value } of fields) {
    if (terms.has(name.text)) throw duplicate(name);
    terms.set(
      name.text,
      part(value, scope, (wanted?.kind === 'record' && wanted.fields.get(name.text)) || ANY),
    );
  }
  const [names, codes] = [[...terms.keys()], Array.from(terms.values(), ({ code }) => code)];
  const code: Code = (frame) => {
    const made: Record<string, Value> = {};
    for (let i = 0; i < names.length; i++) made[names[i]] = codes[i](frame);
    return made;
  };
  const type: Type = {
    kind: 'record',
    fields: new Map(Array.from(terms, ([name, term]) => [name, term.type])),
  };
  return derived(type, code, [...terms.values()]);
}
