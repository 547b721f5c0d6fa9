/** Runs a command again whenever its input is saved. */
import { contentOf } from '@shoptwin/core/import/tables/write/content.js';
import { watch } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import { concatMap, debounceTime, lastValueFrom, merge, Observable, startWith, tap } from 'rxjs';
import { isSameFile, isTableFile, statOf } from './shop-files/paths.js';

/** Milliseconds of quiet that end a save, which may take several writes and renames. */
const SETTLED = 300;

/** A run that a change outdates is aborted. One that fails is reported, and the watch goes on. */
export async function runWatching(
  inputs: string[],
  out: string | undefined,
  run: (signal: AbortSignal) => Promise<void>,
): Promise<void> {
  if (inputs.length === 0) throw new Error('Give a model for --watch to watch.');
  const changes = merge(...(await Promise.all(inputs.map((input) => changesOf(input, out)))));
  let latest: AbortController | undefined;
  const attempt = async (): Promise<void> => {
    const { signal } = (latest = new AbortController());
    await run(signal).catch((error: Error) => signal.aborted || console.error(error.message));
    if (!signal.aborted) console.error('Watching for changes. Press Ctrl+C to stop.');
  };
  await lastValueFrom(
    changes.pipe(
      tap(() => latest?.abort()),
      debounceTime(SETTLED),
      startWith(undefined),
      concatMap(attempt),
    ),
  );
}

async function changesOf(input: string, out: string | undefined): Promise<Observable<void>> {
  const found = await statOf(input);
  if (found?.isDirectory())
    return changesIn(input, (name) => isTableFile(name) && contentOf(name) !== 'result');
  if (!found?.isFile()) throw new Error(`Cannot watch ${input}: there is no such file or folder.`);
  if (out !== undefined && (await isSameFile(out, input)))
    throw new Error(`Cannot save to ${out} while watching it: each result would start another run.`);
  // Editors save by putting a new file in the old one's place, which only its folder sees.
  const path = await realpath(input);
  return changesIn(dirname(path), (name) => name === basename(path));
}

function changesIn(folder: string, isInput: (name: string) => boolean): Observable<void> {
  return new Observable((changes) => {
    const watcher = watch(folder, (_, name) => name !== null && isInput(name) && changes.next());
    watcher.on('error', (error) => changes.error(error));
    return () => watcher.close();
  });
}
