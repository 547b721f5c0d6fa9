/** The two ways in which frames travel. */
import type { ServerResponse } from 'node:http';
import type { WebSocket } from 'ws';
import type { Client } from './hub.js';

export function socketClient(socket: WebSocket): Client {
  return {
    send: ({ json }) => socket.send(json, { binary: false }),
    unsent: () => socket.bufferedAmount,
    drop: () => socket.terminate(),
  };
}

export function eventStreamClient(response: ServerResponse): Client {
  // The second asks a proxy not to hold frames back.
  response.writeHead(200, { 'Content-Type': 'text/event-stream', 'X-Accel-Buffering': 'no' });
  return {
    send({ cursor, json }) {
      for (const part of [`id: ${cursor}\ndata: `, json, '\n\n']) response.write(part);
    },
    unsent: () => response.writableLength,
    drop: () => response.destroy(),
  };
}
