/**
 * Relays a page's calls to VDEVS devices, in the protocol of docs/reference/vdevs-devices.md. The page names a device;
 * its address, and the one mode in which it may be called, come only from the gateway's own configuration.
 */
import { shown } from '@shoptwin/core/model/wording.js';
import { DeviceSocket } from '@shoptwin/core/vdevs/devices/socket.js';
import type { WebSocket } from 'ws';

export type Devices = ReadonlyMap<string, { mode: string; url: string }>;

type Call = Parameters<DeviceSocket['call']>[0];

/** Calls that one page may have open, and bytes that may wait for it. */
const [MOST_CALLS, MOST_UNSENT] = [1000, 1_000_000];

export function bridge(page: WebSocket, devices: Devices): void {
  const sockets = new Map<string, DeviceSocket>();
  const open = new Map<number, AbortController>();
  const send = (message: object): void =>
    page.bufferedAmount > MOST_UNSENT ? page.terminate() : page.send(JSON.stringify(message));

  async function call({ id, device, block, mode, time, args }: Call & { id: number }): Promise<void> {
    const fail = (message: string): void => send({ type: 'failed', id, message });
    const known = devices.get(device);
    if (!known) return fail(`the gateway has no device ${shown(device)}. Name it with --device.`);
    if (known.mode !== mode)
      return fail(`the gateway lets ${shown(device)} be called only in ${known.mode} mode.`);
    if (open.size === MOST_CALLS) return fail(`the gateway has ${MOST_CALLS} calls open already.`);
    if (!sockets.has(known.url)) sockets.set(known.url, new DeviceSocket(known.url));
    const { signal } = open.set(id, new AbortController()).get(id)!;
    const onAxes: Call['onAxes'] = (values) => send({ type: 'axes', id, values });
    try {
      const reply = await sockets
        .get(known.url)!
        .call({ number: id, device, block, mode, time, args, signal, onAxes });
      send({ ...reply, type: 'done', id });
    } catch (error) {
      fail((error as Error).message);
    } finally {
      open.delete(id);
    }
  }

  page.on('message', (data: Buffer) => {
    let message;
    try {
      message = JSON.parse(data.toString()) as (Call & { type: string; id: number }) | null;
    } catch {
      return page.close(1007, 'A message is not JSON.');
    }
    if (typeof message?.id !== 'number') return;
    if (message.type === 'call' && !open.has(message.id)) void call(message);
    if (message.type !== 'cancel') return;
    open.get(message.id)?.abort();
    open.delete(message.id);
  });
  page.on('close', () => {
    for (const controller of open.values()) controller.abort();
    for (const socket of sockets.values()) socket.close();
  });
}
