/** What each path under /api/ does. */
import { newsOf } from '@shoptwin/core/live/payload.js';
import { INSTANT_PATTERN } from '@shoptwin/core/model/time.js';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { pipeline } from 'node:stream/promises';
import { setImmediate } from 'node:timers/promises';
import type { WebSocket } from 'ws';
import { bridge, type Devices } from '../devices.js';
import type { Forecaster } from '../forecaster.js';
import type { Health } from '../health.js';
import type { Intake } from '../intake.js';
import { history } from '../store/history.js';
import type { Journal } from '../store/journal.js';
import { eventStreamClient, socketClient } from '../stream/clients.js';
import type { Hub } from '../stream/hub.js';
import { Refusal } from './refusal.js';

export interface Parts {
  journal: Journal;
  hub: Hub;
  intake: Intake;
  health: Health;
  forecaster: Forecaster;
  devices: Devices;
  isSimulated: boolean;
}

export interface Api {
  /** By method and path. */
  requests: Record<string, (response: ServerResponse, query: URLSearchParams) => void | Promise<void>>;
  /** By path. */
  sockets: Record<string, (socket: WebSocket, query: URLSearchParams) => void>;
}

/** Bytes. */
const LONGEST_BODY = 4_000_000;
/** In one answer. */
const [MOST_FAULTS, MOST_FORECASTS] = [20, 100];

export function sendJson(response: ServerResponse, json: string, status = 200): void {
  response.writeHead(status, { 'Content-Type': 'application/json' }).end(json);
}

function instantIn(query: URLSearchParams, name: string, otherwise: number): number {
  // A plus that is not escaped arrives as a space.
  const given = query.get(name)?.replace(/ (?=[\d:]+$)/, '+');
  if (given === undefined) return otherwise;
  if (INSTANT_PATTERN.test(given) && !Number.isNaN(Date.parse(given))) return Date.parse(given);
  throw new Refusal(400, `"${name}" is not an instant. Give one such as 2027-01-04T10:00:00Z.`);
}

async function bodyOf(request: IncomingMessage): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  // The rest is read and thrown away, as a sender that is cut off would not see the answer.
  for await (const chunk of request as AsyncIterable<Buffer>)
    if ((size += chunk.length) <= LONGEST_BODY) chunks.push(chunk);
  if (size > LONGEST_BODY) throw new Refusal(413, `The body is past the limit of ${LONGEST_BODY / 1e6} MB.`);
  return Buffer.concat(chunks).toString();
}

/** A reader that keeps up must not keep the sources waiting. */
async function* inTurns(lines: Iterable<string>): AsyncGenerator<string> {
  for (const line of lines) yield await setImmediate(`${line}\n`);
}

export function apiOf({ journal, hub, intake, health, forecaster, devices, isSimulated }: Parts): Api {
  const { twin, store } = journal;
  return {
    requests: {
      'GET /api/state': (response) => sendJson(response, JSON.stringify(twin.state)),
      'GET /api/model': (response) => sendJson(response, journal.model),
      'GET /api/forecast': (response) => sendJson(response, forecaster.latest()),

      'GET /api/forecasts'(response, query) {
        const rows = store.forecastsBefore(instantIn(query, 'before', Number.MAX_VALUE), MOST_FORECASTS);
        const list = rows.map(({ stored, forecast, score }) => ({
          madeAt: new Date(stored),
          ...(JSON.parse(forecast) as object),
          trackRecord: JSON.parse(score) as unknown,
        }));
        sendJson(response, JSON.stringify(list));
      },

      'GET /api/health'(response) {
        const { isWell, failures, sources, malformed } = health;
        const { late, contradictory, repeated } = twin.faults;
        const report = {
          ok: isWell,
          failures,
          sources,
          malformed,
          stored: intake.counts.stored,
          repeatedIds: intake.counts.repeated,
          faults: { repeated, late, contradictory },
          cursor: journal.cursorOf(journal.n),
          clients: hub.clients.size,
          memory: process.memoryUsage.rss(),
        };
        sendJson(response, JSON.stringify(report), isWell ? 200 : 503);
      },

      'GET /api/stream'(response, query) {
        // A browser that reconnects by itself keeps its first URL, so the header is the newer.
        const after = (response.req.headers['last-event-id'] as string | undefined) ?? query.get('after');
        response.on('close', hub.join(eventStreamClient(response), after ?? undefined));
      },

      async 'GET /api/history'(response, query) {
        const [from, to] = [instantIn(query, 'from', -Number.MAX_VALUE), instantIn(query, 'to', Infinity)];
        if (from > to) throw new Refusal(400, '"from" is after "to". Swap them.');
        response.setHeader('Content-Type', 'application/x-ndjson');
        await pipeline(inTurns(history(journal, from, to)), response);
      },

      async 'POST /api/events'(response, query) {
        if (isSimulated)
          throw new Refusal(409, 'This shop is simulated. Start the gateway with --http to post events.');
        const receipt = await intake.post(
          newsOf(await bodyOf(response.req), { topic: query.get('topic') ?? '' }),
        );
        if (!receipt) throw new Refusal(503, health.failures.store!);
        const { accepted, faults } = receipt;
        const answer = { accepted, refused: faults.length, faults: faults.slice(0, MOST_FAULTS) };
        sendJson(response, JSON.stringify(answer), accepted === 0 && faults.length > 0 ? 400 : 200);
      },
    },
    sockets: {
      '/api/stream': (socket, query) =>
        socket.on('close', hub.join(socketClient(socket), query.get('after') ?? undefined)),
      ...(devices.size > 0 && { '/api/devices': (socket: WebSocket) => bridge(socket, devices) }),
    },
  };
}
