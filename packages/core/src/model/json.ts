import { parse, printParseErrorCode, type ParseError } from 'jsonc-parser';
import { refuse } from './input-error.js';

/** Reads UTF-8 JSON, in which comments and trailing commas are allowed. An error gives the line and column. */
export function parseJson(subject: string, bytes: Uint8Array | ArrayBuffer): unknown {
  let text: string;
  try {
    text = new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    refuse(subject, '', 'it is not UTF-8 text. Save it as JSON, in UTF-8.');
  }
  try {
    return JSON.parse(text);
  } catch {
    return parseLeniently(subject, text);
  }
}

/** Ten times slower than the built-in parser, but knows about comments, and where an error is. */
function parseLeniently(subject: string, text: string): unknown {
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
