/** A device at the other end of a WebSocket. One connection carries the calls of all devices at its address. */
import * as v from 'valibot';
import { parse, text } from '../../model/fields.js';
import type { SignalValues } from '../../twin/signal-schema.js';
import { openSocket } from '../../work/socket.js';
import type { Command, DeviceAnswer } from './device.js';

const messageSchema = v.looseObject({ type: text, id: v.optional(v.number()) });
/** Characters. */
const LONGEST_MESSAGE = 1_000_000;

interface Pending {
  command: Command;
  resolve(answer: DeviceAnswer): void;
  reject(error: unknown): void;
}

export class DeviceSocket {
  private socket: Promise<WebSocket> | undefined;
  private readonly pending = new Map<number, Pending>();
  private lastId = 0;

  constructor(private readonly url: string) {}

  /** It connects if it must. A call that is cut off fails, and is never sent again. */
  async call(command: Command): Promise<DeviceAnswer> {
    const { device, block, mode, args, time, signal } = command;
    const socket = await (this.socket ??= this.connect());
    signal.throwIfAborted();
    const id = ++this.lastId;
    const cancel = (): void => {
      if (this.pending.delete(id)) socket.send(JSON.stringify({ type: 'cancel', id }));
    };
    return new Promise<DeviceAnswer>((resolve, reject) => {
      this.pending.set(id, { command, resolve, reject });
      signal.addEventListener('abort', cancel);
      socket.send(JSON.stringify({ type: 'call', id, device, block, mode, time, args }));
    }).finally(() => this.pending.delete(id));
  }

  close(): void {
    void this.socket?.then(
      (socket) => socket.close(),
      () => {},
    );
  }

  /** Its errors leave out the address, which may hold a password. */
  private async connect(): Promise<WebSocket> {
    const lose = (why: string): Error => {
      this.socket = undefined;
      const error = new Error(why);
      for (const { reject } of this.pending.values()) reject(error);
      return error;
    };
    const socket = await openSocket(this.url).catch(() =>
      Promise.reject(lose('its address cannot be opened')),
    );
    return new Promise((resolve, reject) => {
      let isOpen = false;
      socket.onopen = () => {
        isOpen = true;
        resolve(socket);
      };
      socket.onerror = () => {};
      socket.onclose = () => reject(lose(isOpen ? 'the connection was lost' : 'it cannot be reached'));
      socket.onmessage = ({ data }) => this.receive(data);
    });
  }

  private receive(data: unknown): void {
    let concerned = [...this.pending.values()];
    try {
      if (typeof data !== 'string' || data.length > LONGEST_MESSAGE)
        throw new Error('it sent something other than a short text');
      const { type, id, ...rest } = parse("device's message", messageSchema, JSON.parse(data));
      const call = this.pending.get(id!);
      // A late answer, or a message of a kind that is not ours.
      if (!call) return;
      concerned = [call];
      if (type === 'axes') call.command.onAxes(rest.values as SignalValues);
      if (type === 'done')
        call.resolve({ duration: rest.duration, value: rest.value, joints: rest.joints } as DeviceAnswer);
      if (type === 'failed')
        call.reject(
          new Error(typeof rest.message === 'string' ? rest.message.slice(0, 500) : 'it gave no cause'),
        );
    } catch (error) {
      for (const { reject } of concerned)
        reject(error instanceof SyntaxError ? new Error('it sent something other than JSON') : error);
    }
  }
}
