import type { Stats } from 'node:fs';
import { chmod, mkdir, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';

export function statOf(path: string): Promise<Stats | undefined> {
  return stat(path).catch(() => undefined);
}

export function isTableFile(name: string): boolean {
  return /^[^.].*\.[ct]sv$/i.test(name);
}

/** By identity, as links and letter case give one file many paths. */
export async function isSameFile(path: string, other: string): Promise<boolean> {
  const [first, second] = await Promise.all([statOf(path), statOf(other)]);
  return first !== undefined && first.ino === second?.ino && first.dev === second.dev;
}

/** Writes every file beside its place before moving any there, so that a full disk leaves the old ones whole. */
export async function replaceFiles(contents: Map<string, Blob>): Promise<void> {
  const moves: [from: string, to: string][] = [];
  try {
    for (const [path, content] of contents) {
      const target = await realpath(path).catch(() => path);
      const draft = join(dirname(target), `.${basename(target)}.${process.pid}.tmp`);
      await mkdir(dirname(target), { recursive: true });
      moves.push([draft, target]);
      await writeFile(draft, new Uint8Array(await content.arrayBuffer()), { flush: true });
      const old = await statOf(target);
      if (old) await chmod(draft, old.mode);
    }
    for (const [draft, target] of moves) await rename(draft, target);
  } finally {
    for (const [draft] of moves) await rm(draft, { force: true });
  }
}
