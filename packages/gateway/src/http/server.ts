/** Puts every request and every upgrade through the guard, and then to the API, the dashboard or the tags' files. */
import { once } from 'node:events';
import { createServer, STATUS_CODES, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import sirv from 'sirv';
import { sendJson, type Api } from './api.js';
import { DASHBOARD, POLICY } from './dashboard.js';
import type { Guard } from './guard.js';
import { Refusal } from './refusal.js';

export interface ServerOptions {
  host: string;
  port: number;
  /** The folder of the built tags. */
  files: string;
}

const MOST_CONNECTIONS = 2000;
/** Bytes in a message from a page, and milliseconds in which a request must arrive. */
const [LONGEST_MESSAGE, LONGEST_REQUEST] = [1_000_000, 30_000];

const HEADERS = new Map([
  ['Content-Security-Policy', POLICY],
  ['X-Content-Type-Options', 'nosniff'],
  // The dashboard's URL may hold the token.
  ['Referrer-Policy', 'no-referrer'],
  ['Cache-Control', 'no-cache'],
  ['Vary', 'Origin'],
]);

const PREFLIGHT = { 'Access-Control-Allow-Headers': 'Authorization, Content-Type, Last-Event-ID' };

function missing(): Refusal {
  return new Refusal(404, 'There is nothing at this path for this method.');
}

function refuse(response: ServerResponse, error: unknown): void {
  if (response.headersSent) return void response.destroy();
  const status = error instanceof Refusal ? error.status : 500;
  if (status === 429 || status === 503) response.setHeader('Retry-After', 1);
  if (status === 401) response.setHeader('WWW-Authenticate', 'Bearer');
  sendJson(response, JSON.stringify({ error: (error as Error).message }), status);
}

export async function listen(
  api: Api,
  guard: Guard,
  { host, port, files }: ServerOptions,
): Promise<{ url: string; close: () => void }> {
  // It lists the folder once, and serves only what was in that list.
  const sendFile = sirv(files, { etag: true, extensions: [] });
  const sockets = new (await import('ws')).WebSocketServer({ noServer: true, maxPayload: LONGEST_MESSAGE });

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    for (const [name, value] of HEADERS) response.setHeader(name, value);
    const url = guard.admit(request);
    const { method, headers } = request;
    const { pathname } = url;
    if (headers.origin) response.setHeader('Access-Control-Allow-Origin', headers.origin);
    if (method === 'OPTIONS') return void response.writeHead(204, PREFLIGHT).end();
    const page = method === 'GET' ? DASHBOARD.get(pathname) : undefined;
    if (page)
      return void response.writeHead(200, { 'Content-Type': `${page.type}; charset=utf-8` }).end(page.text);
    if (method === 'GET' && pathname.startsWith('/dist/')) {
      request.url = pathname.slice('/dist'.length);
      return sendFile(request, response, () => refuse(response, missing()));
    }
    guard.requireToken(request, url);
    const handle = api.requests[`${method} ${pathname}`];
    if (!handle) throw missing();
    response.setHeader('Cache-Control', 'no-store');
    await handle(response, url.searchParams);
  }

  const server = createServer({ requestTimeout: LONGEST_REQUEST, keepAlive: true }, (request, response) => {
    answer(request, response).catch((error) => refuse(response, error));
  });
  server.maxConnections = MOST_CONNECTIONS;
  server.on('upgrade', (request, socket, head) => {
    socket.on('error', () => socket.destroy());
    try {
      const url = guard.admit(request);
      guard.requireToken(request, url);
      const handle = api.sockets[url.pathname];
      if (!handle) throw missing();
      sockets.handleUpgrade(request, socket, head, (client) =>
        handle(
          client.on('error', () => client.terminate()),
          url.searchParams,
        ),
      );
    } catch (error) {
      const { status = 500, message } = error as Refusal;
      socket.end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\n\r\n${message}`, () =>
        socket.destroy(),
      );
    }
  });

  await once(server.listen(port, host), 'listening').catch(({ code, message }: NodeJS.ErrnoException) => {
    const cause = code === 'EADDRINUSE' ? 'the port is in use. Give another --port.' : message;
    throw new Error(`Cannot listen on ${host}, port ${port}: ${cause}`);
  });
  return {
    url: `http://${host.includes(':') ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`,
    close() {
      for (const client of sockets.clients) client.close(1001);
      server.close().closeAllConnections();
    },
  };
}
