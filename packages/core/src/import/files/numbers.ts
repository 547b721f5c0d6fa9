/** The spellings of a number. */

/** What a text means with each decimal mark; NaN where it means nothing. */
export interface NumberReadings {
  point: number;
  comma: number;
}

function pattern(decimal: string, group: string): RegExp {
  const grouped = String.raw`[1-9]\d{0,2}(?:[${group} '’]\d{3})+|[1-9]\d?(?:[${group}]\d\d)+[${group}]\d{3}`;
  return new RegExp(
    String.raw`^[+-]?(?=[${decimal}]?\d)(?:\d*|${grouped})(?:[${decimal}]\d*)?(?:e[+-]?\d+)?$`,
    'i',
  );
}

const WITH_POINT = pattern('.', ',');
const WITH_COMMA = pattern(',', '.');

export function parseNumber(spelled: string): NumberReadings {
  if (/^\d+$/.test(spelled)) return { point: finite(spelled), comma: finite(spelled) };
  const text = plainForms(spelled).replace('−', '-');
  return {
    point: WITH_POINT.test(text) ? finite(text.replace(/[, '’]/g, '')) : NaN,
    comma: WITH_COMMA.test(text) ? finite(text.replace(/[. '’]/g, '').replace(',', '.')) : NaN,
  };
}

/** Turns full-width digits and no-break spaces into the usual ones. */
export function plainForms(text: string): string {
  return /[^ -~]/.test(text) ? text.normalize('NFKC') : text;
}

function finite(text: string): number {
  const value = Number(text);
  return Number.isFinite(value) ? value : NaN;
}
