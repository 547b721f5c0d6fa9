import { SaxesParser } from 'saxes';

export type Attributes = Record<string, string | undefined>;

/** Tags are named without their prefix. */
export interface XmlHandlers {
  open(tag: string, attributes: Attributes, line: number): void;
  close?(tag: string): void;
  text?(text: string): void;
}

/** Feeds the handlers, and pauses after each piece of text so that the caller can pass on what they made. */
export async function* walkXml(
  text: AsyncIterable<string>,
  handlers: XmlHandlers,
  fail: (cause: string, line: number) => never,
): AsyncGenerator<void> {
  const parser = new SaxesParser();
  const local = (name: string): string => name.slice(name.indexOf(':') + 1);
  parser.on('opentag', ({ name, attributes }) => handlers.open(local(name), attributes, parser.line));
  parser.on('closetag', ({ name }) => handlers.close?.(local(name)));
  parser.on('error', ({ message }) => fail(message.replace(/^[\d:]+ /, ''), parser.line));
  if (handlers.text) {
    parser.on('text', handlers.text);
    parser.on('cdata', handlers.text);
  }
  for await (const piece of text) {
    parser.write(piece);
    yield;
  }
  parser.close();
}
