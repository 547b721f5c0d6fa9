import { MILLISECONDS } from '../../model/time.js';
import type { Cursor } from './cursor.js';
import { Flaw } from './diagnostics.js';
import type { Token } from './lexer.js';
import type { Argument, Expression, Setting, TypeSyntax } from './syntax.js';

/** In milliseconds. */
const UNITS = new Map(Object.entries({ ms: 1, ...MILLISECONDS }));
const UNIT_WORDS = /^(secs?|seconds?|m|mins|minutes?|hrs?|hours?|days?)$/i;
const SPELLINGS = new Map(Object.entries({ '&&': 'and', '||': 'or', '!': 'not' }));
/** From the loosest to the tightest. */
const LEVELS = [['or'], ['and'], ['not'], ['==', '!=', '<', '<=', '>', '>='], ['+', '-'], ['*', '/', '%']];
const LEVEL_OF = new Map(
  LEVELS.flatMap((operators, level) => operators.map((operator) => [operator, level])),
);

export function expression(cursor: Cursor): Expression {
  return cursor.nested(() => {
    const condition = operation(cursor, 0);
    const at = cursor.take('?');
    if (!at) return condition;
    const yes = expression(cursor);
    cursor.expect(':', 'and the value for when it is false');
    return { kind: 'choice', at, condition, yes, no: expression(cursor) };
  });
}

function operatorAt(cursor: Cursor): string {
  const { text } = cursor.peek();
  return SPELLINGS.get(text) ?? text;
}

/** With operators of this level and tighter ones. */
function operation(cursor: Cursor, least: number): Expression {
  let left = prefixed(cursor);
  for (;;) {
    const operator = operatorAt(cursor);
    const level = operator === 'not' ? -1 : (LEVEL_OF.get(operator) ?? -1);
    if (level < least || (cursor.peek().startsLine && cursor.peek(1).text === '=')) return left;
    cursor.deepen();
    const at = cursor.next();
    left = { kind: 'binary', at, operator, left, right: cursor.nested(() => operation(cursor, level + 1)) };
  }
}

function prefixed(cursor: Cursor): Expression {
  const operator = operatorAt(cursor);
  if (operator !== 'not' && operator !== '-') return postfixed(cursor);
  const at = cursor.next();
  const level = operator === 'not' ? LEVEL_OF.get('not')! : LEVELS.length;
  return { kind: 'unary', at, operator, operand: cursor.nested(() => operation(cursor, level)) };
}

export function postfixed(cursor: Cursor): Expression {
  return cursor.nested(() => {
    let of = primary(cursor);
    for (let at; (at = cursor.take('.') ?? cursor.takeOnLine('[')); cursor.deepen()) {
      if (at.text === '.') of = { kind: 'field', at: cursor.name('a name after "."'), of };
      else of = { kind: 'index', at, of, index: bracketed(cursor, ']') };
    }
    return of;
  });
}

/** After its opening bracket. */
export function bracketed(cursor: Cursor, close: string): Expression {
  const inner = expression(cursor);
  cursor.expect(close);
  return inner;
}

function primary(cursor: Cursor): Expression {
  const at = cursor.peek();
  if (at.kind === 'number') return number(cursor);
  if (at.kind === 'text') return { kind: 'literal', at, type: 'text', value: textOf(cursor.next()) };
  if (cursor.take('(')) return bracketed(cursor, ')');
  if (cursor.take('[')) return { kind: 'list', at, items: cursor.list(']', () => expression(cursor)) };
  if (cursor.take('{')) return { kind: 'record', at, fields: cursor.list('}', () => field(cursor)) };
  cursor.name('a value');
  if (at.text === 'true' || at.text === 'false')
    return { kind: 'literal', at, type: 'boolean', value: at.text === 'true' };
  return cursor.takeOnLine('(') ? { kind: 'call', at, args: argumentsOf(cursor) } : { kind: 'name', at };
}

function number(cursor: Cursor): Expression {
  const at = cursor.next();
  const word = cursor.peek().startsLine ? '' : cursor.peek().text;
  if (UNIT_WORDS.test(word))
    cursor.fail('a unit of time', 'Use ms, s, min, h or d. Lengths are plain numbers, in metres.');
  const unit = UNITS.get(word);
  if (unit) cursor.next();
  const value = unit === 1 ? Number(at.text) / 1000 : Number(at.text) * ((unit ?? 1000) / 1000);
  if (value === Infinity) throw new Flaw(at, 'this number is too large.');
  return { kind: 'literal', at, type: unit ? 'time' : 'number', value };
}

export function textOf(token: Token): string {
  const { text } = token;
  if (text.startsWith('"""') && text.length >= 6 && text.endsWith('"""')) return text.slice(3, -3);
  try {
    return JSON.parse(text.replaceAll('\t', '\\t')) as string;
  } catch {
    throw new Flaw(
      token,
      'this text is not closed, or has a stray backslash. For several lines, put """ around it.',
    );
  }
}

function field(cursor: Cursor): Setting {
  const name = cursor.name('the name of a field');
  cursor.expect(':', "and the field's value");
  return { name, value: expression(cursor) };
}

/** After the opening bracket. */
export function argumentsOf(cursor: Cursor): Argument[] {
  return cursor.list(')', () =>
    cursor.peek(1).text === ':' ? field(cursor) : { value: expression(cursor) },
  );
}

export function type(cursor: Cursor): TypeSyntax {
  return cursor.nested(() => {
    const at = cursor.peek();
    if (cursor.take('{')) return { kind: 'record', at, fields: cursor.list('}', () => typedName(cursor)) };
    if (!cursor.take('[')) return { kind: 'named', at: cursor.name('a type') };
    const item = type(cursor);
    cursor.expect(']');
    return { kind: 'list', at, item };
  });
}

export function typedName(cursor: Cursor): { name: Token; type: TypeSyntax } {
  const name = cursor.name('a name');
  cursor.expect(':', 'and a type');
  return { name, type: type(cursor) };
}

/** `name = value`, or `name: type = value`. */
export function setting(cursor: Cursor): Setting {
  const name = cursor.name('a name');
  const declared = cursor.take(':') && type(cursor);
  cursor.expect('=', 'and a value');
  return { name, type: declared, value: expression(cursor) };
}
