/** A broker's messages as a source: JSON, plain values or Sparkplug B. */
import type { IPublishPacket, MqttClient } from 'mqtt';
import { refuse } from '../../model/input-error.js';
import { shown } from '../../model/wording.js';
import type { News, Source } from '../message.js';
import { newsOf } from '../payload.js';
import { reconnecting } from '../reconnect.js';
import { brokerOf, holdConnection, type BrokerOptions } from './connection.js';
import { receiptsOf, WITHHELD } from './receipts.js';
import type { Sparkplug } from './sparkplug.js';

export { mqttPublisher, type MqttPublisher } from './publisher.js';

export interface MqttOptions extends BrokerOptions {
  topics: string[];
  /** Whether a Sparkplug node may be asked for its births. That writes to the plant. */
  rebirth?: boolean;
}

const FILTER = /^(?=.)((\+|[^/+#]*)\/)*(\+|#|[^/+#]*)$/;
/** A SUBACK's codes from this one up are refusals. */
const REFUSED = 0x80;
const decoder = new TextDecoder('utf-8', { fatal: true });

/** Throws an `InputError` for a bad URL or topic. */
export function mqttSource(options: MqttOptions): Source {
  const { topics, rebirth } = options;
  const broker = brokerOf(options);
  if (topics.length === 0) refuse('source', 'topics', 'expected at least one topic.');
  for (const topic of topics)
    if (!FILTER.test(topic)) refuse('source', 'topics', `${shown(topic)} is not an MQTT topic filter.`);

  return reconnecting(broker, () => {
    // Aliases outlast a connection, as births are not sent again.
    let sparkplug: Sparkplug | undefined;

    function listen(client: MqttClient, tell: (news: News) => void): void {
      const receiptFor = receiptsOf(client);
      const read = ({ topic, payload, retain }: IPublishPacket): News[] => {
        const bytes = payload as Uint8Array;
        if (!isSparkplug(topic)) return [textIn(bytes, topic, retain)];
        const { news, request } = sparkplug!.read(topic, bytes, retain, Date.now());
        if (request && rebirth) client.publish(request.topic, request.payload as IPublishPacket['payload']);
        return news;
      };
      client.handleMessage = (packet, readOn) => {
        const deliver = (): void => {
          // What is left of a dead connection comes again on the next.
          if (client.disconnecting) return readOn(WITHHELD);
          const all = read(packet);
          const isHeld = packet.qos === 1 && Boolean(broker.clientId);
          if (isHeld) Object.assign(all.at(-1)!, { acknowledge: receiptFor(packet.messageId!) });
          all.forEach(tell);
          readOn(isHeld ? WITHHELD : undefined);
        };
        if (sparkplug || !isSparkplug(packet.topic)) return deliver();
        // No later packet is read meanwhile, so the order holds.
        import('./sparkplug.js')
          .then(({ Sparkplug }) => (sparkplug ??= new Sparkplug()))
          .then(deliver, (error) => client.emit('error', error));
      };
      client.on('connect', () => client.subscribe(topics, { qos: 1 }, () => {}));
      client.on('packetreceive', (packet) => {
        if (packet.cmd !== 'suback') return;
        const refused = topics.filter((_, t) => (packet.granted[t] as number) >= REFUSED);
        const cause = `The broker refused to subscribe to ${refused.map(shown).join(', ')}.`;
        if (refused.length === topics.length) return void client.emit('error', new Error(cause));
        tell({ isConnected: true });
        if (refused.length > 0) tell({ malformed: cause });
      });
    }
    return (tell, signal) => holdConnection(broker, signal, (client) => listen(client, tell));
  });
}

function isSparkplug(topic: string): boolean {
  return topic.startsWith('spBv1.0/');
}

function textIn(bytes: Uint8Array, topic: string, isRetained: boolean): News {
  try {
    return newsOf(decoder.decode(bytes), isRetained ? { topic, isStanding: true } : { topic });
  } catch {
    return { malformed: `${shown(topic)}: the payload is not UTF-8 text.` };
  }
}
