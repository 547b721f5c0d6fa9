/** An OPC UA server as a source. Each connection browses afresh, as a restart may change any node's id. */
import { setTimeout as delay } from 'node:timers/promises';
import type { MappingInput } from '@shoptwin/core/live/mapping-schema.js';
import type { News, Source } from '@shoptwin/core/live/message.js';
import { addressOf, pause, reconnecting } from '@shoptwin/core/live/reconnect.js';
import { refuse } from '@shoptwin/core/model/input-error.js';
import { shown } from '@shoptwin/core/model/wording.js';
import { HEARTBEAT_INTERVAL, HEARTBEAT_RULE, heartbeatOf } from './heartbeat.js';
import { loadLibrary } from './opcua/library.js';
import { monitor } from './opcua/monitor.js';
import { MODES, openSession, type Security, type Server } from './opcua/session.js';
import { TagFinder } from './opcua/tags.js';
import { isBad } from './opcua/values.js';

export interface OpcuaOptions {
  url: string;
  username?: string;
  password?: string;
  /** Default: `encrypt`. With any other, the server decides whether a password is encrypted. */
  security?: Security;
  /** The folder of our certificate, and of those that are trusted or rejected. */
  pki: string;
  /** More topics, each with a node's id, such as `nsu=urn:press;s=Strokes`. */
  nodes?: Record<string, string>;
}

/** States by name, and by number for variables that are named in `nodes`. */
const each = <const Says>(says: Says, states: Record<string, number>): Record<string, Says> =>
  Object.fromEntries(Object.entries(states).flatMap((state) => state.map((key) => [key, says])));

export const OPCUA_RULES: NonNullable<MappingInput['rules']> = [
  {
    type: 'status',
    topic: '{machine}/Machinery/ItemState',
    values: {
      ...each('down', { NotAvailable: 0, OutOfService: 1 }),
      ...each('idle', { NotExecuting: 2 }),
      ...each('working', { Executing: 3 }),
    },
  },
  {
    type: 'status',
    topic: '{machine}/Machinery/OperationMode',
    values: { ...each('ok', { Processing: 3 }), '*': 'idle' },
  },
  {
    type: 'status',
    topic: '{machine}/PackML/State',
    values: {
      ...each('working', { Execute: 6, Completing: 16 }),
      ...each('down', { Clearing: 1, Aborting: 8, Aborted: 9, Holding: 10, Held: 11, Unholding: 12 }),
      ...each('idle', { Stopped: 2, Starting: 3, Idle: 4, Suspended: 5, Stopping: 7 }),
      ...each('idle', { Suspending: 13, Unsuspending: 14, Resetting: 15, Complete: 17 }),
    },
  },
  { type: 'count', topic: '{machine}/PackML/ProdProcessedCount' },
  { type: 'signal', topic: '{machine}/Axes/{name}' },
  HEARTBEAT_RULE,
];

const OF_MACHINE = /^[^/]+(?=\/(Machinery|PackML|Axes)\/)/;
/** Milliseconds: for the server to say how it is, and to take our leave. */
const [PATIENCE, LEAVING] = [15_000, 2000];
const [SERVER_STATE, RUNNING] = ['ns=0;i=2259', 0];

/** Throws an `InputError` for a bad URL or security. */
export function opcuaSource(options: OpcuaOptions): Source {
  const { security = 'encrypt', pki, nodes = {} } = options;
  if (!Object.hasOwn(MODES, security))
    refuse('source', 'security', `expected "none", "sign" or "encrypt", but found ${shown(security)}.`);
  const server = { ...addressOf(options, ['opc.tcp']), security, pki };

  return reconnecting(server, () => async (tell, signal) => {
    const ending = new AbortController();
    const closers: (() => Promise<void>)[] = [];
    const closeAll = async (): Promise<void> => {
      for (const close of closers.splice(0).reverse())
        await Promise.race([close().catch(() => {}), delay(LEAVING, undefined, { ref: false })]);
    };
    const end = (): void => ending.abort();
    signal.addEventListener('abort', end);
    try {
      await new Promise<void>((resolve, fail) => {
        ending.signal.addEventListener('abort', () => resolve());
        const link: Link = {
          tell: (news) => ending.signal.aborted || tell(news),
          fail,
          signal: ending.signal,
          closeLater(close) {
            closers.push(close);
            ending.signal.throwIfAborted();
          },
        };
        // What was still being opened at the end is closed too.
        void follow(server, nodes, link).catch(fail).finally(closeAll);
      });
    } finally {
      signal.removeEventListener('abort', end);
      end();
      void closeAll();
    }
  });
}

/** One connection's ties to its source. */
interface Link {
  tell(news: News): void;
  fail(error: unknown): void;
  signal: AbortSignal;
  closeLater(close: () => Promise<void>): void;
}

async function follow(
  server: Server,
  nodes: Record<string, string>,
  { tell, fail, signal, closeLater }: Link,
): Promise<void> {
  const opcua = await loadLibrary();
  const { client, session } = await openSession(opcua, server, closeLater);
  client.on('close', () => fail(new Error('The connection to the server was closed.')));
  const finder = new TagFinder(opcua, session, await session.readNamespaceArray());
  const tags = await finder.find(nodes);
  tell({ isConnected: true });
  for (const malformed of finder.faults) tell({ malformed });
  await monitor(opcua, session, tags, tell, fail);

  const machines = new Set(tags.flatMap(({ topic }) => OF_MACHINE.exec(topic)?.[0] ?? []));
  for (await pause(HEARTBEAT_INTERVAL, signal); !signal.aborted; await pause(HEARTBEAT_INTERVAL, signal)) {
    const timer = setTimeout(() => fail(new Error('The server stopped answering.')), PATIENCE).unref();
    const state = await session.read({ nodeId: SERVER_STATE, attributeId: opcua.AttributeIds.Value });
    clearTimeout(timer);
    if (isBad(state) || state.value.value !== RUNNING) throw new Error('The server is not running.');
    tell({ messages: [...machines].map(heartbeatOf) });
  }
}
