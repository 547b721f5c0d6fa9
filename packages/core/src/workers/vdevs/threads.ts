/** Where VDEVS models run: on workers of their own, which all the runs of a page or a process share. */
import { refuse } from '../../model/input-error.js';
import { shown } from '../../model/wording.js';
import type { SourceOptions } from '../../vdevs/options.js';
import { registeredFunctions } from '../../vdevs/registry.js';
import type { Ask, Outcome, Sources, VdevsRunner } from '../../vdevs/runner.js';
import type { Session, Setup } from '../../vdevs/session.js';
import { sendInputErrors } from '../input-errors.js';
import { node } from '../node.js';
import { Places } from '../places.js';
import { fromSource, inBrowser, inNode, unlessAborted, type Connection } from '../thread.js';

type Worker = Connection<VdevsRunner, true>;
type Thread = Pick<Worker, 'lost' | 'hold'> & { runner: VdevsRunner | Worker['runner'] };

const WORKER_FILE = 'vdevs-worker.js';
const places = new Places<VdevsRunner, true>(
  node
    ? [inNode(() => new URL(WORKER_FILE, import.meta.url))]
    : [
        inBrowser(() => new Worker(new URL(/* @vite-ignore */ './vdevs-worker.js', import.meta.url))),
        fromSource(() => import('./source.js')),
      ],
  (runner) => runner.greet(),
);

let here: VdevsRunner | undefined;
let sessions = 0;

/** The worker at this place; or the calling thread, with no place or where the host allows no worker. */
export async function threadAt(place: number | undefined): Promise<Thread> {
  sendInputErrors();
  const worker = place === undefined ? undefined : await places.at(place);
  if (worker) return worker;
  const { VdevsRunner } = await import('../../vdevs/runner.js');
  return { runner: (here ??= new VdevsRunner()), lost: new AbortController().signal, hold: () => () => {} };
}

/** Keeps a Node process alive until the thread has answered. */
function on<Result>(
  thread: Thread,
  work: () => Result | Promise<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  const release = thread.hold();
  return unlessAborted((async () => work())(), [signal, thread.lost]).finally(release);
}

export function sourcesOf(text: string, name = ''): Sources {
  if (typeof text !== 'string')
    refuse('VDEVS model', '', `expected its source as text, but found ${shown(text)}.`);
  return { main: { name, text }, imported: new Map() };
}

/** A function cannot be posted, so the work is done again with the files that it asks for, until it has them all. */
export async function withImports<Result>(
  thread: Thread,
  sources: Sources,
  { load, signal }: SourceOptions,
  work: () => Outcome<Result> | Promise<Outcome<Result>>,
): Promise<Result> {
  const read = async (path: string): Promise<string> => {
    if (!load) throw new Error('there is nowhere to import from. Give the "load" option.');
    const text = await load(path);
    if (typeof text !== 'string') throw new Error('there is no such file.');
    return text;
  };
  for (;;) {
    const outcome = await on(thread, work, signal);
    if ('result' in outcome) return outcome.result;
    for (const path of outcome.wanted)
      sources.imported.set(
        path,
        await read(path).catch((error: Error) => ({ error: String(error?.message ?? error) })),
      );
  }
}

export interface Remote extends Pick<Session, 'twinModel'> {
  ask: Ask;
  isOnWorker: boolean;
}

/** A model that calls registered functions runs on the calling thread, where they are. */
export async function openSession(
  place: number | undefined,
  sources: Sources,
  setup: Setup,
  options: SourceOptions,
): Promise<Remote> {
  const [thread, id] = [await threadAt(place), sessions++];
  const isOnWorker = thread.runner !== here;
  const elsewhere = isOnWorker ? [...registeredFunctions.keys()] : [];
  const ask = ((method, ...args) => on(thread, () => thread.runner.ask(id, method, ...args))) as Ask;
  const opened = await withImports(thread, sources, options, () =>
    thread.runner.open(id, sources, setup, elsewhere),
  ).catch((error: unknown) => {
    // It may yet open, if this is an abort.
    ask('close').catch(() => {});
    throw error;
  });
  return opened ? { ...opened, ask, isOnWorker } : openSession(undefined, sources, setup, options);
}
