import { shown, suggestion } from '../../model/wording.js';
import { VDEVS_LIMITS } from '../limits.js';
import { Flaw, type Diagnostics } from './diagnostics.js';
import type { Token } from './lexer.js';

/** After a statement's first word, these show that it is a name and no keyword. */
const AFTER_A_NAME = new Set(['=', '.', '[', '->', '=>']);
const DECLARATION = /^(atomic|coupled)$/;

/** A place among the tokens. A statement with an error is reported and passed over, and the next is read. */
export class Cursor {
  readonly doubtful = new Set<string>();
  private position = 0;
  private depth = 0;

  constructor(
    private readonly tokens: readonly Token[],
    readonly diagnostics: Diagnostics,
  ) {}

  peek(ahead = 0): Token {
    return this.tokens[Math.min(this.position + ahead, this.tokens.length - 1)];
  }

  next(): Token {
    const token = this.peek();
    if (token.kind !== 'end') this.position++;
    return token;
  }

  is(text: string): boolean {
    return this.peek().text === text;
  }

  take(text: string): Token | undefined {
    return this.is(text) ? this.next() : undefined;
  }

  /** For what would otherwise be the start of the next statement. */
  takeOnLine(text: string): Token | undefined {
    return this.peek().startsLine ? undefined : this.take(text);
  }

  /** The word that begins a statement, unless it is used as a name. */
  get keyword(): string | undefined {
    return AFTER_A_NAME.has(this.peek(1).text) ? undefined : this.peek().text;
  }

  expect(text: string, why = ''): Token {
    return this.take(text) ?? this.fail(`${shown(text)}${why && ` ${why}`}`);
  }

  name(what: string): Token {
    return this.peek().kind === 'name' ? this.next() : this.fail(what);
  }

  fail(expected: string, mend = ''): never {
    const token = this.peek();
    const isCutShort = token.startsLine && this.position > 0 && !mend;
    const found =
      token.kind === 'end' ? 'the file ends' : isCutShort ? 'the line ends' : `found ${shown(token.text)}`;
    throw new Flaw(
      isCutShort ? this.tokens[this.position - 1] : token,
      `expected ${expected}, but ${found}.${mend && ` ${mend}`}`,
    );
  }

  failKeyword(what: string, keywords: readonly string[]): never {
    this.fail(what, suggestion(this.peek().text, keywords));
  }

  /** Goes one level deeper, until the `nested` that it is in ends. */
  deepen(): void {
    if (++this.depth > VDEVS_LIMITS.nesting)
      throw new Flaw(this.peek(), `this is nested past the limit of ${VDEVS_LIMITS.nesting}. Split it up.`);
  }

  nested<Result>(read: () => Result): Result {
    const { depth } = this;
    try {
      this.deepen();
      return read();
    } finally {
      this.depth = depth;
    }
  }

  /** Items with commas between, after their opening bracket. */
  list<Item>(close: string, read: () => Item): Item[] {
    const items: Item[] = [];
    while (!this.take(close)) {
      items.push(read());
      if (!this.take(',') && !this.is(close)) this.fail(`"," or ${shown(close)}`);
    }
    return items;
  }

  /** Statements in braces. */
  block(read: () => void): void {
    const open = this.expect('{');
    this.nested(() => this.statements(read, () => this.is('}') || this.isAtDeclaration));
    if (!this.take('}')) this.diagnostics.add(open, 'this "{" is never closed. Add a "}".');
  }

  /** Each ends at a semicolon, a brace or the end of its line. */
  statements(read: () => void, isOver: () => boolean): void {
    const statement = (): true => {
      read();
      if (this.isAtBreak || this.tokens[this.position - 1].text === '}') return true;
      this.fail('the end of the statement', 'Put a ";" or a new line before it.');
    };
    while (this.peek().kind !== 'end' && !isOver()) {
      const from = this.position;
      if (!this.take(';') && !this.diagnostics.attempt(statement)) this.passOver(from);
    }
  }

  get isAtBreak(): boolean {
    return this.peek().startsLine || this.is(';') || this.is('}');
  }

  /** A model cannot be declared inside another, so a brace before it is missing. */
  private get isAtDeclaration(): boolean {
    const { text, startsLine } = this.peek();
    return startsLine && DECLARATION.test(text) && this.peek(1).kind === 'name';
  }

  private passOver(from: number): void {
    const failedAt = Math.max(this.position, from + 1);
    let braces = 0;
    for (this.position = from; this.peek().kind !== 'end';) {
      if (this.position >= failedAt && ((braces <= 0 && this.isAtBreak) || this.isAtDeclaration)) return;
      const { kind, text } = this.next();
      if (kind === 'name') this.doubtful.add(text);
      if (text === '{') braces++;
      if (text === '}') braces--;
    }
  }
}
