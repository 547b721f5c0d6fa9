/** What a server that can resume sends to a page, over a WebSocket or as server-sent events. */
import type { ModelInput } from '../model/schema.js';
import type { TwinEvent } from '../twin/events.js';
import type { StateInput } from '../twin/state.js';

export interface Frame {
  /** A client that connects with `?after=` this is sent all that followed, or else a state. */
  cursor: string;
  /** Only beside a state. */
  model?: ModelInput;
  /** It replaces all that the client knew. */
  state?: StateInput;
  /** They follow the state. A frame with none says that the server is still there. */
  events: TwinEvent[];
}

/** Milliseconds: the longest that a server of frames is silent. */
export const HEARTBEAT = 10_000;

export function isFrame(value: unknown): value is Frame {
  const { cursor, events } = (value ?? {}) as Partial<Frame>;
  return typeof cursor === 'string' && Array.isArray(events);
}
