import { Cursor } from './cursor.js';
import type { Diagnostics, SourceFile } from './diagnostics.js';
import { tokensOf } from './lexer.js';
import { atomic } from './parse-atomic.js';
import { coupled } from './parse-coupled.js';
import { expression, setting, textOf, type } from './parse-expression.js';
import { parameters } from './parse-shared.js';
import type { Declaration, FileSyntax } from './syntax.js';

/** Each reads what follows its keyword. */
const DECLARATIONS = new Map<string, (cursor: Cursor) => Declaration>([
  ['type', alias],
  ['const', (cursor) => ({ kind: 'const', ...setting(cursor) })],
  ['function', functionOf],
  ['device', device],
  ['atomic', atomic],
  ['coupled', coupled],
]);

/** Gives all of the file that can be read. */
export function parseFile(file: SourceFile, diagnostics: Diagnostics): FileSyntax {
  const cursor = new Cursor(tokensOf(file, diagnostics), diagnostics);
  const syntax: FileSyntax = { imports: [], declarations: [], doubtful: cursor.doubtful };
  const statement = (): void => {
    if (cursor.take('import')) {
      const at = cursor.peek().kind === 'text' ? cursor.next() : cursor.fail('the name of a file, in quotes');
      return void syntax.imports.push({ at, path: textOf(at) });
    }
    const read =
      DECLARATIONS.get(cursor.peek().text) ??
      cursor.failKeyword('a declaration', ['import', ...DECLARATIONS.keys()]);
    cursor.next();
    syntax.declarations.push(read(cursor));
  };
  cursor.statements(statement, () => false);
  return syntax;
}

function alias(cursor: Cursor): Declaration {
  const name = cursor.name("the type's name");
  cursor.expect('=');
  return { kind: 'type', name, type: type(cursor) };
}

function functionOf(cursor: Cursor): Declaration {
  return {
    kind: 'function',
    name: cursor.name("the function's name"),
    parameters: parameters(cursor, true),
    result: cursor.take(':') && type(cursor),
    body: cursor.take('=') && expression(cursor),
  };
}

function device(cursor: Cursor): Declaration {
  const name = cursor.name("the device's name");
  const [given, result] = [parameters(cursor, true), cursor.take(':') && type(cursor)];
  const early = cursor.take('timeout') && expression(cursor);
  cursor.expect('simulate', 'and what stands in for the device, such as 20 s');
  const [standIn, giving] = [expression(cursor), cursor.take('giving') && expression(cursor)];
  const timeout = early ?? (cursor.take('timeout') && expression(cursor));
  return { kind: 'device', name, parameters: given, result, timeout, standIn, giving };
}
