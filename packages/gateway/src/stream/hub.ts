/**
 * Sends frames to clients, and each frame leaves its client with the twin's state. A client that is slow, or that
 * events would leave inexact, is sent nothing for the time, and then what it missed or a new state. So the gateway holds
 * at most `MOST_UNSENT` and one catching-up for it, in buffers that all clients share.
 */
import type { TwinEvent } from '@shoptwin/core';
import { HEARTBEAT } from '@shoptwin/core/live/frame.js';
import type { Fault } from '@shoptwin/core/twin/fault.js';
import type { Journal } from '../store/journal.js';
import { frameText } from './frame-text.js';
import { Teller } from './teller.js';

/** One frame, encoded once for everyone. */
export interface Packet {
  cursor: string;
  json: Buffer;
}

export interface Client {
  send(packet: Packet): void;
  /** Bytes that the system has not taken yet. */
  unsent(): number;
  drop(): void;
}

/** The frame that leads from one batch to a later one. `at` is the twin's time before it. */
interface Step {
  from: number;
  at: number;
  exactUntil: number;
  packet: Packet;
}

interface Place {
  /** The batch that it has reached; undefined if it has nothing of ours. */
  n: number | undefined;
  /** The time of the last state that it was sent, or a later one. */
  stateAt: number;
  /** By `performance.now()`: when it was last sent anything, and a state. */
  sent: number;
  mended: number;
}

/** Bytes: waiting for one client, and kept for those that resume. */
const [MOST_UNSENT, MOST_KEPT] = [1_000_000, 8_000_000];
/** Milliseconds: between frames, between one client's states, and for which a client may read nothing. */
const [BEAT, MENDING, PATIENCE] = [50, 500, 120_000];
/** A large shop has fewer frames, so that they take about this share of the time at most. */
const SHARE = 0.25;
/** Milliseconds; but a flood of events must not make frames ever rarer and larger. */
const LONGEST_BEAT = 1000;

export class Hub {
  readonly clients = new Map<Client, Place>();
  private readonly teller: Teller;
  /** By `from`, the oldest first. */
  private readonly steps = new Map<number, Step & { to: number }>();
  private kept = 0;
  private n: number;
  private packets: Partial<Record<'opening' | 'state' | 'quiet', Packet>> = {};
  private timer: NodeJS.Timeout;

  constructor(private readonly journal: Journal) {
    this.teller = new Teller(journal.twin);
    this.n = journal.n;
    const beat = (): void => {
      const began = performance.now();
      this.advance();
      for (const [client, place] of this.clients) this.serve(client, place);
      const rest = (performance.now() - began) * (1 / SHARE - 1);
      this.timer = setTimeout(beat, Math.min(LONGEST_BEAT, Math.max(BEAT, rest)));
    };
    this.timer = setTimeout(beat, BEAT);
  }

  note(events: readonly TwinEvent[], faults: readonly Fault[]): void {
    this.teller.note(events, faults);
  }

  /** Sends a first frame at once. Returns what to call when the client has gone. */
  join(client: Client, after: string | undefined): () => void {
    this.advance();
    const given = Number(after?.split('-')[1]);
    const n = after === this.journal.cursorOf(given) ? given : undefined;
    const stateAt = this.steps.get(n!)?.at ?? Date.parse(this.teller.state.at);
    const place = { n: this.stepsFrom(n, stateAt) && n, stateAt, sent: -Infinity, mended: -Infinity };
    this.clients.set(client, place);
    this.serve(client, place);
    return () => void this.clients.delete(client);
  }

  close(): void {
    clearTimeout(this.timer);
    for (const client of this.clients.keys()) client.drop();
  }

  private advance(): void {
    const { n: from, teller, steps } = this;
    if (from === this.journal.n) return;
    const at = Date.parse(teller.state.at);
    const { events, exactUntil } = teller.tell();
    [this.n, this.packets] = [this.journal.n, {}];
    const packet = this.packetOf(JSON.stringify(events));
    steps.set(from, { from, to: this.n, at, exactUntil, packet });
    this.kept += packet.json.length;
    for (const oldest of steps.values()) {
      if (this.kept <= MOST_KEPT) break;
      steps.delete(oldest.from);
      this.kept -= oldest.packet.json.length;
    }
  }

  /** Undefined if some are gone, or would leave the client inexact. */
  private stepsFrom(n: number | undefined, stateAt: number): Step[] | undefined {
    const steps: Step[] = [];
    while (n !== this.n) {
      const step = this.steps.get(n!);
      if (!step || stateAt > step.exactUntil) return undefined;
      steps.push(step);
      n = step.to;
    }
    return steps;
  }

  private serve(client: Client, place: Place): void {
    const now = performance.now();
    if (client.unsent() > MOST_UNSENT) return now - place.sent > PATIENCE ? client.drop() : undefined;
    let packets = this.stepsFrom(place.n, place.stateAt)?.map(({ packet }) => packet);
    if (!packets) {
      if (now - place.mended < MENDING) return;
      const { state } = this.teller;
      const [kind, model] =
        place.n === undefined ? (['opening', this.journal.model] as const) : (['state'] as const);
      packets = [(this.packets[kind] ??= this.packetOf('[]', { model, state: JSON.stringify(state) }))];
      [place.stateAt, place.mended] = [Date.parse(state.at), now];
    }
    if (packets.length === 0 && now - place.sent < HEARTBEAT / 2) return;
    if (packets.length === 0) packets = [(this.packets.quiet ??= this.packetOf('[]'))];
    [place.n, place.sent] = [this.n, now];
    for (const packet of packets) client.send(packet);
  }

  private packetOf(events: string, base?: Parameters<typeof frameText>[2]): Packet {
    const cursor = this.journal.cursorOf(this.n);
    return { cursor, json: Buffer.from(frameText(cursor, events, base)) };
  }
}
