/** A file as a stream of bytes or of text. */
import { refuse } from '../../model/input-error.js';
import { count } from '../../model/wording.js';
import { FILE_LIMITS } from './limits.js';

/** Small enough that what is made of one piece is collected while it is young. */
const PIECE = 65_536;

export interface Source {
  /** What errors call the file. */
  subject: string;
  /** The first bytes, after any gzip is undone, a character for each. */
  head: string;
  bytes: AsyncIterable<Uint8Array>;
  /** How much has been read, from 0 to 1: of the file, or of a workbook's sheet. */
  progress: { share: number };
}

export async function openSource(file: File): Promise<Source> {
  const subject = subjectOf(file);
  if (file.size > FILE_LIMITS.bytes) refuseSize(subject, FILE_LIMITS.bytes);
  const [first, second] = new Uint8Array(await file.slice(0, 2).arrayBuffer());
  const gzipped = first === 0x1f && second === 0x8b;
  const progress = { share: 0 };
  let head = '';
  for await (const piece of unpacked(file, gzipped, progress)) {
    head += String.fromCharCode(...piece.subarray(0, 256));
    if (head.length >= 256) break;
  }
  return { subject, head, progress, bytes: unpacked(file, gzipped, progress) };
}

export function subjectOf(file: File): string {
  return `file ${file.name}`;
}

export function refuseSize(subject: string, limit: number): never {
  refuse(subject, '', `unpacked, it is past the limit of ${count(limit / 1e6)} MB. Export a part of it.`);
}

export function* piecesOf(bytes: Uint8Array): Generator<Uint8Array> {
  for (let at = 0; at < bytes.length; at += PIECE) yield bytes.subarray(at, at + PIECE);
}

async function* unpacked(
  file: File,
  gzipped: boolean,
  progress: Source['progress'],
): AsyncGenerator<Uint8Array> {
  const inflate = gzipped ? await inflater(subjectOf(file)) : undefined;
  const reader = file.stream().getReader();
  let [read, made] = [0, 0];
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      for (const piece of piecesOf(next.value)) {
        read += piece.length;
        const bytes = inflate?.(piece, read === file.size) ?? piece;
        if ((made += bytes.length) > FILE_LIMITS.bytes) refuseSize(subjectOf(file), FILE_LIMITS.bytes);
        progress.share = read / file.size;
        yield* piecesOf(bytes);
      }
    }
  } finally {
    await reader.cancel();
  }
}

async function inflater(subject: string): Promise<(piece: Uint8Array, last: boolean) => Uint8Array> {
  const { Gunzip } = await import('fflate');
  const parts: Uint8Array[] = [];
  const gunzip = new Gunzip((part) => parts.push(part));
  return (piece, last) => {
    try {
      gunzip.push(piece, last);
    } catch {
      refuse(subject, '', 'its gzip data is damaged or cut short. Copy or export it again.');
    }
    return joined(parts.splice(0));
  };
}

export function joined(parts: readonly Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

export async function* decoded(
  subject: string,
  bytes: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  encoding = 'UTF-8',
): AsyncGenerator<string> {
  const decoder = new TextDecoder(encoding, { fatal: true });
  const decode = (piece?: Uint8Array): string => {
    try {
      return decoder.decode(piece, { stream: piece !== undefined });
    } catch {
      const mend =
        'Save it as UTF-8, or name its encoding with --encoding, such as gbk, windows-1252 or utf-16.';
      refuse(subject, '', `it is not ${encoding} text. ${mend}`);
    }
  };
  for await (const piece of bytes) yield decode(piece);
  yield decode();
}
