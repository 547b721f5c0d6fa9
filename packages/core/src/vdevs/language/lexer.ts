import { shown } from '../../model/wording.js';
import type { Diagnostics, SourceFile, Spot } from './diagnostics.js';

/** No word is reserved: the parser tells a keyword by where it stands. */
export interface Token extends Spot {
  readonly kind: 'name' | 'number' | 'text' | 'symbol' | 'end';
  readonly startsLine: boolean;
}

export const SPACE = /(?:[^\S\r\n]+|(?:#|\/\/)[^\r\n]*)/y;
export const PATTERNS = [
  ['name', /[\p{L}_][\p{L}\p{M}\p{N}_]*/uy],
  ['symbol', /->|=>|\.\.|[=!<>]=|&&|\|\||[-+*/%=<>!?:;,.(){}[\]]/y],
  ['number', /\d+(?:\.\d+)?(?:[eE][+-]?\d+)?/y],
  ['text', /"""[^]*?(?:"""|$)|"[^"\\\r\n]*(?:\\.[^"\\\r\n]*)*"|"\w*/y],
] as const;

export function tokensOf(file: SourceFile, diagnostics: Diagnostics): Token[] {
  const source = file.text;
  const tokens: Token[] = [];
  let [offset, startsLine] = [0, true];
  const skip = (pattern: RegExp): boolean => {
    pattern.lastIndex = offset;
    if (!pattern.test(source)) return false;
    offset = pattern.lastIndex;
    return true;
  };
  const isMatch = ([, pattern]: (typeof PATTERNS)[number]): boolean => skip(pattern);

  while (offset < source.length) {
    const from = offset;
    if (source[from] === '\n' || source[from] === '\r') {
      [offset, startsLine] = [from + 1, true];
    } else if (!skip(SPACE)) {
      const kind = PATTERNS.find(isMatch)?.[0];
      const text = kind ? source.slice(from, offset) : String.fromCodePoint(source.codePointAt(from)!);
      const token: Token = { kind: kind ?? 'symbol', text, file, offset: from, startsLine };
      if (!kind) diagnostics.add(token, strayMessage(text));
      if (text === '__proto__') diagnostics.add(token, 'this name is reserved. Choose another.');
      tokens.push(token);
      offset = from + text.length;
      startsLine = false;
    }
  }
  tokens.push({ kind: 'end', text: '', file, offset, startsLine: true });
  return tokens;
}

function strayMessage(character: string): string {
  // Chinese keyboards give full-width signs, and word processors curly quotes.
  const plain = /['‘’“”]/.test(character) ? '"' : character === '→' ? '->' : character.normalize('NFKC');
  return `${shown(character)} has no meaning here. ${plain === character ? 'Remove it.' : `Write ${plain} in its place.`}`;
}
