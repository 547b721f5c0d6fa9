import type { Cursor } from './cursor.js';
import { unknown } from './diagnostics.js';
import { argumentsOf, bracketed, expression, setting } from './parse-expression.js';
import { branches, parameters, primed, sharedStatement } from './parse-shared.js';
import {
  LAYERS,
  type CoupledSyntax,
  type EndSyntax,
  type Layer,
  type MemberName,
  type PartSyntax,
} from './syntax.js';

/** After the word `coupled`. */
export function coupled(cursor: Cursor): CoupledSyntax {
  const model: CoupledSyntax = {
    kind: 'coupled',
    layer: layer(cursor),
    name: cursor.name("the model's name"),
    parameters: parameters(cursor),
    ...{ ports: [], rules: [], parts: [] },
  };
  cursor.block(() => {
    if (sharedStatement(cursor, model)) return;
    const { keyword } = cursor;
    if (keyword !== 'geometry' && keyword !== 'physics') return void model.parts.push(part(cursor));
    cursor.next();
    const settings = (model[keyword] ??= []);
    cursor.block(() => settings.push(setting(cursor)));
  });
  return model;
}

function layer(cursor: Cursor): Layer {
  if (cursor.peek(1).kind !== 'name') return 'system';
  const word = cursor.next();
  const found = LAYERS.find((name) => name === word.text);
  if (!found) cursor.diagnostics.add(word, unknown(word, 'a layer', LAYERS).message);
  return found ?? 'system';
}

function part(cursor: Cursor): PartSyntax {
  const { keyword } = cursor;
  if (keyword === 'for' || keyword === 'if') cursor.next();
  if (keyword === 'for') return loop(cursor);
  if (keyword === 'if')
    return { kind: 'if', condition: expression(cursor), ...branches(cursor, () => part(cursor)) };
  if (keyword !== undefined && cursor.peek(1).text !== 'primed')
    cursor.failKeyword('a member, a wire or a keyword', [
      'in',
      'out',
      'rule',
      'geometry',
      'physics',
      'for',
      'if',
    ]);

  const member = memberName(cursor);
  if (cursor.take('=')) {
    const model = cursor.name('a model');
    return { kind: 'member', member, model, args: cursor.takeOnLine('(') ? argumentsOf(cursor) : [] };
  }
  const first = end(cursor, member);
  if (cursor.is('primed'))
    return { kind: 'wire', at: cursor.peek(), to: first, withData: false, primed: primed(cursor) };
  const at = cursor.take('=>') ?? cursor.expect('->', 'and an input');
  const to = end(cursor, memberName(cursor));
  return { kind: 'wire', at, from: first, to, withData: at.text === '=>', primed: primed(cursor) };
}

function loop(cursor: Cursor): PartSyntax {
  const name = cursor.name('the name of a counter');
  cursor.expect('in');
  const from = expression(cursor);
  cursor.expect('..', 'and the last number');
  const to = expression(cursor);
  const parts: PartSyntax[] = [];
  cursor.block(() => parts.push(part(cursor)));
  return { kind: 'for', name, from, to, parts };
}

function memberName(cursor: Cursor): MemberName {
  return { name: cursor.name('a member or a port'), index: cursor.takeOnLine('[') && bracketed(cursor, ']') };
}

/** A name with nothing after it is one of the model's own ports. */
function end(cursor: Cursor, member: MemberName): EndSyntax {
  if (!member.index && !cursor.is('.')) return { port: member.name };
  cursor.expect('.', 'and a port');
  const port = cursor.name('a port');
  if (cursor.is('.'))
    cursor.fail('the end of the port', 'A wire reaches one layer down. Give the member a port for it.');
  return { member, port };
}
