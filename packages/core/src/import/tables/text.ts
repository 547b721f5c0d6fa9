/** How users' text is kept whole in a cell, whose stray spaces are ignored and which a spreadsheet may reinterpret. */

import { isErrorValue } from '../files/cells.js';

const MONTH = '(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(r?uary|ch|il|e|y|ust|t|t?ember|ober)?';
const FORMULA = /^[=+\-@＝＋－＠\t\r]/;
const CONSTANT = /^(true|false|#[a-z/0]+[!?]?)$/i;
const FIGURES = new RegExp(
  `^(?=.*\\d)(?:[\\d\\s.,:/%$€£¥()+年月日-]|(?<=\\d)[et](?=[\\d+-])|[ap]m$|${MONTH})+$`,
  'i',
);

const QUOTED = String.raw`"(?:[^"\\\p{Cc}]|\\["\\/bfnrt]|\\u[\da-fA-F]{4})*"`;
const WHOLLY_QUOTED = new RegExp(`^${QUOTED}$`, 'u');
const SEPARATORS = ',;，；、\n';
const ITEM = new RegExp(`${QUOTED}(?=\\s*(?:[${SEPARATORS}]|$))|[^\\s${SEPARATORS}][^${SEPARATORS}]*`, 'gu');
/** What XML or a database would change or drop. */
const UNSAFE = /(?!\n)[\p{Cc}\p{Cs}\ufeff\ufffe\uffff]/gu;

function isReinterpreted(text: string): boolean {
  return FORMULA.test(text) || CONSTANT.test(text) || FIGURES.test(text);
}

/** For CSV, which has no types: an apostrophe before what a spreadsheet would take for a formula, number or date. */
export function guard(text: string): string {
  return isReinterpreted(text) ? `'${text}` : text;
}

export function unguard(text: string): string {
  return text.startsWith("'") && isReinterpreted(text.slice(1)) ? text.slice(1) : text;
}

function quoted(text: string): string {
  return JSON.stringify(text).replace(
    UNSAFE,
    (odd) => `\\u${odd.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** Text that would not come back as it is goes in double quotes, as in JSON. */
export function quote(text: string): string {
  const isSafe = text !== '' && text.search(UNSAFE) < 0 && !isErrorValue(text);
  return isSafe && unquote(unguard(text.trim())) === text ? text : quoted(text);
}

/** Outside quotes, an accent is the same whether it was saved with its letter or after it. */
export function unquote(text: string): string {
  return WHOLLY_QUOTED.test(text) ? (JSON.parse(text) as string) : text.normalize();
}

export function joinNames(names: readonly string[]): string {
  const isAwkward = (name: string): boolean => [...`${SEPARATORS}"'`].some((mark) => name.includes(mark));
  return names.map((name) => (isAwkward(name) ? quoted(name) : quote(name))).join(', ');
}

export function splitNames(text: string): string[] {
  return (text.match(ITEM) ?? []).map((item) => unquote(item.trim()));
}
