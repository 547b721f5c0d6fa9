/**
 * Acknowledges QoS 1 messages later than mqtt.js can: it reads no further packet until it has acknowledged the last,
 * which would allow one message for each write to a disk.
 */
import type { MqttClient } from 'mqtt';

/** Given this, the callback of `handleMessage` reads on and sends no PUBACK. */
export const WITHHELD = new Error('Not yet acknowledged.');

/** The same four bytes in MQTT 3.1.1 and 5. */
const puback = (id: number): number[] => [0x40, 2, id >> 8, id & 0xff];

/** Gives each message's `acknowledge`. MQTT wants PUBACKs in the order of the messages, so one may wait for others. */
export function receiptsOf(client: MqttClient): (messageId: number) => () => void {
  const waiting: { id: number; isSafe: boolean }[] = [];
  let isDue = false;
  const send = (): void => {
    isDue = false;
    const unsafe = waiting.findIndex(({ isSafe }) => !isSafe);
    const bytes = waiting.splice(0, unsafe < 0 ? waiting.length : unsafe).flatMap(({ id }) => puback(id));
    if (bytes.length > 0 && client.connected && !client.disconnecting)
      client.stream.write(Uint8Array.from(bytes));
  };
  return (id) => {
    const receipt = { id, isSafe: false };
    waiting.push(receipt);
    return () => {
      receipt.isSafe = true;
      if (!isDue) queueMicrotask(send);
      isDue = true;
    };
  };
}
