import type { MqttClient } from 'mqtt';
import { refuse } from '../../model/input-error.js';
import { shown } from '../../model/wording.js';
import { pause, reconnecting } from '../reconnect.js';
import { brokerOf, holdConnection, type BrokerOptions } from './connection.js';

export interface MqttPublisher {
  /** Retained, at QoS 1. Of what waits to be sent to a topic, only the newest is kept. */
  publish(topic: string, text: string): void;
  /** Gives the broker a moment to take what waits. */
  close(): Promise<void>;
}

/** Past this many topics that wait, the oldest is dropped. */
const MOST_WAITING = 1000;
/** Few brokers take more unacknowledged messages than this. */
const IN_FLIGHT = 10;
/** Milliseconds. */
const LAST_CHANCE = 2000;

export function mqttPublisher(options: BrokerOptions & { rebirth?: boolean }): MqttPublisher {
  // A broker would drop a source that had the same id.
  const broker = brokerOf({ ...options, clientId: undefined });
  /** Each stays until the broker has answered, so it is sent again on the next connection. */
  const waiting = new Map<string, string>();
  let send = (): void => {};
  let emptied: AbortController | undefined;

  function use(client: MqttClient): void {
    const flying = new Set<string>();
    send = () => {
      if (waiting.size === 0) emptied?.abort();
      const room = Math.min(IN_FLIGHT, client.serverProperties?.receiveMaximum ?? Infinity);
      for (const [topic, text] of waiting) {
        if (!client.connected || client.disconnecting || flying.size >= room) return;
        if (flying.has(topic)) continue;
        flying.add(topic);
        client.publish(topic, text, { qos: 1, retain: true }, (error) => {
          if (error && (!client.connected || client.disconnecting)) return;
          flying.delete(topic);
          if (waiting.get(topic) === text) waiting.delete(topic);
          send();
        });
      }
    };
    client.on('connect', send);
  }
  const connection = reconnecting(
    broker,
    () => (_, signal) => holdConnection(broker, signal, use),
  ).subscribe();

  return {
    publish(topic, text) {
      // A broker hangs up on such a topic, and it would be sent again for ever.
      if (!/^[^+#\0]+$/.test(topic)) refuse('source', 'topic', `${shown(topic)} cannot be published to.`);
      waiting.delete(topic);
      waiting.set(topic, text);
      if (waiting.size > MOST_WAITING) waiting.delete(waiting.keys().next().value!);
      send();
    },
    async close() {
      emptied = new AbortController();
      if (waiting.size > 0) await pause(LAST_CHANCE, emptied.signal);
      connection.unsubscribe();
    },
  };
}
