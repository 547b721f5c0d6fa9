/** One line of G-code, as words. */
import { checkNumber } from '../checks.js';
import { quoted, refuseLine } from '../program.js';
import { checkMCode, groupOf, type Group } from './codes.js';

export interface Block {
  codes: Partial<Record<Group, number>>;
  /** By letter, in the program's own units. */
  words: Partial<Record<string, number>>;
  /** Whether P has a decimal point, which tells a dwell's unit. */
  hasDecimalP: boolean;
  endsProgram: boolean;
}

const LETTERS = 'DFHIJKNOPRSTUXYZ';
const WORD = /([A-Z])([+-]?(?:\d+(?:\.\d*)?|\.\d+))/y;

/** Spaces mean nothing, even within a number. The block delete switch is off, so its mark is dropped. */
function codeOf(line: string): string {
  const code = line.replace(/\([^)]*\)?|;.*/gs, (comment) => {
    if (comment[0] === '(' && !comment.endsWith(')')) refuseLine('A comment is not closed. Add ")".');
    return '';
  });
  return code
    .replace(/\s+/g, '')
    .replace(/^\/\d?/, '')
    .replace(/^:/, 'O')
    .toUpperCase();
}

function refuseText(text: string): never {
  if (/^[A-Z]?[+-]?[#[<]|^(IF|WHILE|GOTO|SUB|CALL|REPEAT|DO)/.test(text))
    refuseLine(
      `Variables, expressions and jumps, as in ${quoted(text)}, are not supported. Post plain numbers.`,
    );
  return refuseLine(`Cannot read ${quoted(text)}. A word is a letter and a number, such as X10.5.`);
}

/** Undefined for a line with no words. */
export function readBlock(line: string): Block | undefined {
  const code = codeOf(line);
  if (!code) return undefined;
  const block: Block = { codes: {}, words: {}, hasDecimalP: false, endsProgram: false };
  const strays: string[] = [];
  for (let index = 0; index < code.length; index = WORD.lastIndex) {
    WORD.lastIndex = index;
    const [, letter, digits] = WORD.exec(code) ?? refuseText(code.slice(index));
    const value = Number(digits);
    checkNumber('', value);
    if (letter === 'G') addGCode(block, value);
    else if (letter === 'M') addMCode(block, value);
    else if (letter in block.words) refuseLine(`${letter} is given twice. Keep one, or start a new line.`);
    else {
      block.words[letter] = value;
      if (letter === 'P') block.hasDecimalP = digits.includes('.');
      if (!LETTERS.includes(letter)) strays.push(letter);
    }
  }
  // Last, since an unsupported code on the same line is the better thing to name.
  if (strays.length > 0) refuseLine(`The word ${strays[0]} is not supported. Move only X, Y and Z.`);
  return block;
}

function addGCode({ codes }: Block, code: number): void {
  const group = groupOf(code);
  if (!group) return;
  if ((codes[group] ?? code) !== code)
    refuseLine(`G${codes[group]} and G${code} conflict. Put them on separate lines.`);
  codes[group] = code;
}

function addMCode(block: Block, code: number): void {
  checkMCode(code);
  block.endsProgram ||= code === 2 || code === 30;
}
