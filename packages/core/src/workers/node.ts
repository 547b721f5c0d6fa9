/** The little of Node that workers need. It is looked up, not imported, so that bundlers have nothing to resolve. */
import type { NodeEndpoint } from 'comlink/dist/umd/node-adapter.js';

export interface NodeWorker extends NodeEndpoint {
  ref(): void;
  unref(): void;
  terminate(): unknown;
  once(event: 'error' | 'exit', listener: (cause: unknown) => void): void;
}

interface Builtins {
  'node:worker_threads': {
    Worker: new (url: string | URL, options: { execArgv: string[]; workerData: string }) => NodeWorker;
    parentPort: NodeEndpoint | null;
    workerData: unknown;
  };
  'node:os': { availableParallelism(): number };
}

interface Host {
  process?: { getBuiltinModule?<Id extends keyof Builtins>(id: Id): Builtins[Id] };
}

/** Tells a worker that the pool started from one that the host did. */
export const WORKER_NAME = 'shoptwin';

const { process } = globalThis as Host;

/** Undefined wherever there are web workers. */
export const node =
  typeof Worker === 'undefined' && process?.getBuiltinModule
    ? { threads: process.getBuiltinModule('node:worker_threads'), os: process.getBuiltinModule('node:os') }
    : undefined;
