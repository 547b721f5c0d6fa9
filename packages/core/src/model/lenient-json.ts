import { parse, printParseErrorCode, type ParseError } from 'jsonc-parser';
import { refuse } from './input-error.js';

/** Ten times slower than the built-in parser, but knows about comments, and where an error is. */
export function parseLeniently(subject: string, text: string): unknown {
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { allowTrailingComma: true });
  if (errors.length === 0) return value;

  const [{ error, offset }] = errors;
  const lines = text.slice(0, offset).split(/\r\n?|\n/);
  const fault = printParseErrorCode(error)
    .replace(/\B[A-Z]/g, ' $&')
    .toLowerCase();
  refuse(
    subject,
    `line ${lines.length}, column ${lines.at(-1)!.length + 1}`,
    `this is not valid JSON (${fault}).`,
  );
}
