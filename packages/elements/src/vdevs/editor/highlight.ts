/** Colours a source by the lexer's own patterns. */
import { PATTERNS, SPACE } from '@shoptwin/core/vdevs/language/lexer.js';
import { StreamLanguage, syntaxHighlighting, type StringStream } from '@codemirror/language';
import type { Extension } from '@codemirror/state';
import { classHighlighter } from '@lezer/highlight';

const KEYWORDS = new Set(
  `import type const function device timeout simulate giving atomic coupled unit system complex in out with limit
  primed var rule initial state shows busy down do emit if else on failed then for geometry physics and or not
  true false`.split(/\s+/),
);
const UNITS = new Set(['ms', 's', 'min', 'h', 'd']);
const QUOTES = '"""';
const TEXT = PATTERNS.find(([kind]) => kind === 'text')![1];

interface Context {
  /** Whether a text of several lines is open. */
  isInText: boolean;
  /** The token before, if it bears on the next. */
  after?: 'number' | 'dot';
}

function matchAt(pattern: RegExp, line: string, offset: number): string | undefined {
  pattern.lastIndex = offset;
  return pattern.exec(line)?.[0];
}

/** No word is reserved, so one that is used as a name is not coloured as a keyword. */
function styleOfName(name: string, stream: StringStream, after: Context['after']): string | null {
  if (after === 'number' && UNITS.has(name)) return 'number';
  if (after === 'dot' || stream.match(/^\s*(\.|:|=(?!>))/, false)) return null;
  return KEYWORDS.has(name) ? 'keyword' : /^\p{Lu}/u.test(name) ? 'typeName' : null;
}

function token(stream: StringStream, context: Context): string | null {
  const { string: line, pos: from } = stream;
  const { after, isInText } = context;
  const space = isInText ? undefined : matchAt(SPACE, line, from);
  if (space) {
    stream.pos += space.length;
    return space.trim() ? 'comment' : null;
  }
  const text = isInText ? matchAt(TEXT, QUOTES + line, 0) : matchAt(TEXT, line, from);
  context.after = undefined;
  if (text) {
    stream.pos += text.length - (isInText ? QUOTES.length : 0);
    context.isInText = text.startsWith(QUOTES) && !text.slice(QUOTES.length).endsWith(QUOTES);
    return 'string';
  }
  for (const [kind, pattern] of PATTERNS) {
    const match = matchAt(pattern, line, from);
    if (!match) continue;
    stream.pos += match.length;
    context.after = kind === 'number' ? 'number' : match === '.' ? 'dot' : undefined;
    if (kind === 'name') return styleOfName(match, stream, after);
    return kind === 'number' ? 'number' : /^[-=]>$/.test(match) ? 'keyword' : null;
  }
  stream.next();
  return null;
}

export const highlighting: Extension = [
  StreamLanguage.define<Context>({
    startState: () => ({ isInText: false }),
    token,
    languageData: { commentTokens: { line: '#' } },
  }),
  syntaxHighlighting(classHighlighter),
];
