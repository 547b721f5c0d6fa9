/** What atomic and coupled models both have. */
import type { Cursor } from './cursor.js';
import { expression, type, typedName } from './parse-expression.js';
import type { AtomicSyntax, CoupledSyntax, Expression, ParameterSyntax, PortSyntax } from './syntax.js';

export function parameters(cursor: Cursor, mayBeNameless = false): ParameterSyntax[] {
  if (!cursor.take('(')) return [];
  return cursor.list(')', () => {
    if (mayBeNameless && cursor.peek(1).text !== ':') return { type: type(cursor) };
    return { ...typedName(cursor), value: cursor.take('=') && expression(cursor) };
  });
}

/** Reads ports or a rule, and returns whether the statement was either. */
export function sharedStatement(cursor: Cursor, model: AtomicSyntax | CoupledSyntax): boolean {
  const { keyword } = cursor;
  if (keyword !== 'in' && keyword !== 'out' && keyword !== 'rule') return false;
  cursor.next();
  if (keyword === 'rule') {
    const name = cursor.name("the rule's name");
    cursor.expect(':', 'and a condition');
    model.rules.push({ name, value: expression(cursor) });
  } else {
    do model.ports.push(port(cursor, keyword));
    while (cursor.take(','));
  }
  return true;
}

function port(cursor: Cursor, direction: 'in' | 'out'): PortSyntax {
  if (cursor.peek(1).text === ':') return dataPort(cursor, direction);
  const name = cursor.name('the name of a port');
  const early = primed(cursor);
  let paired: PortSyntax[] = [];
  if (cursor.takeOnLine('with'))
    paired = cursor.take('(')
      ? cursor.list(')', () => dataPort(cursor, direction))
      : [dataPort(cursor, direction)];
  return { name, direction, paired, primed: early ?? primed(cursor) };
}

function dataPort(cursor: Cursor, direction: 'in' | 'out'): PortSyntax {
  return {
    ...typedName(cursor),
    direction,
    paired: [],
    value: cursor.take('=') && expression(cursor),
    limit: cursor.takeOnLine('limit') && expression(cursor),
  };
}

/** The number of tokens at the start: `primed` is one. */
export function primed(cursor: Cursor): Expression | undefined {
  const at = cursor.takeOnLine('primed');
  if (!at) return undefined;
  const hasCount = !cursor.isAtBreak && !cursor.is(',') && !cursor.is('with');
  return hasCount ? expression(cursor) : { kind: 'literal', at, type: 'number', value: 1 };
}

/** `{ … }`, and then perhaps `else { … }` or `else if …`. `read` takes one statement. */
export function branches<Item>(cursor: Cursor, read: () => Item): { yes: Item[]; no: Item[] } {
  const block = (): Item[] => {
    const items: Item[] = [];
    cursor.block(() => items.push(read()));
    return items;
  };
  const yes = block();
  if (cursor.keyword !== 'else') return { yes, no: [] };
  cursor.next();
  return { yes, no: cursor.is('if') ? [cursor.nested(read)] : block() };
}
