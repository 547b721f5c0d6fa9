import type { Cursor } from './cursor.js';
import { Flaw } from './diagnostics.js';
import type { Token } from './lexer.js';
import { expression, postfixed, setting } from './parse-expression.js';
import { branches, parameters, sharedStatement } from './parse-shared.js';
import type { ActionSyntax, AtomicSyntax, Expression, StateSyntax, TransitionSyntax } from './syntax.js';

/** After the word `atomic`. */
export function atomic(cursor: Cursor): AtomicSyntax {
  const model: AtomicSyntax = {
    kind: 'atomic',
    name: cursor.name("the block's name"),
    parameters: parameters(cursor),
    ...{ ports: [], rules: [], variables: [], states: [] },
  };
  cursor.block(() => {
    if (sharedStatement(cursor, model)) return;
    if (cursor.take('var')) {
      do model.variables.push(setting(cursor));
      while (cursor.take(','));
    } else if (cursor.is('initial') || cursor.is('state')) {
      model.states.push(state(cursor));
    } else {
      cursor.failKeyword('a part of a block', ['in', 'out', 'var', 'rule', 'initial', 'state']);
    }
  });
  return model;
}

function state(cursor: Cursor): StateSyntax {
  const initial = cursor.take('initial') !== undefined;
  cursor.expect('state');
  const name = cursor.name("the state's name");
  const shows = cursor.take('shows') && cursor.name('"busy" or "down"');
  const read: StateSyntax = { name, initial, shows, actions: [], transitions: [] };
  cursor.block(() => statement(cursor, read));
  return read;
}

function statement(cursor: Cursor, into: StateSyntax): void {
  const { keyword } = cursor;
  if (!['do', 'on', 'then', 'if'].includes(keyword!)) return void into.actions.push(action(cursor));
  const at = cursor.next();
  if (keyword === 'do') {
    if (into.activity) throw new Flaw(at, 'a state has one "do". Give this one a state of its own.');
    into.activity = expression(cursor);
  } else if (keyword === 'then') {
    into.transitions.push({ at, events: [], target: cursor.name('the next state') });
  } else if (keyword === 'on') {
    const events: Token[] = [];
    do events.push(cursor.name('an event input'));
    while (cursor.take('and') ?? cursor.take(','));
    into.transitions.push(transition(cursor, at, events, cursor.take('if') && expression(cursor)));
  } else {
    const condition = expression(cursor);
    if (cursor.is('{')) into.actions.push(choice(cursor, at, condition));
    else into.transitions.push(transition(cursor, at, [], condition));
  }
}

function transition(
  cursor: Cursor,
  at: Token,
  events: Token[],
  guard: Expression | undefined,
): TransitionSyntax {
  if (cursor.is('=')) cursor.fail('"->"', 'To compare, write "==".');
  if (cursor.is('or')) cursor.fail('"->"', 'For either of two events, write an "on" for each.');
  cursor.expect('->', 'and the next state');
  return { at, events, guard, target: cursor.name('the next state') };
}

function choice(cursor: Cursor, at: Token, condition: Expression): ActionSyntax {
  return { kind: 'if', at, condition, ...branches(cursor, () => action(cursor)) };
}

function action(cursor: Cursor): ActionSyntax {
  const { keyword } = cursor;
  if (keyword === 'if') return choice(cursor, cursor.next(), expression(cursor));
  if (keyword === 'emit') {
    cursor.next();
    const at = cursor.name('an output');
    return {
      kind: 'emit',
      at,
      args: cursor.takeOnLine('(') ? cursor.list(')', () => expression(cursor)) : [],
    };
  }
  if (keyword !== undefined && /^[-+*]$/.test(cursor.peek(1).text))
    cursor.fail('an assignment', `Write it out, as in "${keyword} = ${keyword} + 1".`);
  if (keyword !== undefined)
    cursor.failKeyword('an assignment or a keyword', ['do', 'emit', 'on', 'then', 'if']);
  const target = postfixed(cursor);
  return { kind: 'assign', at: cursor.expect('='), target, value: expression(cursor) };
}
