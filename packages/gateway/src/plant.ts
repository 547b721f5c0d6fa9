/** The gateway's connections to a real plant, from its options. */
import type { MappingInput } from '@shoptwin/core';
import { mqttPublisher, mqttSource, type MqttOptions } from '@shoptwin/core/live/mqtt/source.js';
import { addressOf } from '@shoptwin/core/live/reconnect.js';
import { map } from 'rxjs';
import type { Connector } from './intake.js';
import { MTCONNECT_RULES, mtconnectSource } from './sources/mtconnect.js';

export interface PlantOptions {
  mqtt?: MqttOptions & { /** The topic for forecasts. */ publish?: string };
  /** The agents' URLs. */
  mtconnect: readonly string[];
  /** That events are posted, so the shop is real even with no other source. */
  http?: boolean;
}

export function hasSources({ mqtt, mtconnect, http = false }: PlantOptions): boolean {
  return http || mqtt !== undefined || mtconnect.length > 0;
}

/** A mapping with no rules of its own gets those of the standards in use. */
export function mappingFor(
  given: MappingInput | undefined,
  { mtconnect }: PlantOptions,
): MappingInput | undefined {
  const rules = mtconnect.length > 0 ? MTCONNECT_RULES : [];
  return given?.rules?.length || rules.length === 0 ? given : { ...given, rules };
}

/** By a name that has no credential in it. `clientId` is for a broker, unless the options give one. */
export function connectorsOf(
  { mqtt, mtconnect }: PlantOptions,
  _folder: string,
  clientId: string | undefined,
): Record<string, Connector> {
  const connectors: Record<string, Connector> = {};
  // A wide filter would bring back our own forecasts.
  if (mqtt)
    connectors.mqtt = () =>
      mqttSource({ ...mqtt, clientId: mqtt.clientId ?? clientId }).pipe(
        map((news) =>
          'messages' in news
            ? { ...news, messages: news.messages.filter(({ topic }) => topic !== mqtt.publish) }
            : news,
        ),
      );
  for (const url of mtconnect) {
    const { host, pathname } = addressOf({ url }, ['http', 'https']).url;
    connectors[`mtconnect ${host}${pathname}`] = (cursor) => mtconnectSource({ url, cursor });
  }
  return connectors;
}

/** Nothing is published unless a topic is given. */
export function publisherOf({
  mqtt,
}: PlantOptions): { publish: (text: string) => void; close: () => void } | undefined {
  if (mqtt?.publish === undefined) return undefined;
  const [publisher, topic] = [mqttPublisher(mqtt), mqtt.publish];
  return { publish: (text) => publisher.publish(topic, text), close: () => void publisher.close() };
}
