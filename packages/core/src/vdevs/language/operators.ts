import { count } from '../../model/wording.js';
import { VDEVS_LIMITS } from '../limits.js';
import { Flaw, type Spot } from './diagnostics.js';
import { BROKEN, convert, derived, part } from './expressions.js';
import type { Code } from './program.js';
import type { Scope, Term } from './scope.js';
import type { ExpressionOf } from './syntax.js';
import { ANY, areEqual, BOOLEAN, fit, nameOf, NUMBER, TEXT, TIME, type Type } from './types.js';

type Join = (left: Code<number>, right: Code<number>, at: Spot) => Code;

/** Each has a closure of its own, so that the engine can specialise it. */
const NUMERIC: Record<string, Join> = {
  '+': (left, right) => (frame) => left(frame) + right(frame),
  '-': (left, right) => (frame) => left(frame) - right(frame),
  '*': (left, right, at) => (frame) => finite(left(frame) * right(frame), at),
  '/': (left, right, at) => (frame) => finite(left(frame) / right(frame), at),
  '%': (left, right, at) => (frame) => finite(left(frame) % right(frame), at),
  '<': (left, right) => (frame) => left(frame) < right(frame),
  '<=': (left, right) => (frame) => left(frame) <= right(frame),
  '>': (left, right) => (frame) => left(frame) > right(frame),
  '>=': (left, right) => (frame) => left(frame) >= right(frame),
};

/** The type of a product or a quotient, by those of its operands. */
const SCALED: Record<string, Type | undefined> = {
  'number * number': NUMBER,
  'number * time': TIME,
  'time * number': TIME,
  'number / number': NUMBER,
  'time / number': TIME,
  'time / time': NUMBER,
};

export function finite(result: number, at: Spot): number {
  if (Number.isFinite(result)) return result;
  throw new Flaw(at, 'this has no finite value, as when dividing by 0.');
}

export function unary({ operator, operand }: ExpressionOf<'unary'>, scope: Scope): Term {
  const term = operator === 'not' ? part(operand, scope, BOOLEAN) : amount(part(operand, scope), operand.at);
  const { type, code } = term;
  return derived(
    type,
    operator === 'not' ? (frame) => !code(frame) : (frame) => 0 - (code(frame) as number),
    [term],
  );
}

/** A number or a time. */
export function amount(term: Term, at: Spot): Term {
  return term.type.kind === 'time' ? term : convert(term, NUMBER, at);
}

export function binary(expression: ExpressionOf<'binary'>, scope: Scope): Term {
  const { at, operator } = expression;
  const isLogical = operator === 'and' || operator === 'or';
  const sides = [expression.left, expression.right];
  const given = sides.map((side) => part(side, scope, isLogical ? BOOLEAN : undefined));
  if (given.includes(BROKEN)) return BROKEN;
  const as = (type: Type): Term[] => given.map((term, s) => convert(term, type, sides[s].at));
  const has = (kind: Type['kind']): boolean => given.some(({ type }) => type.kind === kind);

  if (isLogical) {
    const [left, right] = given.map(({ code }) => code);
    return derived(
      BOOLEAN,
      operator === 'and' ? (frame) => left(frame) && right(frame) : (frame) => left(frame) || right(frame),
      given,
    );
  }
  if (operator === '==' || operator === '!=')
    return equality(as(has('time') ? TIME : ANY), operator === '==', at);
  if (operator === '+' && has('text')) return joined(as(TEXT), at);

  const isScaling = operator === '*' || operator === '/';
  const terms = isScaling
    ? given.map((term, s) => amount(term, sides[s].at))
    : as(has('time') ? TIME : NUMBER);
  const [left, right] = terms;
  const sum = `${left.type.kind} ${operator} ${right.type.kind}`;
  const type = isScaling ? SCALED[sum] : /[<>]/.test(operator) ? BOOLEAN : left.type;
  if (!type)
    throw new Flaw(
      at,
      `${sum} is neither a number nor a time. Divide the time by a unit first, as in "t / 1 s".`,
    );
  return derived(type, NUMERIC[operator](left.code as Code<number>, right.code as Code<number>, at), terms);
}

function equality(terms: Term[], isWanted: boolean, at: Spot): Term {
  const [{ type, code: left }, { type: other, code: right }] = terms;
  if (fit(type, other) === 'no' && fit(other, type) === 'no')
    throw new Flaw(at, `${nameOf(type)} and ${nameOf(other)} can never be equal.`);
  return derived(BOOLEAN, (frame) => areEqual(left(frame), right(frame)) === isWanted, terms);
}

function joined(terms: Term[], at: Spot): Term {
  const [left, right] = terms.map(({ code }) => code as Code<string>);
  return derived(TEXT, (frame) => bounded(left(frame) + right(frame), at), terms);
}

export function bounded<Grown extends { length: number }>(value: Grown, at: Spot): Grown {
  if (value.length <= VDEVS_LIMITS.length) return value;
  throw new Flaw(at, `this has grown past the limit of ${count(VDEVS_LIMITS.length)}.`);
}
