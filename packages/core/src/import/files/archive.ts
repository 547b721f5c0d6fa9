import { unzipSync } from 'fflate';
import { InputError, refuse } from '../../model/input-error.js';
import { FILE_LIMITS } from './limits.js';
import { decoded, joined, piecesOf, refuseSize, type Source } from './source.js';
import { walkXml, type XmlHandlers } from './xml.js';

/** The zip of XML parts that a workbook is. */
export class Archive {
  private readonly sizes = new Map<string, number>();

  private constructor(
    readonly subject: string,
    private readonly bytes: Uint8Array,
    private readonly progress: Source['progress'],
  ) {}

  static async open({ subject, bytes, progress }: Source): Promise<Archive> {
    const parts: Uint8Array[] = [];
    let size = 0;
    for await (const part of bytes) {
      if ((size += part.length) > FILE_LIMITS.workbookBytes) refuseSize(subject, FILE_LIMITS.workbookBytes);
      parts.push(part);
    }
    return new Archive(subject, joined(parts), progress);
  }

  damaged(cause: string): never {
    refuse(this.subject, '', `the workbook is damaged or cut short (${cause}). Save or copy it again.`);
  }

  /** Pauses after each piece of the part. */
  walk(path: string, handlers: XmlHandlers): AsyncGenerator<void> {
    const part = this.unzip(path) ?? this.damaged(`${path} is missing`);
    return walkXml(decoded(this.subject, this.tracked(part)), handlers, () => this.damaged(`in ${path}`));
  }

  async read(path: string, handlers: XmlHandlers): Promise<void> {
    const steps = this.walk(path, handlers);
    while (!(await steps.next()).done);
  }

  private *tracked(part: Uint8Array): Generator<Uint8Array> {
    let read = 0;
    for (const piece of piecesOf(part)) {
      this.progress.share = (read += piece.length) / part.length;
      yield piece;
    }
  }

  /** A part never unzips to more than its stated size, so that size can be refused before any work. */
  unzip(path: string): Uint8Array | undefined {
    const filter = ({ name, originalSize }: { name: string; originalSize: number }): boolean => {
      if (name.replaceAll('\\', '/').toLowerCase() !== path.toLowerCase()) return false;
      this.sizes.set(name, originalSize);
      const total = [...this.sizes.values()].reduce((sum, size) => sum + size);
      return total <= FILE_LIMITS.workbookBytes || refuseSize(this.subject, FILE_LIMITS.workbookBytes);
    };
    try {
      return Object.values(unzipSync(this.bytes, { filter }))[0];
    } catch (error) {
      if (error instanceof InputError) throw error;
      this.damaged('it does not unzip');
    }
  }
}
