import type { SourceOptions } from '@shoptwin/core';
import { fetchBytes } from '@shoptwin/core/work/fetch.js';
import { min } from 'd3-array';

const UNNAMED = 'model.vdevs';

/** The text in the editor, and where its imports come from. */
export class Draft {
  readonly name: string;
  /** Kept, as the text is checked after every edit. */
  private readonly imports = new Map<string, Promise<string>>();

  constructor(
    public text = '',
    private readonly url = '',
    name?: string,
  ) {
    this.name = name ?? /[^/:]+\.vdevs(?=$|[?#])/i.exec(url)?.[0] ?? UNNAMED;
  }

  /** As the editor has it, so that the offsets of the two agree. */
  get plainText(): string {
    return this.text.replace(/\r\n?/g, '\n');
  }

  get options(): SourceOptions {
    return { name: this.name, load: (path) => this.import(path) };
  }

  forgetImports(): void {
    this.imports.clear();
  }

  private import(path: string): Promise<string> {
    if (!this.imports.has(path)) {
      // Escaped, so that no part of a path is read as a scheme or a query.
      const relative = path.split('/').map(encodeURIComponent).join('/');
      this.imports.set(path, fetchText('file', new URL(relative, new URL(this.url, document.baseURI)).href));
    }
    return this.imports.get(path)!;
  }
}

export async function fetchText(
  subject: string,
  url: string,
  signal = new AbortController().signal,
): Promise<string> {
  return new TextDecoder().decode(await fetchBytes(subject, url, signal));
}

/** The text directly inside a tag, without the page's indentation. */
export async function ownText(tag: Element): Promise<string> {
  if (document.readyState === 'loading')
    await new Promise((resolve) => document.addEventListener('DOMContentLoaded', resolve, { once: true }));
  const text = Array.from(tag.childNodes, (node) => (node instanceof Text ? node.data : '')).join('');
  const lines = text.split('\n');
  const indent = min(lines, (line) => (line.trim() ? line.search(/\S/) : undefined));
  return lines
    .map((line) => line.slice(indent))
    .join('\n')
    .trim();
}
